"""Files beside a recording that describe it or hold its captions."""

import html
import json
import re
from bisect import bisect_left
from pathlib import Path

from archive.intake.text import read_text
from retrieval.errors import AirdateError
from retrieval.languages import UnknownLanguage, get_language
from retrieval.spreadsheets import heading_key

DESCRIPTIONS = (".json", ".info.json", ".nfo", ".txt")
CAPTIONS = (".srt", ".vtt", ".ttml", ".dfxp", ".itt", ".ttml.xml")
# Each field's names, the preferred first. They include yt-dlp's and Kodi's.
FIELDS = {
    "aired": "aired airdate date broadcastdate published releasetimestamp releasedate timestamp uploaddate",
    "time": "time airtime",
    "timezone": "timezone zone",
    "title": "title",
    "language": "language lang",
    "channel": "channel station",
    "programme": "programme program show showtitle series",
}
ENDING = re.compile(
    rf"(?:\.(?P<language>[a-z]{{2,3}}(?:-\w+)?))??(?P<kind>{'|'.join(map(re.escape, DESCRIPTIONS + CAPTIONS))})"
)
LINE = re.compile(r"^[ \t]*([^\W\d][\w -]{0,30})[:=](.*)$", re.MULTILINE)
ELEMENT = re.compile(r"<(\w{1,30})>([^<]*)</\1>")


def companions(recording: Path, neighbours: list[str]) -> list[Path]:
    """Of the sorted names in its folder, those such as news.json, news.mp4.json and news.de.srt for news.mp4."""
    stem = recording.stem
    alike = neighbours[bisect_left(neighbours, f"{stem}.") : bisect_left(neighbours, f"{stem}/")]
    return [recording.with_name(name) for name in alike if ENDING.fullmatch(_ending(recording, name))]


def _ending(recording: Path, name: str) -> str:
    return name[len(recording.stem) :].lower().removeprefix(recording.suffix.lower())


def described(files: list[Path]) -> dict[str, str]:
    stated: dict[str, str] = {}
    for file in files:
        if file.name.lower().endswith(DESCRIPTIONS):
            try:
                stated = {
                    heading_key(key): str(value).strip() for key, value in _pairs(file) if value
                } | stated
            except (AirdateError, ValueError, RecursionError) as error:
                raise AirdateError(f"{file.name} cannot be read: {error}") from error
    fields = {field: next(filter(None, map(stated.get, keys.split())), "") for field, keys in FIELDS.items()}
    if (time := fields.pop("time")) and fields["aired"] and ":" not in fields["aired"]:
        fields["aired"] += f" {time}"
    return {field: value for field, value in fields.items() if value}


def _pairs(file: Path) -> list[tuple[str, object]]:
    text = read_text(file).strip()
    if file.suffix.lower() == ".json":
        data = json.loads(text or "{}")
        items = data.items() if isinstance(data, dict) else ()
        return [(key, value) for key, value in items if isinstance(value, str | int | float)]
    if text.startswith("<"):
        return [(key, html.unescape(value)) for key, value in ELEMENT.findall(text)]
    return [(key, value.strip().strip('"')) for key, value in LINE.findall(text)]


def captions_among(recording: Path, files: list[Path], language: str) -> Path | None:
    """Captions marked with another language are a translation, not a transcript."""
    for file in files:
        ending = ENDING.fullmatch(_ending(recording, file.name))
        if ending and ending["kind"] in CAPTIONS and _is_language(ending["language"], language):
            return file
    return None


def _is_language(mark: str | None, language: str) -> bool:
    try:
        return not mark or get_language(mark).group == get_language(language).group
    except UnknownLanguage:
        return False
