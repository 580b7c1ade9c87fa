"""Where a language's models live. A new build takes over in one step, and a damaged one is never opened."""

import json
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from retrieval.languages import ANALYZER_VERSION

FORMAT_VERSION = 3
_VERSION = [FORMAT_VERSION, ANALYZER_VERSION]


@dataclass(frozen=True)
class Build:
    folder: Path
    articles: int  # in the archive when it was made


def _checksum(folder: Path) -> int:
    checksum = 0
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            while block := file.read(1 << 18):
                checksum = zlib.crc32(block, checksum)
    return checksum


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._pointer = folder, folder / "current.json"
        self.lock = FileLock(folder / "building.lock")

    def current(self) -> Build | None:
        """None if there is no build, or it is damaged or from another version."""
        try:
            pointer = json.loads(self._pointer.read_text())
            build = Build(self._folder / pointer["folder"], pointer["articles"])
            is_sound = pointer["version"] == _VERSION and pointer["checksum"] == _checksum(build.folder)
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return build if is_sound else None

    @contextmanager
    def replacement(self, articles: int) -> Iterator[Path]:
        """A folder to build in, which becomes the current one unless the block fails."""
        with self.lock:
            # The build that is replaced stays until the next, since a reader may be opening it.
            serving = self.current()
            for old in self._folder.glob("build-*"):
                if serving is None or old != serving.folder:
                    shutil.rmtree(old, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(prefix="build-", dir=self._folder))
            try:
                yield folder
            except BaseException:
                shutil.rmtree(folder)
                raise
            pointer = {"folder": folder.name, "articles": articles, "version": _VERSION}
            partial = self._pointer.with_suffix(".partial")
            partial.write_text(json.dumps(pointer | {"checksum": _checksum(folder)}))
            partial.replace(self._pointer)
