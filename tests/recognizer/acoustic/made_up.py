"""Stand-ins for the voice detector's and the model's output."""

import numpy as np

from recognizer.acoustic.cutting import Excerpt, windows_in
from recognizer.acoustic.networks import DURATIONS
from recognizer.acoustic.voice import WINDOW


def voice(*seconds):
    """The detector's output for so many seconds of pause, of speech, of pause and so on."""
    parts = [np.full(windows_in(length), 0.9 * (at % 2), np.float32) for at, length in enumerate(seconds)]
    return np.concatenate(parts)


def excerpt_of(speech):
    return Excerpt(np.zeros((len(speech), WINDOW), np.float32), speech, np.arange(len(speech)))


class Table:
    """A transducer that looks up its odds by last token and frame. A frame holds its own number."""

    def __init__(self, tokens, durations):
        self.tokens, self.durations = tokens, durations
        self.blank = tokens.shape[-1] - 1

    @classmethod
    def random(cls, seed, frames, pieces=3):
        generator, shape = np.random.default_rng(seed), (pieces + 1, frames)
        return cls(*(generator.dirichlet(np.full(size, 0.7), shape) for size in (pieces + 1, DURATIONS)))

    def frames(self, first=0, end=None):
        return np.arange(self.tokens.shape[1])[first:end, None]

    def start(self, rows):
        return np.full((rows, 1), self.blank)

    def advance(self, states, tokens):
        return tokens[:, None].copy()

    def predict(self, states, frames):
        return self.tokens[states[:, 0], frames[:, 0]], self.durations[states[:, 0], frames[:, 0]]
