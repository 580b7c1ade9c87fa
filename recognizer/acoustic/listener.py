"""Turns excerpts into segments, and listens again where clear speech yielded no words."""

from collections.abc import Iterable, Sequence

import numpy as np

from recognizer.acoustic.checking import TOKEN_REACH, unheard_speech, without_inventions
from recognizer.acoustic.cutting import Excerpt, best_pause, windows_in
from recognizer.acoustic.greedy import decode
from recognizer.acoustic.hearing import Heard, Segment, Token
from recognizer.acoustic.model import Model
from recognizer.acoustic.wording import heard_words

PADDING = windows_in(0.5)
SHORTEST_PART = windows_in(0.7)
MAX_CUT_DEPTH = 3
DRIFTING_BELOW = 0.85  # the mean confidence of speech half translated into English is about 0.7


class Listener:
    def __init__(self, model: Model, alphabet: Iterable[str]) -> None:
        self.model, self.mask = model, model.vocabulary.mask(alphabet)

    def encode(self, excerpt: Excerpt) -> np.ndarray:
        return self.model.encoder.encode(excerpt.windows.ravel())

    def read(self, excerpts: Sequence[Excerpt], frames: Sequence[np.ndarray]) -> list[Heard]:
        paths = decode(self.model.networks, frames, self.mask, self.model.vocabulary.ends_word)
        return [self._heard(*parts) for parts in zip(excerpts, frames, paths, strict=True)]

    def recover(self, excerpt: Excerpt, heard: Heard) -> Heard:
        """The model can stay silent, or drift into another language; another cut or padding cures most."""
        if heard.confidence < DRIFTING_BELOW or (heard.gaps and not heard.words):
            heard = _better(heard, self._hear(excerpt.padded(PADDING)))
        return self._fill_gaps(excerpt, heard, MAX_CUT_DEPTH)

    def _fill_gaps(self, excerpt: Excerpt, heard: Heard, depth: int) -> Heard:
        if not heard.gaps:
            return heard
        if not depth or len(excerpt) < 3 * SHORTEST_PART:
            return _better(heard, self._hear(excerpt.padded(PADDING)))
        place = _place_to_cut(excerpt, heard)
        first, second = (
            self._fill_gaps(part, self._hear(part), depth - 1) for part in (excerpt[:place], excerpt[place:])
        )
        return _better(heard, Heard(first.segments + second.segments, first.gaps + second.gaps))

    def _hear(self, excerpt: Excerpt) -> Heard:
        return self.read([excerpt], [self.encode(excerpt)])[0]

    def _heard(self, excerpt: Excerpt, frames: np.ndarray, tokens: list[Token]) -> Heard:
        words = heard_words(tokens, self.model.vocabulary.pieces, excerpt.times_of)
        words = without_inventions(excerpt, words, tokens)
        segment = Segment(excerpt.start, excerpt.end, tuple(words), tuple(tokens), frames)
        return Heard((segment,) if words else (), unheard_speech(excerpt, words, tokens))


def _place_to_cut(excerpt: Excerpt, heard: Heard) -> int:
    """Between a gap and the words beside it, as the model hears alone what it skips in company."""
    first, last = SHORTEST_PART, len(excerpt) - SHORTEST_PART
    for start, end in heard.gaps if heard.words else ():
        for edge in (excerpt.window_at(start), excerpt.window_at(end)):
            if first < edge < last:
                first, last = max(edge - 2 * TOKEN_REACH, first), min(edge + 2 * TOKEN_REACH, last)
                return best_pause(excerpt.speech, excerpt.places, first, last)
    return best_pause(excerpt.speech, excerpt.places, len(excerpt) // 4, 3 * len(excerpt) // 4)


def _better(heard: Heard, retry: Heard) -> Heard:
    if retry.lost_seconds < heard.lost_seconds:
        # Without more words, the gap was only cut into pieces too short to count.
        return retry if len(retry.words) > len(heard.words) else heard
    is_surer = retry.lost_seconds == heard.lost_seconds and retry.confidence > heard.confidence
    return retry if is_surer and retry.words else heard
