import os
import threading
from contextlib import closing
from itertools import count

import pytest

from recognizer.acoustic.streams import WAITING_PER_THREAD, in_parallel, usable_cores

OLD_QUOTA = {"cpu.cfs_quota_us": "250000\n", "cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("membership", "files", "cores"),
    [
        (None, {}, 16),
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/a.slice/b", {"a.slice/cpu.max": "400000 100000", "a.slice/b/cpu.max": "max 100000"}, 4),
        ("4:cpu,cpuacct:/docker/1", {f"cpu/{name}": text for name, text in OLD_QUOTA.items()}, 3),
        ("5:cpuset:/\n4:cpu:/a", {f"cpu/a/{name}": text for name, text in OLD_QUOTA.items()}, 3),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 16),
    ],
)
def test_cores_are_counted_by_affinity_and_quota(tmp_path, monkeypatch, membership, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    for name, text in (files | ({"membership": membership} if membership else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path, tmp_path / "membership") == cores


def test_work_runs_side_by_side_and_results_keep_their_order():
    together = threading.Barrier(3, timeout=60)

    def work(number):
        together.wait()
        return -number

    assert list(in_parallel(work, range(30), 3)) == [-number for number in range(30)]


def test_only_a_few_items_are_taken_ahead():
    endless = count()
    with closing(in_parallel(str, endless, 2)) as results:
        assert next(results) == "0"
    assert next(endless) <= 2 * WAITING_PER_THREAD
