"""Cuts a recording, in its pauses, into excerpts that the encoder takes whole.

Lengths are counted in the voice detector's windows of 32 ms.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from recognizer.acoustic.voice import WINDOW, WINDOW_SECONDS


def windows_in(seconds: float) -> int:
    return round(seconds / WINDOW_SECONDS)


MAYBE_SPEECH = 0.2  # low, because audio wrongly kept costs time, but speech wrongly skipped is lost
MARGIN = windows_in(0.25)  # kept on each side of speech; the rest of a pause is skipped
SHORTEST, LONGEST = windows_in(7), windows_in(28)
BREAK = windows_in(4)  # no excerpt reaches across so much skipped audio
HORIZON = 2 * LONGEST


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Windows of a recording in order, though not always next to each other."""

    windows: np.ndarray  # [windows, WINDOW] samples
    speech: np.ndarray  # the probability that each is speech
    places: np.ndarray  # the number of each in the recording

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, part: slice | np.ndarray) -> "Excerpt":
        return Excerpt(self.windows[part], self.speech[part], self.places[part])

    @property
    def start(self) -> float:
        return round(int(self.places[0]) * WINDOW_SECONDS, 3)

    @property
    def end(self) -> float:
        return round(int(self.places[-1] + 1) * WINDOW_SECONDS, 3)

    def window_at(self, time: float) -> int:
        """The window at a time in the recording."""
        return int(np.searchsorted(self.places, windows_in(time)))

    def times_of(self, start: float, end: float) -> tuple[float, float]:
        """The times in the recording of a word's times in the excerpt.

        The model's times are loose, so a word can reach across a skipped pause. The side with speech counts.
        """
        first = min(windows_in(start), len(self) - 1)
        own = self[first : max(windows_in(end), first + 1)]
        skips = np.flatnonzero(np.diff(own.places) > 1) + 1
        sides = [own[left:right] for left, right in pairwise([0, *skips, len(own)])]
        spoken = [side for side in sides if side.speech.max() >= MAYBE_SPEECH] or sides
        return spoken[0].start, spoken[-1].end

    def padded(self, count: int) -> "Excerpt":
        """With silence on both sides that takes no time in the recording."""
        windows = np.pad(self.windows, ((count, count), (0, 0)))
        return Excerpt(windows, np.pad(self.speech, count), np.pad(self.places, count, mode="edge"))


def cut(listened: Iterable[tuple[np.ndarray, np.ndarray]]) -> Iterator[Excerpt]:
    """All speech of a stream of (windows, speech probabilities), holding under a minute at a time."""
    windows, speech, start = np.zeros((0, WINDOW), np.float32), np.zeros(0, np.float32), 0

    def take_while(waiting: int) -> Iterator[Excerpt]:
        nonlocal windows, speech, start
        while len(speech) >= waiting:
            kept, used = _next_excerpt(speech[:HORIZON])
            if len(kept):
                yield Excerpt(windows[kept], speech[kept], start + kept)
            windows, speech, start = windows[used:], speech[used:], start + used

    for more_windows, more_speech in listened:
        windows, speech = np.concatenate([windows, more_windows]), np.concatenate([speech, more_speech])
        yield from take_while(HORIZON)
    yield from take_while(1)


def best_pause(excerpt_speech: np.ndarray, places: np.ndarray, first: int, last: int) -> int:
    """Where from `first` to `last` to cut: in the longest pause, or else where speech is faintest."""
    pauses = [(max(start, first), min(end, last)) for start, end in runs(excerpt_speech < MAYBE_SPEECH)]
    pauses = [(start, end) for start, end in pauses if start < end]
    if not pauses:
        return first + int(excerpt_speech[first:last].argmin())
    start, end = max(pauses, key=lambda pause: (places[pause[1] - 1] - places[pause[0]], pause[0]))
    skips = np.flatnonzero(np.diff(places[start:end]) > 1)
    return start + int(skips[0]) + 1 if len(skips) else (start + end) // 2


def runs(flags: np.ndarray) -> list[tuple[int, int]]:
    """(start, end) of each stretch of true values."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _next_excerpt(speech: np.ndarray) -> tuple[np.ndarray, int]:
    """The windows of the first excerpt in view, if any, and how many windows are then done with."""
    near_speech = np.convolve(speech >= MAYBE_SPEECH, np.ones(2 * MARGIN + 1))[MARGIN:-MARGIN]
    kept, is_last_view = np.flatnonzero(near_speech), len(speech) < HORIZON
    if not len(kept):
        return kept, len(speech) if is_last_view else len(speech) - MARGIN
    if kept[0] > 0:
        return kept[:0], int(kept[0])
    breaks = np.flatnonzero(np.diff(kept, append=len(speech)) > BREAK)
    kept = kept[: breaks[0] + 1] if len(breaks) else kept
    if len(kept) > LONGEST or not (len(breaks) or is_last_view):
        last = min(LONGEST, len(kept) - SHORTEST // 4) if len(kept) > LONGEST else len(kept)
        kept = kept[: best_pause(speech[kept], kept, min(SHORTEST, last // 2), last)]
    return kept, int(kept[-1]) + 1
