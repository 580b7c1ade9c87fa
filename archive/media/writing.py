"""Writing a recording as an MP4 file whose clock is the transcript's."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Protocol

import av
from av.container import OutputContainer
from av.packet import Packet
from av.stream import Stream
from av.video.stream import VideoStream

from archive.media.pictures import CLOCK, Straightener, shown_size
from archive.media.survey import Plan
from recognizer.audio.reading import is_opposed
from recognizer.audio.sound import Samples, Sound
from recognizer.audio.timeline import Recording
from retrieval.progress import Progress

LONGEST_SIDE = 1280
SAMPLE_RATE = 48_000
BITS_PER_CHANNEL = 64_000
KEYFRAME_SECONDS = 2
REORDERING_SECONDS = 0.5  # the most by which a picture is decoded before it is shown


class Track(Protocol):
    def write(self, packet: Packet) -> None: ...

    def finish(self) -> None: ...


def open_mp4(target: Path) -> OutputContainer:
    return av.open(f"file:{target}", "w", format="mp4", container_options={"movflags": "faststart"})


def write_mp4(
    recording: Recording, plan: Plan, first_frame: av.VideoFrame | None, target: Path, progress: Progress
) -> None:
    """`progress` is given seconds. Without a first frame, only the sound is written."""
    with open_mp4(target) as output:
        tracks: dict[int, Track] = {}
        if (video := recording.video) and first_frame:
            tracks[video.index] = (
                Copy(output, video) if plan.copy_video else _H264(output, video, first_frame)
            )
        audio = recording.audio
        tracks[audio.index] = Copy(output, audio) if plan.copy_audio else _Aac(output, recording)
        for packet in recording.packets():
            if track := tracks.get(packet.stream_index):
                track.write(packet)
            progress(recording.clock.end)
        for track in tracks.values():
            track.finish()


class Copy:
    """Passes packets on untouched, from the first that can be decoded on its own."""

    def __init__(self, output: OutputContainer, source: Stream) -> None:
        self._output = output
        self._stream = output.add_stream_from_template(source, opaque=True)
        self._last_time: Fraction | None = None

    def write(self, packet: Packet) -> None:
        if packet.pts is None or (self._last_time is None and not packet.is_keyframe):
            return
        if self._last_time is not None:  # muxers insist on rising times, even at a millisecond's precision
            earliest = int((self._last_time + Fraction(1, 1000)) / packet.time_base) + 1
            packet.dts = earliest if packet.dts is None or packet.dts < earliest - 1 else packet.dts
        elif packet.dts is None:
            packet.dts = packet.pts - int(REORDERING_SECONDS / packet.time_base)
        packet.pts = max(packet.pts, packet.dts)
        self._last_time = packet.dts * packet.time_base
        packet.stream = self._stream
        self._output.mux(packet)

    def finish(self) -> None:
        pass


class _Aac:
    def __init__(self, output: OutputContainer, recording: Recording) -> None:
        self._output = output
        self._sound = Sound(recording, SAMPLE_RATE)
        self._channels = 1 if recording.audio.channels == 1 else 2
        self._stream = output.add_stream(
            "aac",
            SAMPLE_RATE,
            {"aac_coder": "fast"},
            layout="mono" if self._channels == 1 else "stereo",
            bit_rate=BITS_PER_CHANNEL * self._channels,
        )
        self._written = 0

    def write(self, packet: Packet) -> None:
        self._encode(self._sound.feed(packet))

    def finish(self) -> None:
        self._encode(self._sound.finish())
        self._output.mux(self._stream.encode(None))

    def _encode(self, blocks: Iterable[Samples]) -> None:
        for block in blocks:
            if is_opposed(block):
                block[1] *= -1
            if len(block) != self._channels:
                block = block.mean(axis=0, keepdims=True).repeat(self._channels, axis=0)
            frame = av.AudioFrame.from_ndarray(block, "fltp", self._stream.layout.name)
            frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
            frame.pts = self._written
            self._written += frame.samples
            self._output.mux(self._stream.encode(frame))


class _H264:
    def __init__(self, output: OutputContainer, source: VideoStream, first: av.VideoFrame) -> None:
        size = shown_size(source, first, LONGEST_SIDE)
        rate = min(source.guessed_rate or Fraction(25), Fraction(60))
        self._output = output
        self._decoder = source.codec_context
        self._decoder.thread_type = "AUTO"
        self._ticks = float((source.time_base or 1) / CLOCK)
        self._step = round(1 / rate / CLOCK)
        self._last_pts = -self._step
        self._straightener = Straightener(size, first.rotation)
        options = {"preset": "veryfast", "crf": "23", "g": str(max(1, round(KEYFRAME_SECONDS * rate)))}
        self._stream = output.add_stream("libx264", rate, options, width=size[0], height=size[1])
        encoder = self._stream.codec_context
        encoder.time_base, encoder.thread_type = CLOCK, "AUTO"
        if not first.format.is_rgb:
            encoder.colorspace, encoder.color_primaries = first.colorspace, first.color_primaries
            encoder.color_trc = first.color_trc

    def write(self, packet: Packet | None) -> None:
        try:
            frames = self._decoder.decode(packet)
        except av.FFmpegError:  # the picture before stays up
            return
        for frame in frames:
            stamp = frame.dts if frame.pts is None else frame.pts
            pts = self._last_pts + self._step if stamp is None else round(stamp * self._ticks)
            if pts >= 0 and pts > self._last_pts:
                frame.pts, frame.time_base, self._last_pts = pts, CLOCK, pts
                self._encode(frame)

    def finish(self) -> None:
        self.write(None)
        self._encode(None)
        self._output.mux(self._stream.encode(None))

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for straight in self._straightener.push(frame):
            straight.pict_type = av.video.frame.PictureType.NONE  # the encoder chooses its own keyframes
            self._output.mux(self._stream.encode(straight))
