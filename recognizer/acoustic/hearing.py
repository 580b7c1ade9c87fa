"""What the first pass heard: the result that the second pass and the frame cache work on."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000
FRAME_SECONDS = 0.08
FRAME_WIDTH = 640

Samples = NDArray[np.float32]
Frames = NDArray[np.float16]  # [frames, FRAME_WIDTH], the encoder's output


@dataclass(frozen=True, slots=True)
class Token:
    """A word piece on the greedy path."""

    id: int
    frame: int
    duration: int  # in frames
    probability: float
    runners_up: tuple[
        tuple[int, float], ...
    ] = ()  # (id, probability), the likeliest first


@dataclass(frozen=True, slots=True)
class HeardWord:
    """A word as the model wrote it, with its capitals and the punctuation that clings to it."""

    text: str
    start: float
    end: float
    confidence: (
        float  # the probability of its least certain piece, capitals and marks aside
    )
    first_token: int
    end_token: int  # exclusive
    alternatives: tuple[
        tuple[str, float], ...
    ] = ()  # (text with one runner-up piece, probability)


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
class Hearing:
    """A recording after the first pass. Times are seconds on the player's timeline."""

    language: str
    duration: float
    segments: tuple[Segment, ...]  # in order, each with at least one word
    gaps: tuple[
        tuple[float, float], ...
    ] = ()  # (start, end) of speech that yielded no words

    @property
    def words(self) -> list[HeardWord]:
        return [word for segment in self.segments for word in segment.words]

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments)
