"""SRT and WebVTT. pysubs2 is not used, as it takes WebVTT's cue names and notes for speech."""

import html
import re
from collections.abc import Iterator

from archive.exports.cues import Cue
from retrieval.errors import AirdateError

TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,9}))?"
ARROW = r"[ \t]*[-–—]{1,3} ?>[ \t]*"
TIMING = re.compile(rf"\s*{TIME}{ARROW}{TIME}(?!\S)")
MEANT_AS_TIMING = re.compile(rf"\s*-?\d+:\S*{ARROW}")
MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|<[\d:.]{9,14}>|\{\\[^{}]{0,200}\}|\{/?[biu]\}|\\h")


def read(text: str) -> Iterator[Cue]:
    lines = text.split("\n")
    is_webvtt = lines[0].upper().startswith("WEBVTT")
    timings = list(_timings(lines))
    for (at, timing), following in zip(timings, [at for at, _ in timings[1:]] + [None], strict=False):
        body = _body(lines[at + 1 : following], is_webvtt, is_last=following is None)
        yield Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]), _plain(body))


def _timings(lines: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    for at, line in enumerate(lines):
        if timing := TIMING.match(line):
            yield at, timing
        elif MEANT_AS_TIMING.match(line):
            raise AirdateError(f"Line {at + 1} should read like 00:01:02,500 --> 00:01:04,000.")


def _body(lines: list[str], is_webvtt: bool, is_last: bool) -> str:
    """A cue's text, without what comes before the next cue's times: its number or name, and notes."""
    body = "\n".join(lines).rstrip() if is_last else "\n".join(lines)
    if is_webvtt:
        body = re.split(r"\n\s*\n(?=NOTE\b|STYLE\b|REGION\b|WEBVTT\b)", f"\n{body}")[0]
        return body if is_last else re.sub(r"\n[ \t]*\n[^\n]+\Z", "", body)
    return body if is_last else re.sub(r"(?:\A|\n)[ \t\ufeff]*\d+[ \t]*\n?\Z", "", body)


def _plain(text: str) -> str:
    return html.unescape(MARKUP.sub("", re.sub(r"<br ?/?>|\\N", "\n", text, flags=re.IGNORECASE)))


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")
