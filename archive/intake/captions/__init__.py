"""Existing captions as a transcript."""

from pathlib import Path

from archive.exports.cues import Cue
from archive.exports.timing import clock
from archive.intake.captions import subrip, ttml
from archive.intake.captions.flow import spoken_words
from archive.intake.text import read_text
from recognizer.transcript import Story, Transcript
from retrieval.errors import AirdateError
from retrieval.languages import Language

HOUR = 3600
LEAD_IN = 120  # seconds of clock and titles that may come before a programme's first frame


class CaptionError(AirdateError):
    pass


def read_captions(path: Path, language: Language, duration: float) -> Transcript:
    """SRT, WebVTT or TTML, told apart by content. `duration` is the recording's."""
    try:
        text = read_text(path).lstrip()
        cues = list(ttml.read(text) if text.startswith("<") else subrip.read(text))
    except AirdateError as error:
        raise CaptionError(f"The captions cannot be read. {error}") from error
    words = spoken_words(_from_zero(cues, duration))
    if not words:
        raise CaptionError("The captions hold no timed text. They must be SRT, WebVTT or TTML.")
    if words[0].start > duration:
        raise CaptionError(
            f"The captions begin at {clock(words[0].start)}, but the recording ends at {clock(duration)}."
        )
    duration = max(duration, words[-1].end)
    return Transcript(language.code, duration, words, list(words), stories=[Story(0, duration)])


def _from_zero(cues: list[Cue], duration: float) -> list[Cue]:
    """Studios start a programme's timecode at a full hour, usually 01:00:00 or 10:00:00."""
    cues = sorted((cue for cue in cues if cue.text.strip()), key=lambda cue: cue.start)
    first = next((cue.start for cue in cues if cue.start > 1), 0)  # an identifying cue may stand at zero
    shift = (first + LEAD_IN) // HOUR * HOUR
    if not shift or cues[-1].start <= duration:
        return cues
    return [Cue(max(cue.start - shift, 0), cue.end - shift, cue.text) for cue in cues if cue.end > shift]
