"""Log-mel features as the model was trained on them."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from recognizer.acoustic.hearing import SAMPLE_RATE, Samples

MEL_BANDS = 128
HOP, WINDOW, FFT_SIZE = 160, 400, 512
PREEMPHASIS = 0.97
TAPER = np.hanning(WINDOW).astype(np.float32)


def log_mel(samples: Samples) -> np.ndarray:
    """[len(samples) // HOP, MEL_BANDS], each band with mean 0 and deviation 1."""
    emphasized = np.append(samples[:1], samples[1:] - PREEMPHASIS * samples[:-1])
    windows = sliding_window_view(np.pad(emphasized, WINDOW // 2), WINDOW)[::HOP][: len(samples) // HOP]
    spectrum = np.fft.rfft(windows * TAPER, FFT_SIZE)
    # einsum, not @: BLAS would start threads of its own beside the encoder's streams.
    bins, weights = _mel_filters()
    energies = np.einsum("tbk,bk->tb", (spectrum.real**2 + spectrum.imag**2)[:, bins], weights)
    features = np.log(energies + 2.0**-24)
    return np.asarray((features - features.mean(axis=0)) / (features.std(axis=0, ddof=1) + 1e-5), np.float32)


@cache
def _mel_filters() -> tuple[np.ndarray, np.ndarray]:
    """Triangles of equal area on Slaney's scale, as each band's few bins and their weights."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / log_step, MEL_BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * log_step))
    low, middle, high = edges[:-2, None], edges[1:-1, None], edges[2:, None]
    hertz = np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE)
    triangles = (
        np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)).clip(0)
        * 2
        / (high - low)
    )
    bins = np.argsort(-triangles)[:, : np.count_nonzero(triangles, axis=1).max()]
    return bins, np.take_along_axis(triangles, bins, axis=1).astype(np.float32)
