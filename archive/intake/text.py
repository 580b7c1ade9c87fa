"""Small text files that come with recordings."""

import unicodedata
from pathlib import Path

import charset_normalizer

from retrieval.errors import AirdateError
from retrieval.languages import Language

MAX_BYTES = 20 * 2**20
UNICODE = ["utf_8", "utf_16", "utf_16_le"]


def read_text(path: Path, language: Language | None = None) -> str:
    if not path.is_file():
        raise AirdateError("There is no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise AirdateError(f"The file is larger than {MAX_BYTES // 2**20} MiB.")
    encodings = UNICODE + _code_pages(language)
    text = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=1).best()
    if text is None:
        raise AirdateError("This is not a text file. Save it as UTF-8.")
    return "\n".join(unicodedata.normalize("NFC", str(text)).lstrip("\ufeff").splitlines())


def _code_pages(language: Language | None) -> list[str]:
    """Those in which Windows saves the language."""
    letters = language.alphabet if language else ""
    latin = max(["cp1252", "cp1250"], key=lambda page: len(letters.encode(page, "ignore")))
    return [latin, "cp1251"] if language and language.transliterate("ж") != "ж" else [latin]
