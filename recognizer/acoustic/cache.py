"""The frame cache: finished and interrupted first passes, by content key, within a size limit."""

import fcntl
import hashlib
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from recognizer.acoustic.hearing import Hearing
from recognizer.acoustic.journal import Journal

VERSION = 1  # raise it whenever the model, the cutting or the records change


@dataclass(frozen=True)
class FrameCache:
    folder: Path
    max_bytes: float = math.inf

    def load(self, key: str, language: str) -> Hearing | None:
        """The finished first pass, if it is here and whole. Needs neither audio nor model."""
        try:
            file = self._path(key, language).open("rb")
        except FileNotFoundError:
            return None
        with file:
            journal = Journal(file)
            with suppress(PermissionError):
                os.utime(file.fileno())
        return None if journal.duration is None else journal.hearing(language)

    def forget(self, key: str) -> None:
        for path in self.folder.glob(f"{_digest(key)}.*"):
            path.unlink(missing_ok=True)

    @contextmanager
    def writing(self, key: str, language: str) -> Iterator[Journal]:
        """The journal so far. A second writer waits, and then finds the work done."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self._path(key, language)
        with path.open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            try:
                yield Journal(file)
            finally:
                fcntl.flock(file, fcntl.LOCK_UN)  # closing would not do it: segments keep the file open
                self._trim()

    def _trim(self) -> None:
        """Delete the least recently used files until the rest fit."""
        files = []
        for path in self.folder.glob("*.frames"):
            with suppress(FileNotFoundError):  # another worker trims too
                files.append((path.stat(), path))
        total = 0
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            total += status.st_size
            if total > self.max_bytes:
                path.unlink(missing_ok=True)

    def _path(self, key: str, language: str) -> Path:
        return self.folder / f"{_digest(key)}.{language}.v{VERSION}.frames"


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]
