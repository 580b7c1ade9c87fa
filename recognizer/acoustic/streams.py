"""Spreads work over the cores that this process really has."""

import math
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CGROUPS = Path("/sys/fs/cgroup")
WAITING_PER_THREAD = 3


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Generator[Result, None, None]:
    """Like `map`, in order. Unlike an executor's, it takes only a few items ahead."""
    pool = ThreadPoolExecutor(threads)
    queued: deque[Future[Result]] = deque()
    try:
        for item in items:
            queued.append(pool.submit(work, item))
            while queued and (queued[0].done() or len(queued) >= WAITING_PER_THREAD * threads):
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def usable_cores(cgroups: Path = CGROUPS, membership: Path = Path("/proc/self/cgroup")) -> int:
    """The cores that this process may run on, or fewer if a container or service has a quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limits = [cores]
    for line in _read(membership).splitlines():
        _, controllers, group = line.split(":", 2)
        root = cgroups / "cpu" if "cpu" in controllers.split(",") else cgroups
        if not controllers or root != cgroups:
            own = Path(group.lstrip("/"))
            limits += filter(None, (_quota(root / folder) for folder in (own, *own.parents)))
    return min(limits)


def _quota(group: Path) -> int | None:
    """In whole cores, from the files of either version of cgroups."""
    words = " ".join(
        _read(group / name) for name in ("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    ).split()
    return math.ceil(int(words[0]) / int(words[1])) if words and words[0].isdigit() else None


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
