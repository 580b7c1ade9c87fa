"""Small text files that come with recordings."""

import unicodedata
from pathlib import Path

import charset_normalizer

from retrieval.errors import AirdateError
from retrieval.languages import Language

MAX_BYTES = 20 * 2**20
UNICODE = ["utf_8", "utf_16", "utf_16_le"]
# What Windows saves in, by the first page's alphabet. Serbian is written in two.
CODE_PAGES = [["cp1252"], ["cp1250", "cp1251"], ["cp1251"], ["cp1253"], ["cp1257"]]


def read_text(path: Path, language: Language | None = None) -> str:
    if not path.is_file():
        raise AirdateError("There is no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise AirdateError(f"The file is larger than {MAX_BYTES // 2**20} MiB.")
    readings = charset_normalizer.from_path(path, cp_isolation=UNICODE + _code_pages(language), threshold=100)
    # The library would rank a tidy misreading above valid UTF-8 that is full of symbols.
    text = next((each for each in readings if "utf_8" in each.could_be_from_charset), readings.best())
    if text is None:
        raise AirdateError("This is not a text file. Save it as UTF-8.")
    return "\n".join(unicodedata.normalize("NFC", str(text)).lstrip("\ufeff").splitlines())


def _code_pages(language: Language | None) -> list[str]:
    letters = language.alphabet if language else ""
    return max(CODE_PAGES, key=lambda pages: len(letters.encode(pages[0], "ignore")))
