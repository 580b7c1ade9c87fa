"""Room for files on their way into the archive, on the archive's own disk."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

MAX_BYTES = 20 * 2**30  # of an upload, an episode or a recorded stream
NEW_SECONDS = 5  # a folder this new may not be locked yet


@contextlib.contextmanager
def staging_folder() -> Iterator[Path]:
    """Locked while in use, so that the next one can tell and clear what a killed process left."""
    root = settings.DATA_DIR / "incoming"
    root.mkdir(parents=True, exist_ok=True)
    for other in root.iterdir():
        with contextlib.suppress(OSError):
            if other.stat().st_mtime < time.time() - NEW_SECONDS:
                with _locked(other):
                    shutil.rmtree(other)
    with tempfile.TemporaryDirectory(dir=root) as folder, _locked(Path(folder)):
        yield Path(folder)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder / "lock", os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def stage(source: Path, target: Path, is_ours: bool) -> None:
    """A user's file is copied, as a link to it would change with it."""
    if is_ours and source.stat().st_dev == target.parent.stat().st_dev:
        with contextlib.suppress(PermissionError):  # some file systems have no links
            return target.hardlink_to(source)
    shutil.copyfile(source, target)
    return None
