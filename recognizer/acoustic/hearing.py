"""What the first pass heard: the result that the second pass and the frame cache work on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
FRAME_SECONDS = 0.08
FRAME_WIDTH = 640

Samples = NDArray[np.float32]


class Frames(Protocol):
    """The encoder's output, [frames, FRAME_WIDTH] float16: an array, or a place in a file."""

    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> np.ndarray: ...


@dataclass(frozen=True, slots=True)
class Token:
    """A word piece on the greedy path."""

    id: int
    frame: int
    duration: int  # in frames
    probability: float
    # The likeliest first: its id with those that would follow it within the word, and its probability.
    runners_up: tuple[tuple[Sequence[int], float], ...] = ()


@dataclass(frozen=True, slots=True)
class HeardWord:
    """A word as the model wrote it, with its capitals and the punctuation that clings to it."""

    text: str
    start: float
    end: float
    confidence: float  # the probability of its least certain piece, capitals and marks aside
    first_token: int
    end_token: int  # exclusive
    alternatives: tuple[tuple[str, float], ...] = ()  # (the word after a runner-up piece, probability)


@dataclass(frozen=True, eq=False)
class Segment:
    """Speech between two pauses, encoded and decoded as one piece."""

    start: float
    end: float
    words: tuple[HeardWord, ...]
    tokens: tuple[Token, ...] = field(repr=False)
    frames: Frames = field(repr=False)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass(frozen=True)
class Heard:
    """What one excerpt yielded."""

    segments: tuple[Segment, ...]
    gaps: tuple[tuple[float, float], ...]

    @property
    def words(self) -> list[HeardWord]:
        return [word for segment in self.segments for word in segment.words]

    @property
    def lost_seconds(self) -> float:
        return sum(end - start for start, end in self.gaps)

    @property
    def confidence(self) -> float:
        """The mean of its words' confidences, or 1 if it has no word to doubt."""
        return fmean([word.confidence for word in self.words] or [1])


@dataclass(frozen=True)
class Hearing:
    """A recording after the first pass. Times are seconds on the player's timeline."""

    language: str
    duration: float
    segments: tuple[Segment, ...]  # in order, each with at least one word
    gaps: tuple[tuple[float, float], ...] = ()  # (start, end) of speech that yielded no words

    @property
    def words(self) -> list[HeardWord]:
        return [word for segment in self.segments for word in segment.words]

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments)
