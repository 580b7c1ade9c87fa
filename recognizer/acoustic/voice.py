"""Finds speech with Silero VAD (MIT licence; the file in silero/ is its makers' release 6.3)."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from recognizer.acoustic.hearing import SAMPLE_RATE, Samples
from recognizer.acoustic.runtime import open_session

WINDOW = 512
WINDOW_SECONDS = WINDOW / SAMPLE_RATE
CONTEXT = 64
WINDOWS_PER_RUN = 192
LEAD_IN = 16  # windows heard again before a run, to settle the detector
USUAL_PEAK, MAX_GAIN = 0.4, 100  # it misses quiet speech unless that is turned up
MODEL_FILE = Path(__file__).parent / "silero" / "silero_vad_16k_sequence.onnx"


class VoiceDetector:
    """Listens to one recording from its start."""

    def __init__(self) -> None:
        self.session = open_session(MODEL_FILE)
        self.samples_read = 0

    def listen(self, blocks: Iterable[Samples]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The audio as [windows, WINDOW] arrays, with the probability that each window is speech."""
        lead_in = np.zeros((0, WINDOW), np.float32)
        for windows in self._windows(blocks):
            yield windows, self._probabilities(np.concatenate([lead_in, windows]))[len(lead_in) :]
            lead_in = windows[-LEAD_IN:]

    def _probabilities(self, windows: np.ndarray) -> np.ndarray:
        """Each run starts afresh: carried on for minutes, the detector's state learns to ignore a voice."""
        windows = windows - windows.mean()  # a sound card's offset would deafen it
        gain = np.clip(USUAL_PEAK / (np.abs(windows).max() + 1e-9), 1, MAX_GAIN)
        contexts = np.pad(windows[:-1, -CONTEXT:], ((1, 0), (0, 0)))
        state = np.zeros((1, 1, 128), np.float32)
        inputs = {"input": np.hstack([contexts, windows]) * np.float32(gain), "h": state, "c": state}
        return np.ravel(self.session.run(["speech_probs"], inputs)[0])

    def _windows(self, blocks: Iterable[Samples]) -> Iterator[np.ndarray]:
        size, waiting = WINDOW * WINDOWS_PER_RUN, np.zeros(0, np.float32)
        for block in blocks:
            self.samples_read += len(block)
            waiting = np.concatenate([waiting, block], dtype=np.float32)
            while len(waiting) >= size:
                yield waiting[:size].reshape(-1, WINDOW)
                waiting = waiting[size:]
        if len(waiting):
            yield np.pad(waiting, (0, -len(waiting) % WINDOW)).reshape(-1, WINDOW)
