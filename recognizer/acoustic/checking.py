"""Holds the model's words against the voice detector: speech without words, and words without speech."""

from collections.abc import Sequence

import numpy as np

from recognizer.acoustic.cutting import MAYBE_SPEECH, Excerpt, runs, windows_in
from recognizer.acoustic.hearing import FRAME_SECONDS, HeardWord, Token
from recognizer.acoustic.voice import WINDOW_SECONDS

CLEAR_SPEECH = 0.5
TOKEN_REACH = windows_in(0.3)  # speech this close to a token is accounted for
LEAST_UNHEARD = windows_in(0.8)  # about two words
SYLLABLE = windows_in(0.15)
DOUBTFUL_BELOW = 0.5


def without_inventions(
    excerpt: Excerpt, words: Sequence[HeardWord], tokens: Sequence[Token]
) -> list[HeardWord]:
    """The model finishes a sentence that was cut off, and hears "yeah" in music, but is never sure of it."""
    end_of_speech = np.flatnonzero(excerpt.speech >= MAYBE_SPEECH).max(initial=0)
    kept = []
    for word in words:
        if word.confidence < DOUBTFUL_BELOW:
            first, last = tokens[word.first_token], tokens[word.end_token - 1]
            if _window_at(first.frame) > end_of_speech - SYLLABLE:
                break
            if np.count_nonzero(excerpt.speech[_around(first, last)] >= CLEAR_SPEECH) < SYLLABLE:
                continue
        kept.append(word)
    return kept


def unheard_speech(
    excerpt: Excerpt, words: Sequence[HeardWord], tokens: Sequence[Token]
) -> tuple[tuple[float, float], ...]:
    """(start, end) of each stretch without words that holds enough clear speech for a few."""
    unexplained = np.ones(len(excerpt), bool)
    for word in words:
        for token in tokens[word.first_token : word.end_token]:
            unexplained[_around(token, token)] = False
    stretches = [
        excerpt.places[start:end][excerpt.speech[start:end] >= CLEAR_SPEECH]
        for start, end in runs(unexplained)
    ]
    return tuple(
        (round(int(places[0]) * WINDOW_SECONDS, 3), round(int(places[-1] + 1) * WINDOW_SECONDS, 3))
        for places in stretches
        if len(places) >= LEAST_UNHEARD
    )


def _around(first: Token, last: Token) -> slice:
    start, end = _window_at(first.frame), _window_at(last.frame + last.duration)
    return slice(max(start - TOKEN_REACH, 0), end + TOKEN_REACH)


def _window_at(frame: int) -> int:
    return windows_in(frame * FRAME_SECONDS)
