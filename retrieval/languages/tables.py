"""Word tables that open in a millisecond.

simplemma and wordfreq take seconds to unpack in every process. Their data is rewritten once into
memory-mapped tries in the user's cache folder.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

# Raise it when a table's content changes.
TABLES_VERSION = 1


def cached_file(name: str, write: Callable[[Path], object]) -> Path:
    from platformdirs import user_cache_path

    path = user_cache_path("airdate") / f"words-{TABLES_VERSION}" / name
    if not path.exists():
        from filelock import FileLock

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                partial = path.with_name(f"{name}.partial")
                write(partial)
                partial.replace(path)
    return path


class Table:
    """Each word's values, which are short texts."""

    def __init__(self, name: str, rows: Callable[[], Iterable[tuple[str, str]]]) -> None:
        from marisa_trie import BytesTrie

        def write(path: Path) -> None:
            BytesTrie((word, value.encode()) for word, value in rows()).save(str(path))

        self._trie: Any = BytesTrie().mmap(str(cached_file(f"{name}.marisa", write)))

    def get(self, word: str) -> list[str]:
        return [value.decode() for value in self._trie.b_get_value(word.encode(errors="replace"))]
