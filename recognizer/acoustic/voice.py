"""Finds speech with Silero VAD (MIT licence; the file in silero/ is its makers' release 6.3)."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from recognizer.acoustic.hearing import SAMPLE_RATE, Samples
from recognizer.acoustic.runtime import open_session

WINDOW = 512
WINDOW_SECONDS = WINDOW / SAMPLE_RATE
CONTEXT = 64
WINDOWS_PER_RUN = 256
MODEL_FILE = Path(__file__).parent / "silero" / "silero_vad_16k_sequence.onnx"


class VoiceDetector:
    """Listens to one recording from its start."""

    def __init__(self) -> None:
        self.session = open_session(MODEL_FILE)
        self.samples_read = 0

    def listen(self, blocks: Iterable[Samples]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The audio as [windows, WINDOW] arrays, with the probability that each window is speech."""
        hidden = cell = np.zeros((1, 1, 128), np.float32)
        context = np.zeros((1, CONTEXT), np.float32)
        for windows in self._windows(blocks):
            contexts = np.concatenate([context, windows[:, -CONTEXT:]])
            inputs = {"input": np.hstack([contexts[:-1], windows]), "h": hidden, "c": cell}
            speech, hidden, cell = self.session.run(["speech_probs", "hn", "cn"], inputs)
            context = contexts[-1:]
            yield windows, speech.ravel()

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
