"""Turns excerpts into segments, and listens again where clear speech yielded no words."""

from collections.abc import Iterable, Sequence

import numpy as np

from recognizer.acoustic.cutting import Excerpt, best_pause, runs, windows_in
from recognizer.acoustic.greedy import decode
from recognizer.acoustic.hearing import FRAME_SECONDS, Heard, Segment, Token
from recognizer.acoustic.model import Model
from recognizer.acoustic.voice import WINDOW_SECONDS
from recognizer.acoustic.wording import heard_words

CLEAR_SPEECH = 0.5
TOKEN_REACH = windows_in(0.3)  # speech this close to a token is accounted for
LEAST_UNHEARD = windows_in(0.8)  # about two words
PADDING = windows_in(0.5)
SHORTEST_TO_HALVE = windows_in(3)
MAX_HALVINGS = 2
DRIFTING_BELOW = 0.85  # the mean confidence of speech half translated into English is about 0.7


class Listener:
    def __init__(self, model: Model, alphabet: Iterable[str]) -> None:
        self.model, self.mask = model, model.vocabulary.mask(alphabet)

    def encode(self, excerpt: Excerpt) -> np.ndarray:
        return self.model.encoder.encode(excerpt.windows.ravel())

    def read(self, excerpts: Sequence[Excerpt], frames: Sequence[np.ndarray]) -> list[Heard]:
        paths = decode(self.model.networks, frames, self.mask, self.model.vocabulary.ends_word)
        return [self._heard(*parts) for parts in zip(excerpts, frames, paths, strict=True)]

    def recover(self, excerpt: Excerpt, heard: Heard, halvings: int = MAX_HALVINGS) -> Heard:
        """The model can stay silent, or drift into another language; padding or another cut cures most."""
        if heard.gaps or heard.confidence < DRIFTING_BELOW:
            heard = _better(heard, self._hear_padded(excerpt))
        return self._recut(excerpt, heard, halvings)

    def _recut(self, excerpt: Excerpt, heard: Heard, halvings: int) -> Heard:
        if not heard.gaps or not halvings or len(excerpt) < SHORTEST_TO_HALVE:
            return heard
        middle = best_pause(excerpt.speech, excerpt.places, len(excerpt) // 4, 3 * len(excerpt) // 4)
        halves = excerpt[:middle], excerpt[middle:]
        first, second = (self._recut(half, self._hear_padded(half), halvings - 1) for half in halves)
        return _better(heard, Heard(first.segments + second.segments, first.gaps + second.gaps))

    def _hear_padded(self, excerpt: Excerpt) -> Heard:
        padded = excerpt.padded(PADDING)
        return self.read([padded], [self.encode(padded)])[0]

    def _heard(self, excerpt: Excerpt, frames: np.ndarray, tokens: list[Token]) -> Heard:
        words = heard_words(tokens, self.model.vocabulary.pieces, excerpt.time_at)
        segment = Segment(excerpt.time_at(0), excerpt.time_at(np.inf), tuple(words), tuple(tokens), frames)
        return Heard((segment,) if words else (), unheard_speech(excerpt, tokens if words else []))


def unheard_speech(excerpt: Excerpt, tokens: Sequence[Token]) -> tuple[tuple[float, float], ...]:
    """(start, end) of each stretch without tokens that holds enough clear speech for a few words."""
    unexplained = np.ones(len(excerpt), bool)
    for token in tokens:
        first, last = (
            windows_in(frame * FRAME_SECONDS) for frame in (token.frame, token.frame + token.duration)
        )
        unexplained[max(first - TOKEN_REACH, 0) : last + TOKEN_REACH] = False
    stretches = [
        excerpt.places[start:end][excerpt.speech[start:end] >= CLEAR_SPEECH]
        for start, end in runs(unexplained)
    ]
    return tuple(
        (round(int(places[0]) * WINDOW_SECONDS, 3), round(int(places[-1] + 1) * WINDOW_SECONDS, 3))
        for places in stretches
        if len(places) >= LEAST_UNHEARD
    )


def _better(heard: Heard, retry: Heard) -> Heard:
    return min(heard, retry, key=lambda attempt: (attempt.lost_seconds, -attempt.confidence))
