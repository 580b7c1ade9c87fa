"""The player's timeline: it starts at zero, keeps dropouts, and closes up where a recorder's clock jumped."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Self

import av
from av.packet import Packet

from recognizer.audio.opening import UNTIMED_FORMATS, MediaError, open_media
from recognizer.audio.tracks import choose_track, main_video

MAX_HOURS = 25  # a whole day, on the day that the clocks go back
LONGEST_DROPOUT = 60.0  # seconds; when every stream skips more, the clock jumped
LONGEST_OVERLAP = 0.5
INTERLEAVING = 10.0  # how far apart the streams of one file may run
MAX_READ_ERRORS = 1000


class Clock:
    """Maps the timestamps of interleaved streams to the timeline. A jump moves all streams alike."""

    def __init__(self, origin: float) -> None:
        self.end = 0.0
        self.has_jumped = False
        self._shift = -origin
        self._shifts: dict[int, float] = {}
        self._ends: dict[int, float] = {}

    def shift(self, stream: int, stamp: float, length: float) -> float:
        """What to add to this packet's timestamps."""
        shift = self._shifts.get(stream, self._shift)
        own_end = self._ends.get(stream, -INTERLEAVING)
        if not own_end - LONGEST_OVERLAP <= stamp + shift <= self.end + LONGEST_DROPOUT:
            self.has_jumped = True
            if shift == self._shift or abs(stamp + self._shift - self.end) > INTERLEAVING:
                self._shift = self.end - stamp  # this stream is the first to meet the jump
            shift = max(self._shift, own_end - stamp)
        self._shifts[stream] = shift
        self._ends[stream] = stamp + shift + length
        self.end = max(self.end, self._ends[stream])
        return shift


class Recording:
    """An open file, with the audio track and the picture that count."""

    def __init__(self, path: Path, language: str | None = None, track: int | None = None) -> None:
        self.container = open_media(path)
        self.track = choose_track(path, self.container, language, track)
        self.audio = self.container.streams.audio[self.track - 1]
        self.video = main_video(self.container)
        self.format = self.container.format.name.split(",")[0]
        self.is_timed = self.video is not None or self.format not in UNTIMED_FORMATS
        self.origin = self._origin()
        self.clock = Clock(self.origin)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.container.close()

    def packets(self) -> Iterator[Packet]:
        """Audio and video packets, restamped onto the timeline."""
        ticks = {s.index: float(s.time_base or 1) for s in (self.audio, self.video) if s is not None}
        for packet in self._demux():
            dts, pts, index = packet.dts, packet.pts, packet.stream_index
            if dts is not None:
                tick = ticks[index]
                shift = round(self.clock.shift(index, dts * tick, (packet.duration or 0) * tick) / tick)
                packet.dts, packet.pts = dts + shift, None if pts is None else pts + shift
                if self.clock.end > MAX_HOURS * 3600:
                    raise MediaError(f"The recording is longer than {MAX_HOURS} hours. Split it.")
            elif pts is not None:
                packet.pts = pts - round(self.origin / ticks[index])
            if packet.size:
                yield packet

    def _demux(self) -> Iterator[Packet]:
        streams = [stream for stream in (self.audio, self.video) if stream is not None]
        for _ in range(MAX_READ_ERRORS):
            try:
                # PyAV ends with empty packets, and fails after them if a stream began in mid-file.
                yield from takewhile(lambda p: p.size or p.dts is not None, self.container.demux(streams))
                return
            except av.FFmpegError:  # the demuxer finds its feet again after a damaged stretch
                continue

    def _origin(self) -> float:
        """Subtitle and data streams keep clocks of their own, so the container's start will not do."""
        streams = [*self.container.streams.audio, *filter(None, [self.video])]
        starts = [
            float(s.start_time * s.time_base) for s in streams if s.start_time is not None and s.time_base
        ]
        return min(starts, default=0.0)
