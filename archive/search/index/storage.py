"""Named arrays in one file, which is written once and read through a memory map."""

import itertools
import json
import mmap
import os
import time
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

ALIGNMENT = 8
MAX_HEADER_BYTES = 65536

Arrays = dict[str, np.ndarray]


class Unreadable(Exception):
    """The file is damaged, or of another format."""


def save(path: Path, facts: Mapping[str, Any], arrays: Arrays) -> None:
    """The file is a checksum, a line of JSON, then the arrays. It appears whole or not at all."""
    written = int(time.time())
    layout = [(name, array.dtype.str, len(array)) for name, array in arrays.items()]
    header = json.dumps({"facts": facts, "layout": layout, "written": written}).encode() + b"\n"
    parts = (header, *(array.tobytes() for array in arrays.values()))
    body = b"".join(part + bytes(-len(part) % ALIGNMENT) for part in parts)
    draft = path.with_name("draft")
    try:
        with draft.open("wb") as file:
            file.writelines([_checksum(body), body])
            file.flush()
            os.fsync(file.fileno())
        os.utime(draft, (written, written))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load(path: Path, verify: bool = False) -> tuple[dict[str, Any], Arrays]:
    """Summing a file means reading all of it, so that waits until it is asked for or the file was touched."""
    try:
        with path.open("rb") as file:
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            modified = os.fstat(file.fileno()).st_mtime
        offset = content.find(b"\n", ALIGNMENT, MAX_HEADER_BYTES) + 1
        header = json.loads(content[ALIGNMENT:offset])
        must_verify = verify or modified != header["written"]
        if must_verify and content[:ALIGNMENT] != _checksum(memoryview(content)[ALIGNMENT:]):
            raise Unreadable(path.name)
        arrays = {}
        for name, dtype, count in header["layout"]:
            offset += -offset % ALIGNMENT
            arrays[name] = np.frombuffer(content, dtype, count, offset)
            offset += arrays[name].nbytes
        return header["facts"], arrays
    except (ValueError, KeyError, TypeError) as error:
        raise Unreadable(path.name) from error


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(ALIGNMENT)


def borders(lengths: Iterable[int]) -> np.ndarray:
    """Where each of some parts begins if they are laid end to end, and where the last one ends."""
    return np.fromiter(itertools.accumulate(lengths, initial=0), np.int32)


class Strings:
    """A list of strings in two arrays. If it is sorted, `bisect` can search it in place."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._text, self._borders = arrays[f"{name}_text"].data, arrays[f"{name}_borders"].data

    @staticmethod
    def arrays(name: str, strings: Iterable[str]) -> Arrays:
        encoded = [string.encode(errors="replace") for string in strings]
        text = np.frombuffer(b"".join(encoded), np.uint8)
        return {f"{name}_text": text, f"{name}_borders": borders(map(len, encoded))}

    def __len__(self) -> int:
        return len(self._borders) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._borders[index] : self._borders[index + 1]], "utf-8")

    def take(self, indexes: np.ndarray) -> list[str]:
        borders = np.asarray(self._borders)
        pairs = zip(borders[indexes].tolist(), borders[indexes + 1].tolist(), strict=True)
        return [str(self._text[first:last], "utf-8") for first, last in pairs]
