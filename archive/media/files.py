"""Writing files so that a crash leaves either the whole file or none."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write. Its name is fixed, so the next attempt reuses what a killed one left."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        make_durable(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def make_durable(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
