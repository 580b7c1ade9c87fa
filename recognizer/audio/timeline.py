"""The player's timeline: it starts at zero, keeps dropouts, and closes up where a recorder's clock jumped."""

import math
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Self

import av
from av.container import InputContainer
from av.packet import Packet
from av.stream import Stream

from recognizer.audio.opening import UNTIMED_FORMATS, MediaError, open_media
from recognizer.audio.tracks import choose_track, main_video

MAX_HOURS = 25  # a whole day, on the day that the clocks go back
LONGEST_DROPOUT = 60.0  # seconds; when every stream skips more, the clock jumped
LONGEST_OVERLAP = 0.5
INTERLEAVING = 10.0  # how far apart the streams of one file may run
READ_ERRORS_IN_A_ROW = 1000
TRUE_GAPS_TAG = "AIRDATE_TRUE_GAPS"  # marks our own recordings, in which a dropout of any length is real


class Clock:
    """Maps the timestamps of interleaved streams to the timeline. A jump moves all streams alike."""

    def __init__(self, origin: float, longest_dropout: float = LONGEST_DROPOUT) -> None:
        self.origin = origin
        self.end = 0.0
        self.has_jumped = False
        self._longest_dropout = longest_dropout
        self.latest_shift = -origin
        self._shifts: dict[int, float] = {}
        self._ends: dict[int, float] = {}

    def shift(self, stream: int, stamp: float, length: float) -> float:
        """What to add to this packet's timestamps."""
        shift = self._shifts.get(stream, self.latest_shift)
        own_end = self._ends.get(stream, -INTERLEAVING)
        if not own_end - LONGEST_OVERLAP <= stamp + shift <= self.end + self._longest_dropout:
            self.has_jumped = True
            if shift == self.latest_shift or abs(stamp + self.latest_shift - self.end) > INTERLEAVING:
                self.latest_shift = self.end - stamp  # this stream is the first to meet the jump
            shift = max(self.latest_shift, own_end - stamp)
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
        self.video = main_video(self.container, self.audio)
        self.format = self.container.format.name.split(",")[0]
        self.is_timed = self.video is not None or self.format not in UNTIMED_FORMATS
        self.clock = clock_for(self.container)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.container.close()

    def packets(self) -> Iterator[Packet]:
        return restamped(self.container, [self.audio, *filter(None, [self.video])], self.clock)


def clock_for(container: InputContainer) -> Clock:
    """Subtitle and data streams keep clocks of their own, so the container's start will not do."""
    streams = [*container.streams.audio, *filter(None, [main_video(container)])]
    starts = [float(s.start_time * s.time_base) for s in streams if s.start_time is not None and s.time_base]
    return Clock(
        min(starts, default=0.0), math.inf if TRUE_GAPS_TAG in container.metadata else LONGEST_DROPOUT
    )


def restamped(container: InputContainer, streams: Sequence[Stream], clock: Clock) -> Iterator[Packet]:
    """The streams' packets, with their times on the timeline."""
    ticks = {stream.index: float(stream.time_base or 1) for stream in streams}
    is_broadcast = container.format.name in {"mpeg", "mpegts"}
    for packet in _demux(container, streams):
        dts, pts, tick = packet.dts, packet.pts, ticks[packet.stream_index]
        if dts is not None:
            if is_broadcast and pts is not None and abs(pts - dts) * tick > INTERLEAVING:
                pts, packet.is_corrupt = dts, True  # one flipped bit would freeze the picture for hours
            shift = round(clock.shift(packet.stream_index, dts * tick, (packet.duration or 0) * tick) / tick)
            packet.dts, packet.pts = dts + shift, None if pts is None else pts + shift
            refuse_if_too_long(clock.end)
        elif pts is not None:
            packet.pts = pts + round(clock.latest_shift / tick)
        if packet.size:
            yield packet


def refuse_if_too_long(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise MediaError(f"The recording is longer than {MAX_HOURS} hours. Split it.")


def _demux(container: InputContainer, streams: Sequence[Stream]) -> Iterator[Packet]:
    errors = 0
    while errors < READ_ERRORS_IN_A_ROW:
        try:
            # PyAV ends with empty packets, and fails after them if a stream began in mid-file.
            for packet in takewhile(lambda p: p.size or p.dts is not None, container.demux(*streams)):
                errors = 0
                yield packet
            return
        except av.FFmpegError:  # the demuxer finds its feet again after a damaged stretch
            errors += 1
