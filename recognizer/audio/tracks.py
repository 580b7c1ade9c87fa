"""Which of a file's streams carry the programme."""

import contextlib
from pathlib import Path

import av
import numpy as np
from av.audio.stream import AudioStream
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from recognizer.audio.opening import MediaError, open_media, unreadable
from retrieval.languages import UnknownLanguage, get_language

SIDE_SERVICES = (
    Disposition.visual_impaired
    | Disposition.descriptions
    | Disposition.comment
    | Disposition.clean_effects
    | Disposition.dependent
)
DESCRIPTION_TAGS = {"qad", "nar"}  # what European channels give audio description in place of a language
STILLS = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image
SILENCE = 1e-3
LISTEN_SECONDS = 120


def choose_track(path: Path, container: InputContainer, language: str | None, track: int | None) -> int:
    """The number, from 1, of the audio track to transcribe and play."""
    streams = container.streams.audio
    if not streams:
        raise MediaError("The file has no audio track.") if container.streams.video else unreadable(path)
    if track is None:
        ranked = sorted(range(len(streams)), key=lambda index: _merit(streams[index], language), reverse=True)
        audible = (index for index in ranked if len(ranked) == 1 or _is_audible(path, index))
        track = next(audible, ranked[0]) + 1
    if not 1 <= track <= len(streams):
        raise MediaError(f"There is no audio track {track}: the file has {len(streams)}.")
    if streams[track - 1].codec_context is None:
        raise MediaError("The sound is encrypted, or in a codec that cannot be decoded.")
    return track


def track_language(stream: AudioStream) -> str | None:
    with contextlib.suppress(UnknownLanguage):
        return get_language((stream.language or "").split(",")[0]).code
    return None


def main_video(container: InputContainer, audio: AudioStream | None = None) -> VideoStream | None:
    moving = [
        stream
        for stream in container.streams.video
        if stream.codec_context and stream.width and not stream.disposition & STILLS
    ]
    if (
        audio and container.format.name == "mpegts"
    ):  # a multiplex lists each channel's picture, then its sound
        moving = [stream for stream in moving if stream.index < audio.index][-1:] or moving
    return max(moving, key=lambda stream: stream.width * stream.height, default=None)


def _merit(stream: AudioStream, language: str | None) -> tuple[bool, ...]:
    tagged = track_language(stream)
    return (
        stream.codec_context is not None,
        bool(language and tagged and get_language(tagged).group == get_language(language).group),
        not (stream.disposition & SIDE_SERVICES or stream.language in DESCRIPTION_TAGS),
        not (language and tagged),  # an untagged track may be the wanted one; one tagged otherwise is not
        bool(stream.disposition & Disposition.default),
    )


def _is_audible(path: Path, index: int) -> bool:
    """Studio files and broadcast streams carry spare tracks with nothing on them."""
    with open_media(path) as container:
        stream, heard = container.streams.audio[index], 0.0
        if stream.codec_context is None:
            return False
        to_float = av.AudioResampler("flt")
        for packet in container.demux(stream):
            with contextlib.suppress(av.FFmpegError, ValueError):
                for frame in packet.decode():
                    heard += frame.samples / frame.sample_rate
                    if any(np.abs(part.to_ndarray()).max() > SILENCE for part in to_float.resample(frame)):
                        return True
            if heard > LISTEN_SECONDS:
                break
    return False
