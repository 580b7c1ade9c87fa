"""The encoder: samples in, one vector for every 80 ms out."""

from pathlib import Path

import numpy as np

from recognizer.acoustic.features import log_mel
from recognizer.acoustic.hearing import Samples
from recognizer.acoustic.runtime import open_session

MAX_FRAMES = 400  # 32 s: the reach of the position keys that the graph holds
FEATURES_PER_FRAME = 8
SUBSAMPLING_STEP = 16 * FEATURES_PER_FRAME


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.subsampler = open_session(folder / "subsampler.onnx")
        self.conformer = open_session(folder / "conformer.onnx")

    def encode(self, samples: Samples) -> np.ndarray:
        """[frames, FRAME_WIDTH] float16."""
        (frames,) = self.conformer.run(None, {"subsampled": self._subsample(log_mel(samples))})
        return np.asarray(frames, np.float16)

    def _subsample(self, features: np.ndarray) -> np.ndarray:
        """In steps that fit the processor's cache. With one frame of overlap the result is exact."""
        parts = []
        for start in range(0, len(features), SUBSAMPLING_STEP):
            overlap = min(start, FEATURES_PER_FRAME)
            (part,) = self.subsampler.run(
                None, {"features": features[start - overlap : start + SUBSAMPLING_STEP]}
            )
            parts.append(part[overlap // FEATURES_PER_FRAME :])
        return np.concatenate(parts)
