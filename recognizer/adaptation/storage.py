"""Named arrays in one memory-mapped file, which is replaced atomically and checked when opened."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from tokenize import TokenError

import numpy as np

Columns = dict[str, np.ndarray]
_CHECKSUM_BYTES = 8


def save(path: Path, columns: Mapping[str, np.ndarray]) -> None:
    """The caller keeps other writers away."""
    fields = [(name, column.dtype, column.shape) for name, column in columns.items()]
    record = np.zeros(1, np.dtype([("checksum", np.uint64), *fields], align=True))
    for name, column in columns.items():
        record[name][0] = column
    record["checksum"] = _checksum(record)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.save(file, record)
    partial.replace(path)


def load(path: Path) -> Columns | None:
    """None if the file is missing or damaged."""
    try:
        record = np.asarray(np.lib.format.open_memmap(path, mode="r"))
    except (FileNotFoundError, ValueError, SyntaxError, TokenError):
        return None
    names = record.dtype.names or ("",)
    if names[0] != "checksum" or record["checksum"][0] != _checksum(record):
        return None
    return {name: record[name][0] for name in names[1:]}


def _checksum(record: np.ndarray) -> int:
    layout = zlib.crc32(str(record.dtype.descr).encode())
    return zlib.crc32(record.view(np.uint8)[_CHECKSUM_BYTES:].data, layout)
