"""Small text files that come with recordings."""

import unicodedata
from pathlib import Path

import webencodings

from retrieval.errors import AirdateError

MAX_BYTES = 20 * 2**20


def read_text(path: Path) -> str:
    """UTF-8, or what its byte order mark says. A guess at a code page would misspell names unnoticed."""
    if not path.is_file():
        raise AirdateError("There is no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise AirdateError(f"The file is larger than {MAX_BYTES // 2**20} MiB.")
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AirdateError(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    return "\n".join(unicodedata.normalize("NFC", text).splitlines())
