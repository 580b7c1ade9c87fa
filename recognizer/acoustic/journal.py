"""One recording's first pass as a file that only grows, so that a crash costs only its last record.

A record is a header (checksum, two lengths), JSON, and float16 frames. There is one for each excerpt,
and a last one with the recording's duration.
"""

import json
import os
import struct
import tempfile
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any, BinaryIO

import numpy as np

from recognizer.acoustic.hearing import FRAME_WIDTH, Heard, HeardWord, Hearing, Segment, Token
from recognizer.acoustic.wording import with_capitals

HEADER = struct.Struct("<III")
FRAME_BYTES = 2 * FRAME_WIDTH


class Reader:
    """Keeps the file readable while a segment refers to it, even after the cache has deleted it."""

    def __init__(self, file: BinaryIO) -> None:
        self.descriptor = os.dup(file.fileno())
        weakref.finalize(self, os.close, self.descriptor)

    def read(self, offset: int, size: int) -> bytes:
        return os.pread(self.descriptor, size, offset)


@dataclass(frozen=True)
class StoredFrames:
    """Frames that stay on disk until a slice of them is asked for."""

    reader: Reader
    offset: int
    count: int

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, part: slice) -> np.ndarray:
        first, end, _ = part.indices(self.count)
        data = self.reader.read(self.offset + first * FRAME_BYTES, max(end - first, 0) * FRAME_BYTES)
        return np.frombuffer(data, "<f2").reshape(-1, FRAME_WIDTH)


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        """Takes in the records up to the first damaged one."""
        self.file, self.reader = file, Reader(file)
        self.entries: list[Heard] = []
        self.duration: float | None = None  # known once the recording is complete
        self.size = 0
        while self._take_record():
            pass

    def add(self, heard: Heard) -> None:
        frames = b"".join(segment.frames[:].astype("<f2").tobytes() for segment in heard.segments)
        self._append(
            {"segments": [_describe(segment) for segment in heard.segments], "gaps": heard.gaps}, frames
        )

    def finish(self, duration: float) -> None:
        self._append({"duration": duration}, b"")

    def hearing(self, language: str) -> Hearing:
        segments = (segment for entry in self.entries for segment in entry.segments)
        gaps = tuple(gap for entry in self.entries for gap in entry.gaps)
        return Hearing(language, self.duration or 0.0, tuple(with_capitals(segments)), gaps)

    def _append(self, content: dict[str, Any], frames: bytes) -> None:
        text = json.dumps(content, separators=(",", ":")).encode()
        self.file.truncate(self.size)
        self.file.seek(self.size)
        self.file.write(HEADER.pack(zlib.crc32(text + frames), len(text), len(frames)) + text + frames)
        self.file.flush()
        self._take_record()

    def _take_record(self) -> bool:
        start = self.size + HEADER.size
        checksum, text_size, frames_size = HEADER.unpack(
            self.reader.read(self.size, HEADER.size).ljust(HEADER.size)
        )
        end = start + text_size + frames_size
        if not text_size or end > os.fstat(self.reader.descriptor).st_size:
            return False
        body = self.reader.read(start, end - start)
        if zlib.crc32(body) != checksum:
            return False
        content, self.size = json.loads(body[:text_size]), end
        if "duration" in content:
            self.duration = content["duration"]
        else:
            segments = self._segments(content["segments"], start + text_size)
            self.entries.append(Heard(tuple(segments), _pairs(content["gaps"])))
        return True

    def _segments(self, descriptions: list[Any], offset: int) -> Iterator[Segment]:
        for start, end, words, tokens, count in descriptions:
            yield Segment(
                start,
                end,
                tuple(HeardWord(*word[:-1], _pairs(word[-1])) for word in words),  # type: ignore[call-arg]
                tuple(Token(*token[:-1], _pairs(token[-1])) for token in tokens),  # type: ignore[call-arg]
                StoredFrames(self.reader, offset, count),
            )
            offset += count * FRAME_BYTES


@contextmanager
def temporary_journal() -> Iterator[Journal]:
    with tempfile.TemporaryFile() as file:
        yield Journal(file)


def _describe(segment: Segment) -> list[Any]:
    def rows(items: tuple[HeardWord, ...] | tuple[Token, ...]) -> list[list[Any]]:
        return [[getattr(item, field.name) for field in fields(item)] for item in items]

    return [segment.start, segment.end, rows(segment.words), rows(segment.tokens), len(segment.frames)]


def _pairs(lists: list[list[Any]]) -> tuple[Any, ...]:
    return tuple(map(tuple, lists))
