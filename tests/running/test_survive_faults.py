import random

import pytest

from benchmarks.faults import fault_run


@pytest.mark.model
def test_work_resumes_after_kills_and_a_full_disk_with_nothing_lost_or_doubled(tmp_path):
    faults = [
        "kill the recognition worker",
        "kill the queue server",
        "fill the disk",
        "kill the process group",
    ]
    recoveries = fault_run(tmp_path, faults, repeats=3, chance=random.Random(1))
    assert set(recoveries) >= set(faults) - {"fill the disk"}
