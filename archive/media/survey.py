"""Which streams of a recording browsers can play as they are, with the transcript's times."""

from dataclasses import dataclass

import av
from av.packet import Packet
from av.video.stream import VideoStream

from recognizer.audio.reading import is_opposed
from recognizer.audio.sound import TOLERANCE, Sound
from recognizer.audio.timeline import Recording
from retrieval.progress import Progress

AUDIO_CODECS = {"aac", "mp3"}
AUDIO_PROFILES = {None, "LC", "HE-AAC", "HE-AACv2"}
VIDEO_CODECS = {"h264", "vp9", "av1"}
PIXEL_FORMATS = {"yuv420p", "yuvj420p"}
PROGRESSIVE = {0, 1}  # FFmpeg's field orders: not stated, and progressive


@dataclass(frozen=True)
class Plan:
    copy_audio: bool
    copy_video: bool
    plays_as_is: bool = False


def survey(recording: Recording, duration: float, progress: Progress) -> Plan:
    """Reads the whole file, because a browser stops at the first damaged packet."""
    sound, pictures = Sound(recording, 8000), _PictureCheck(recording.video)
    copy_audio = _is_web_audio(recording)
    opposed: list[bool] = []
    for packet in recording.packets():
        if packet.stream_index != recording.audio.index:
            pictures.check(packet)
        elif copy_audio:
            opposed += map(is_opposed, sound.feed(packet))
            copy_audio = not (sound.needed_repair or packet.is_corrupt or packet.dts is None)
        if not (copy_audio or pictures.are_fit):
            break
        progress(recording.clock.end / duration)
    steady = not recording.clock.has_jumped
    copy_audio = copy_audio and steady and sum(opposed) <= len(opposed) / 2
    copy_video = pictures.are_fit and steady
    plays_as_is = copy_audio and (copy_video or not recording.video) and _is_plain_mp4(recording)
    return Plan(copy_audio, copy_video, plays_as_is)


def _is_web_audio(recording: Recording) -> bool:
    audio = recording.audio
    return (
        audio.codec.canonical_name in AUDIO_CODECS
        and audio.profile in AUDIO_PROFILES
        and 1 <= audio.channels <= 2
        and audio.sample_rate >= 16_000
    )


def _is_plain_mp4(recording: Recording) -> bool:
    """QuickTime and fragmented files do not play or seek everywhere, and browsers pick no track."""
    container = recording.container
    return (
        recording.format == "mov"
        and container.metadata.get("major_brand", "qt").strip() != "qt"
        and recording.audio.frames > 0
        and len(container.streams.audio) + len(container.streams.video) == 1 + bool(recording.video)
        and abs(recording.clock.origin) < TOLERANCE
    )


class _PictureCheck:
    def __init__(self, stream: VideoStream | None) -> None:
        self.are_fit = stream is not None and _is_web_video(stream)
        self._has_begun = False
        self._last_dts: int | None = None
        if stream is not None:
            stream.codec_context.skip_frame = "ALL"  # reads the headers only

    def check(self, packet: Packet) -> None:
        self._has_begun |= packet.is_keyframe  # a tuner starts in the middle of a group of pictures
        if self.are_fit and self._has_begun:
            self.are_fit = not packet.is_corrupt and self._is_in_order(packet) and _parses(packet)

    def _is_in_order(self, packet: Packet) -> bool:
        if packet.pts is None or packet.dts is None:  # Matroska leaves out the first decoding times
            return packet.pts is not None and self._last_dts is None
        last, self._last_dts = self._last_dts, packet.dts
        return packet.dts <= packet.pts and (last is None or last < packet.dts)


def _is_web_video(stream: VideoStream) -> bool:
    return (
        stream.codec.canonical_name in VIDEO_CODECS
        and stream.pix_fmt in PIXEL_FORMATS
        and stream.codec_context.field_order in PROGRESSIVE
        and stream.container.format.name not in {"avi", "asf"}  # they do not say when to show a picture
    )


def _parses(packet: Packet) -> bool:
    try:
        packet.decode()
    except av.FFmpegError:
        return False
    return True
