"""ONNX Runtime sessions, and how many of them to run at once."""

import math
import os
from pathlib import Path

import onnxruntime

CGROUPS = Path("/sys/fs/cgroup")


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """A session that computes in its caller's thread. Several threads may call it at once."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would plan, and keep, a block for every segment length
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def usable_cores(cgroups: Path = CGROUPS, membership: Path = Path("/proc/self/cgroup")) -> int:
    """The cores that this process may run on, or fewer if a container or service has a quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    unified = [line[4:] for line in _read(membership).splitlines() if line.startswith("0::/")]
    group = Path(*unified)
    quotas = [_read(cgroups / folder / "cpu.max").split() for folder in (group, *group.parents)]
    quotas.append([_read(cgroups / "cpu" / f"cpu.cfs_{name}_us") for name in ("quota", "period")])
    return min(
        [
            cores,
            *(math.ceil(int(quota[0]) / int(quota[1])) for quota in quotas if quota and quota[0].isdigit()),
        ]
    )


def _read(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
