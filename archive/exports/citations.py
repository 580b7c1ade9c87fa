"""References to a broadcast, or to a passage of it, in APA, Chicago and BibTeX."""

import datetime as dt
import re
import unicodedata
from dataclasses import dataclass

from archive.exports.timing import clock

TEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {
        # BibTeX counts even escaped braces, so one left open would swallow the following entries.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)


@dataclass(frozen=True)
class Source:
    identifier: str  # tells this passage from all others in a bibliography
    title: str
    channel: str
    programme: str
    aired_on: dt.date | None
    has_video: bool
    revision: int
    start: float
    end: float
    url: str

    @property
    def medium(self) -> str:
        return "Television broadcast" if self.has_video else "Radio broadcast"

    @property
    def times(self) -> str:
        return f"{clock(self.start)}–{clock(self.end)}"


def apa(source: Source) -> str:
    """Without a channel to name as the author, the title takes its place."""
    day = source.aired_on
    date = f"({day.year}, {day:%B} {day.day})" if day else "(n.d.)"
    work = f"{source.title} [{source.medium} transcript, revision {source.revision}, {source.times}]"
    opening = [source.channel, date, work] if source.channel else [work, date]
    programme = f"In {source.programme}" if source.programme else ""
    return f"{_sentences(*opening, programme, 'Airdate')} {source.url}"


def chicago(source: Source) -> str:
    day = source.aired_on
    return _sentences(
        source.channel,
        f"“{_sentences(source.title)}”",
        source.programme,
        f"Aired {day:%B} {day.day}, {day.year}" if day else "n.d.",
        f"{source.medium}, {source.times}",
        f"Airdate transcript, revision {source.revision}",
        source.url,
    )


def bibtex(source: Source) -> str:
    day = source.aired_on
    fields = {
        "author": source.channel and f"{{{_tex(source.channel)}}}",
        "title": f"{{{_tex(source.title)}}}",
        "howpublished": _tex(", ".join(filter(None, [source.medium, source.programme]))),
        "year": day and day.year,
        "month": day and day.month,
        "date": day and day.isoformat(),
        "note": f"{source.times.replace('–', '--')}, Airdate transcript, revision {source.revision}",
        "url": source.url,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{source.identifier},\n{lines}}}"


STYLES = {"APA": apa, "Chicago": chicago, "BibTeX": bibtex}


def _sentences(*parts: str) -> str:
    lines = filter(None, map(_one_line, parts))
    return " ".join(line if re.search(r"[.?!]”?$", line) else f"{line}." for line in lines)


def _tex(text: str) -> str:
    return _one_line(text).translate(TEX_ESCAPES)


def _one_line(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
