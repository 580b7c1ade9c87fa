"""Files beside a recording that describe it or hold its captions."""

import html
import json
import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from datetime import UTC
from pathlib import Path, PurePath

from archive.intake.text import read_text
from retrieval.dates import parse_when, parse_zone
from retrieval.errors import AirdateError
from retrieval.languages import UnknownLanguage, get_language
from retrieval.spreadsheets import heading_key

DESCRIPTIONS = (".json", ".info.json", ".nfo", ".txt")
CAPTIONS = (".srt", ".vtt", ".ttml", ".dfxp", ".itt", ".ttml.xml", ".xml")
ENDINGS = DESCRIPTIONS + CAPTIONS
# Each field's names, the preferred first. They include those of yt-dlp, Kodi and MediathekView.
FIELDS = {
    "aired": "aired airdate date datum broadcastdate published "
    "releasetimestamp releasedate timestamp uploaddate",
    "time": "time airtime zeit",
    "timezone": "timezone zone",
    "title": "title titel",
    "language": "language lang",
    "channel": "channel station sender",
    "programme": "programme program show showtitle series thema",
}
CAPTION_ENDING = re.compile(
    r"(?:\.(?P<language>[a-z]{2,12}(?:-[\w-]+)?))??(?:\.(?:cc|sdh))?"
    f"(?:{'|'.join(map(re.escape, CAPTIONS))})"
)
LINE = re.compile(r"^[ \t]*([^\W\d][\w \t-]{0,30})[:=](.*)$", re.MULTILINE)
ELEMENT = re.compile(r"<(\w{1,30})>(?:<!\[CDATA\[([^]]*)]]>|([^<]*))</\1>")


def companions(recording: Path, neighbours: list[str]) -> list[Path]:
    """Of the sorted names in its folder, news.mp4 has news.json, news.mp4.json, news.de.srt and the like."""
    stem = recording.stem
    alike = neighbours[bisect_left(neighbours, f"{stem}.") : bisect_left(neighbours, f"{stem}/")]
    endings = {name: _ending(recording, name) for name in alike}
    return [
        recording.with_name(name)
        for name, ending in endings.items()
        if ending in DESCRIPTIONS or CAPTION_ENDING.fullmatch(ending)
    ]


def _ending(recording: PurePath, name: str) -> str:
    return name[len(recording.stem) :].lower().removeprefix(recording.suffix.lower())


def described(files: Sequence[Path], known: Collection[str] = ()) -> dict[str, str]:
    """What the files say of the fields that are not `known`. The first file to name a field is believed."""
    fields: dict[str, str] = {}
    for file in files:
        if file.name.lower().endswith(DESCRIPTIONS):
            try:
                more = {name: value for name, value in _fields(file).items() if name not in (*known, *fields)}
                _check(more)
            except (AirdateError, ValueError, RecursionError) as error:
                raise AirdateError(f"{file.name} cannot be read: {error}") from error
            fields |= more
    return fields


def _fields(file: Path) -> dict[str, str]:
    pairs = [(heading_key(key), str(value).strip()) for key, value in _pairs(file) if value]
    stated = dict(reversed(pairs))  # a description further down may have lines such as "Date: ..." too
    fields = {field: next(filter(None, map(stated.get, keys.split())), "") for field, keys in FIELDS.items()}
    if (time := fields.pop("time")) and fields["aired"] and not re.search(r":|\d{9}", fields["aired"]):
        fields["aired"] += f" {time}"
    return {field: value for field, value in fields.items() if value}


def _check(fields: dict[str, str]) -> None:
    if "aired" in fields:
        parse_when(fields["aired"], UTC)
    if "timezone" in fields:
        parse_zone(fields["timezone"])
    if "language" in fields:
        get_language(fields["language"])


def _pairs(file: Path) -> list[tuple[str, object]]:
    text = read_text(file).strip()
    if file.suffix.lower() == ".json":
        data = json.loads(text or "{}", strict=False)
        data = data[0] if isinstance(data, list) and len(data) == 1 else data
        items = data.items() if isinstance(data, dict) else ()
        return [(key, value) for key, value in items if isinstance(value, str | int | float)]
    if text.startswith("<"):
        return [(key, raw or html.unescape(value)) for key, raw, value in ELEMENT.findall(text)]
    return [(key, value.strip().strip('"')) for key, value in LINE.findall(text)]


def captions_among(recording: str, files: Sequence[Path], language: str) -> list[Path]:
    """Captions marked with another language are a translation, not a transcript."""
    endings = {file: CAPTION_ENDING.fullmatch(_ending(PurePath(recording), file.name)) for file in files}
    return [file for file, ending in endings.items() if ending and _is_language(ending["language"], language)]


def _is_language(mark: str | None, language: str) -> bool:
    try:
        return not mark or get_language(mark).group == get_language(language).group
    except UnknownLanguage:
        return False
