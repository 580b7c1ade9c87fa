"""The rows of a file of articles: JSON Lines or CSV, plain or gzipped."""

import gzip
import io
import itertools
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from retrieval.errors import AirdateError
from retrieval.progress import Progress, unwatched
from retrieval.spreadsheets import HEADER_WITHIN_LINES, heading_key, read_rows

MAX_LINE_CHARACTERS = 4_000_000
COLUMNS = {
    "title": ["headline", "heading"],
    "text": ["body", "content", "article", "full text", "maintext"],
    "published": ["date", "published at", "published on", "pubdate", "publication date", "date published"],
    "time": [],
    "url": ["link", "address"],
    "language": ["lang"],
    "source": ["outlet", "publisher", "site"],
}
MEANINGS = {heading_key(heading): name for name, others in COLUMNS.items() for heading in (name, *others)}

Row = dict[str, str]


def read_article_rows(path: Path, progress: Progress = unwatched) -> Iterator[tuple[int, Row | str]]:
    """Each row's line number, and its values or what is wrong with it."""
    with path.open("rb") as raw:
        size = path.stat().st_size
        unpacked = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        text = io.TextIOWrapper(unpacked, "utf-8-sig", "surrogateescape", newline="")
        try:
            for line, row in _rows(_lines(text)):
                yield line, row if isinstance(row, str) else _checked(row)
                progress(raw.tell() / size if size else 0.0)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise AirdateError("The gzip file is damaged or cut short.") from error


def _lines(text: TextIO) -> Iterator[str]:
    for number in itertools.count(1):
        line = text.readline(MAX_LINE_CHARACTERS)
        if not line:
            return
        if len(line) == MAX_LINE_CHARACTERS:
            raise AirdateError(
                f"Line {number} is longer than the limit of {MAX_LINE_CHARACTERS:,} characters."
            )
        yield line.removeprefix("\ufeff")  # also of files that were joined


def _rows(lines: Iterator[str]) -> Iterator[tuple[int, Row | str]]:
    opening = list(itertools.islice(lines, HEADER_WITHIN_LINES))
    starts = [line.lstrip()[:1] for line in opening if line.strip()]
    if opening and "\0" in opening[0]:
        raise AirdateError("This is not UTF-8 text. Save it as “CSV UTF-8” or as JSON Lines in UTF-8.")
    lines = itertools.chain(opening, lines)
    if starts[:1] == ["["] or [line.strip() for line in opening[:1]] == ["{"]:
        yield from _json_list(lines)
    elif starts[:1] == ["{"] or 2 * starts.count("{") >= len(starts):
        yield from ((number, _json_line(line)) for number, line in enumerate(lines, 1) if line.strip())
    else:
        yield from read_rows(lines, COLUMNS, required="title")


def _json_line(line: str) -> Row | str:
    try:
        return _from_json(json.loads(line.rstrip().removesuffix(","), strict=False))
    except json.JSONDecodeError as error:
        return f"It is not JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}."
    except (RecursionError, ValueError):
        return "It is nested too deeply, or has too long a number."


def _json_list(lines: Iterator[str]) -> Iterator[tuple[int, Row | str]]:
    """The objects of a JSON array, or indented objects one after another, read one at a time."""
    decoder, pending, number = json.JSONDecoder(strict=False), "", 1
    while chunk := "".join(itertools.islice(lines, 100)):
        pending += chunk
        while True:
            start = len(pending) - len(pending.lstrip("[], \t\r\n"))
            number += pending.count("\n", 0, start)
            pending = pending[start:]
            try:
                value, end = decoder.raw_decode(pending)
            except (RecursionError, ValueError):
                break
            yield number, _from_json(value)
            number += pending.count("\n", 0, end)
            pending = pending[end:]
        if len(pending) > MAX_LINE_CHARACTERS:
            break
    if pending:
        raise AirdateError(f"The JSON from line {number} on is broken.")


def _from_json(value: object) -> Row | str:
    if not isinstance(value, dict):
        return "It is not a JSON object."
    row = dict.fromkeys(COLUMNS, "")
    for key, cell in sorted(value.items(), key=lambda item: item[0] not in COLUMNS):
        name = key if key in COLUMNS else MEANINGS.get(heading_key(key))
        if name and not row[name] and cell is not None:
            if isinstance(cell, list) and all(isinstance(paragraph, str) for paragraph in cell):
                cell = "\n".join(cell)
            if isinstance(cell, dict | list):
                return f"“{key}” is not text."
            row[name] = str(cell).strip()
    return row


def _checked(row: Row) -> Row | str:
    if "" in row:
        return "It has more cells than the header. Is a separator in the text left unquoted?"
    try:
        "".join(row.values()).encode()
    except UnicodeEncodeError as error:
        if "\udc80" <= error.object[error.start] <= "\udcff":  # else half an emoji, from JSON that was cut
            return "It is not UTF-8 text. Save the file as UTF-8."
    return row
