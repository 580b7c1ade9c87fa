"""The index is the segments in a folder. Of two that hold a broadcast, the later one counts."""

from functools import lru_cache
from pathlib import Path

from archive.search.index.segment import Segment
from archive.search.index.storage import Unreadable

Listing = tuple[tuple[Path, int, int], ...]


def segment_paths(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]" * 12 + ".segment"))


def next_path(folder: Path) -> Path:
    last = max((int(path.stem) for path in segment_paths(folder)), default=0)
    return folder / f"{last + 1:012}.segment"


def read_segment(path: Path, verify: bool = False) -> Segment | None:
    try:
        return Segment(path, verify)
    except Unreadable:
        return None


def open_segments(folder: Path) -> tuple[Segment, ...]:
    """The readable ones, oldest first. They stay open until the folder changes."""
    while True:
        try:
            states = ((path, path.lstat()) for path in segment_paths(folder))
            return _opened(tuple((path, state.st_mtime_ns, state.st_ctime_ns) for path, state in states))
        except FileNotFoundError:
            continue  # the writer has just replaced it


_open_now: dict[tuple[Path, int, int], Segment | None] = {}


@lru_cache(maxsize=1)
def _opened(listing: Listing) -> tuple[Segment, ...]:
    global _open_now
    before = _open_now
    _open_now = opened = {file: before[file] if file in before else read_segment(file[0]) for file in listing}
    return tuple(filter(None, opened.values()))
