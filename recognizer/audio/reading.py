"""What the recognizer listens to."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from recognizer.audio.sound import Samples, Sound
from recognizer.audio.timeline import Recording

SAMPLE_RATE = 16_000
DEAD_CHANNEL = 0.01  # of the other channel's energy
OPPOSED = -0.5  # correlation


def read_audio(path: Path | str, language: str | None = None, track: int | None = None) -> Iterator[Samples]:
    """Mono blocks of a few seconds at 16 kHz. Tracks count from 1; without one, the language chooses."""
    with Recording(Path(path), language, track) as recording:
        sound, index = Sound(recording, SAMPLE_RATE), recording.audio.index
        for packet in recording.packets():
            if packet.stream_index == index:
                yield from map(to_mono, sound.feed(packet))
        yield from map(to_mono, sound.finish())


def to_mono(block: Samples) -> Samples:
    """The channels' mean, unless one is dead or the two would cancel."""
    if len(block) == 1:
        return block[0]
    left, right = block
    left_energy, right_energy = float((left * left).sum()), float((right * right).sum())
    if min(left_energy, right_energy) < DEAD_CHANNEL * max(left_energy, right_energy):
        return left if left_energy > right_energy else right
    return (left - right if is_opposed(block) else left + right) / 2


def is_opposed(block: Samples) -> bool:
    """Whether one of two channels is wired the wrong way round, so that a single speaker stays silent."""
    if len(block) == 1:
        return False
    left, right = block
    return bool((left * right).sum() < OPPOSED * np.sqrt((left * left).sum() * (right * right).sum()))
