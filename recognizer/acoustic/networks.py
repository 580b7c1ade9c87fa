"""The transducer's small networks, which both passes run. Every array has one row per hypothesis."""

from pathlib import Path
from typing import Protocol

import numpy as np

from recognizer.acoustic.hearing import FRAME_WIDTH
from recognizer.acoustic.runtime import open_session

BLANK = 8192
DURATIONS = 5  # a token, or a blank, moves on by 0 to 4 frames
STATE_PARTS = 5


class Transducer(Protocol):
    blank: int

    def start(self, rows: int) -> np.ndarray:
        """The states before any token."""

    def advance(self, states: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """The states after one more token each."""

    def predict(self, states: np.ndarray, frames: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of each next token [rows, blank + 1] and duration [rows, DURATIONS]."""


class Networks:
    blank = BLANK

    def __init__(self, folder: Path) -> None:
        self.predictor = open_session(folder / "predictor.onnx")
        self.joint = open_session(folder / "joint.onnx")
        self.first_state = self.advance(
            np.zeros((1, STATE_PARTS * FRAME_WIDTH), np.float32), np.array([BLANK])
        )

    def start(self, rows: int) -> np.ndarray:
        return self.first_state.repeat(rows, axis=0)

    def advance(self, states: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        return np.asarray(self.predictor.run(None, {"states": states, "tokens": tokens})[0])

    def predict(self, states: np.ndarray, frames: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        tokens, durations = self.joint.run(None, {"sums": states[:, :FRAME_WIDTH] + frames})
        return tokens, durations
