"""The pieces of a recording under way. Each is one unbroken stretch of the stream."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from archive.intake.staging import MAX_BYTES
from retrieval.errors import AirdateError

SOUND, PICTURE = "sound", "picture"  # the first may hold the picture too


class StreamError(AirdateError):
    """A fault that connecting again will not mend."""


@dataclass(frozen=True)
class Piece:
    """Its name says all that is known of it."""

    path: Path
    kind: str
    start: float  # Unix time
    follows: bool  # nothing was lost between the piece before and this one

    @classmethod
    def of(cls, path: Path) -> Self:
        _, kind, start, joint = path.stem.split("-")
        return cls(path, kind, int(start) / 1000, joint == "follows")


class Spool:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._size = sum(piece.path.stat().st_size for piece in self.pieces())

    def pieces(self) -> list[Piece]:
        return [Piece.of(path) for path in sorted(self.folder.glob("[0-9]*"))]

    def written_until(self, kind: str) -> float:
        return max((piece.path.stat().st_mtime for piece in self.pieces() if piece.kind == kind), default=0)

    def begin(self, kind: str, suffix: str, start: float | None = None, follows: bool = False) -> Path:
        suffix = suffix if re.fullmatch(r"\.\w{1,5}", suffix) else ""
        milliseconds = round((start or time.time()) * 1000)
        name = f"{len(self.pieces()):06}-{kind}-{milliseconds}-{'follows' if follows else 'apart'}{suffix}"
        (self.folder / name).touch()
        return self.folder / name

    def append(self, piece: Path, blocks: Iterable[bytes]) -> None:
        with piece.open("ab") as file:
            for block in blocks:
                self._size += len(block)
                if self._size > MAX_BYTES:
                    raise StreamError(f"The recording reached the limit of {MAX_BYTES // 2**30} GiB.")
                file.write(block)
                file.flush()
