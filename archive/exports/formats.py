"""A transcript as TXT, SRT, VTT or JSON."""

import html
import json
import re
from collections.abc import Callable, Iterator

from archive.exports.cues import cues
from archive.exports.paragraphs import sections
from archive.exports.timing import clock, timestamp
from recognizer.transcript import Gap, Transcript, Word, span, text_of

CONTENT_TYPES = {
    "txt": "text/plain; charset=utf-8",
    "srt": "application/x-subrip; charset=utf-8",
    "vtt": "text/vtt; charset=utf-8",
    "json": "application/json",
}
FORMATS = tuple(CONTENT_TYPES)
WORD_JOINER = "\u2060"
WIDE_BRACES = str.maketrans("{}", "｛｝")


def render(transcript: Transcript, file_format: str) -> str:
    return _WRITERS[file_format](transcript)


def excerpt(transcript: Transcript, start: float, end: float) -> Transcript:
    """The words of a clip, on the clip's own timeline."""
    words = [
        Word(
            word.text,
            round(max(word.start - start, 0), 3),
            round(min(word.end, end) - start, 3),
            word.confidence,
        )
        for word in transcript.words[span(transcript.words, start, end)]
    ]
    return Transcript(transcript.language, end - start, words, words)


def _txt(transcript: Transcript) -> str:
    return "\n".join(f"{block}\n" for block in _blocks(transcript))


def _blocks(transcript: Transcript) -> Iterator[str]:
    """What was not spoken stands in square brackets."""
    for section in sections(transcript):
        if section.story.title:
            yield f"[{clock(section.story.start)} {' '.join(section.story.title.split())}]"
        for part in section.parts:
            if isinstance(part, Gap):
                yield f"[Not transcribed, {clock(part.start)}–{clock(part.end)}]"
            else:
                yield text_of(transcript.words[part.start : part.stop])


def _srt(transcript: Transcript) -> str:
    return "".join(
        f"{number}\n{timestamp(cue.start, ',')} --> {timestamp(cue.end, ',')}\n{_inert(cue.text)}\n\n"
        for number, cue in enumerate(cues(transcript.words), 1)
    )


def _inert(text: str) -> str:
    """SRT has no escapes. A joiner spoils a tag or a time line; players hide all between plain braces."""
    return re.sub(r"<|\\|--(?=>)|(?<=\d):(?=\d\d:\d)", rf"\g<0>{WORD_JOINER}", text).translate(WIDE_BRACES)


def _vtt(transcript: Transcript) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{timestamp(cue.start, '.')} --> {timestamp(cue.end, '.')}\n{html.escape(cue.text, quote=False)}\n\n"
        for cue in cues(transcript.words)
    )


def _json(transcript: Transcript) -> str:
    return json.dumps(transcript.as_json(), ensure_ascii=False) + "\n"


_WRITERS: dict[str, Callable[[Transcript], str]] = {"txt": _txt, "srt": _srt, "vtt": _vtt, "json": _json}
