"""Decoding a track to an unbroken run of samples, in which a sample's position is its time."""

from collections.abc import Iterator

import av
import numpy as np
from av.packet import Packet
from numpy.typing import NDArray

from recognizer.audio.opening import MediaError
from recognizer.audio.timeline import Recording

Samples = NDArray[np.float32]

BLOCK_SECONDS = 4
TOLERANCE = 0.12  # seconds by which timestamps may stray from the count of samples
# A field recorder's fourth microphone sits where surround sound has its bass, which FFmpeg would leave out.
MIXING = {"lfe_mix_level": "0.7"}


class Sound:
    """Takes packets, and gives blocks shaped (one or two channels, samples)."""

    def __init__(self, recording: Recording, rate: int) -> None:
        self.position = 0.0
        self.needed_repair = False
        self._decoder = recording.audio.codec_context
        self._tick = float(recording.audio.time_base or 1)
        self._is_timed = recording.is_timed
        self._rate = rate
        self._batch: _Batch | None = None

    def feed(self, packet: Packet | None) -> Iterator[Samples]:
        try:
            frames = self._decoder.decode(packet)
        except av.FFmpegError:
            self.needed_repair = True
            return
        for frame in frames:
            lag = 0.0 if frame.pts is None else frame.pts * self._tick - self.position
            if abs(lag) > TOLERANCE:
                self.needed_repair = True
                if self._is_timed and lag < 0:
                    continue
                if self._is_timed:
                    yield from self._silence(lag)
            yield from self._add(frame)

    def finish(self) -> Iterator[Samples]:
        yield from self.feed(None)
        if not self.position:
            raise MediaError("None of the sound can be decoded: the file is damaged, encrypted or empty.")
        yield from self._drain()

    def _add(self, frame: av.AudioFrame) -> Iterator[Samples]:
        if self._batch and self._batch.shape != _shape(frame):
            self.needed_repair = True
            yield from self._drain()
        self._batch = self._batch or _Batch(frame, self._rate)
        self.position += frame.samples / frame.sample_rate
        if self._batch.add(frame):
            yield from self._batch.take()

    def _silence(self, seconds: float) -> Iterator[Samples]:
        yield from self._drain()
        self.position += seconds
        count, block = round(seconds * self._rate), BLOCK_SECONDS * self._rate
        for done in range(0, count, block):
            yield np.zeros((1, min(block, count - done)), np.float32)

    def _drain(self) -> Iterator[Samples]:
        if self._batch:
            yield from self._batch.take(last=True)
        self._batch = None


class _Batch:
    """Frames of one shape. Resampling seconds at a time is several times quicker than frame by frame."""

    def __init__(self, first: av.AudioFrame, rate: int) -> None:
        self.shape = _shape(first)
        self._full = BLOCK_SECONDS * first.sample_rate
        self._queue = av.AudioFifo()
        layout = "mono" if first.layout.nb_channels == 1 else "stereo"
        self._resampler = av.AudioResampler("fltp", layout, rate, options=MIXING, threads=1)

    def add(self, frame: av.AudioFrame) -> bool:
        frame.pts = None
        self._queue.write(frame)
        return self._queue.samples >= self._full

    def take(self, last: bool = False) -> Iterator[Samples]:
        queued = self._queue.read()
        frames = self._resampler.resample(queued) if queued else []
        for frame in frames + (self._resampler.resample(None) if last else []):
            # A damaged packet can decode to any number.
            yield np.nan_to_num(frame.to_ndarray()).clip(-1, 1).astype(np.float32, copy=False)


def _shape(frame: av.AudioFrame) -> tuple[int, str, str]:
    return frame.sample_rate, frame.format.name, frame.layout.name
