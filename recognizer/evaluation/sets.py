"""Speech sets: recordings with what was said in them."""

import datetime as dt
import json
from dataclasses import dataclass
from pathlib import Path

from retrieval.dates import parse_day
from retrieval.errors import AirdateError
from retrieval.languages import Language, get_language

LISTING = "bulletins.jsonl"
TEXT_FIELDS = ("audio", "date", "language", "text")


@dataclass(frozen=True)
class Bulletin:
    audio: Path
    aired_on: dt.date
    language: Language
    text: str
    story_starts: tuple[float, ...] = ()


def read_set(path: Path) -> list[Bulletin]:
    """`path` is a set's folder or its listing."""
    listing = path / LISTING if path.is_dir() else path
    if not listing.is_file():
        raise AirdateError(f"{listing} does not exist. A set is a folder with recordings and a {LISTING}.")
    try:
        lines = listing.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise AirdateError(f"{listing} is not UTF-8 text. Save it as UTF-8.") from None
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not numbered:
        raise AirdateError(f"{listing} lists no recording.")
    bulletins = []
    for number, line in numbered:
        try:
            bulletins.append(_bulletin(line, listing.parent))
        except AirdateError as error:
            raise AirdateError(f"{listing}, line {number}: {error}") from None
    return bulletins


def _bulletin(line: str, folder: Path) -> Bulletin:
    try:
        row = {name.strip().lower(): value for name, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError):
        raise AirdateError("It is not a JSON object.") from None
    if missing := [
        name for name in TEXT_FIELDS if not (isinstance(row.get(name), str) and row[name].strip())
    ]:
        raise AirdateError(f"It has no {', '.join(missing)}.")
    if not (audio := folder / row["audio"].strip()).is_file():
        raise AirdateError(f"{audio} does not exist.")
    try:
        starts = tuple(sorted(float(story["start"]) for story in row.get("stories") or ()))
    except (KeyError, TypeError, ValueError):
        raise AirdateError("Each story needs a start, in seconds.") from None
    return Bulletin(audio, parse_day(row["date"]), get_language(row["language"]), row["text"], starts)
