"""What a recording holds."""

from dataclasses import dataclass
from pathlib import Path

import av

from recognizer.audio.opening import MediaError, unreadable
from recognizer.audio.sound import Sound
from recognizer.audio.timeline import Recording, refuse_if_too_long
from recognizer.audio.tracks import track_language

MISSING_SECONDS = 2
MISTIMED_FORMATS = {"aac", "loas"}  # FFmpeg times all their packets by the first one's sample rate


@dataclass(frozen=True)
class MediaInfo:
    duration: float
    has_video: bool
    track: int  # the chosen audio track, from 1
    track_languages: list[str | None]
    tags: dict[str, str]  # with names in lower case

    @property
    def language(self) -> str | None:
        return self.track_languages[self.track - 1]


def probe(path: Path | str, language: str | None = None, track: int | None = None) -> MediaInfo:
    """Walks through the packets, as headers often lie about the duration. Raises MediaError if unfit."""
    with Recording(Path(path), language, track) as recording:
        promised = _promised_seconds(recording)
        refuse_if_too_long(promised)
        duration, has_video = _walk(recording, Path(path))
        if duration < promised - MISSING_SECONDS and not recording.clock.has_jumped:
            raise MediaError(
                f"The file is cut short: it ends after {duration:.0f} of {promised:.0f} seconds."
            )
        # Ogg keeps a recording's tags on the stream. Elsewhere a stream's title is a label such as "Stereo".
        tags = (recording.audio.metadata if recording.format == "ogg" else {}) | recording.container.metadata
        return MediaInfo(
            duration=round(duration, 3),
            has_video=has_video,
            track=recording.track,
            track_languages=[track_language(stream) for stream in recording.container.streams.audio],
            tags={name.lower(): value for name, value in tags.items()},
        )


def _promised_seconds(recording: Recording) -> float:
    """The length, where the file states it exactly; else zero. What is written live does not."""
    audio, container = recording.audio, recording.container
    stated = float((audio.duration or 0) * (audio.time_base or 0))
    if recording.format == "flac" or (recording.format == "mov" and audio.frames):
        return stated
    if not recording.is_timed and audio.codec.name.startswith("pcm") and audio.bit_rate:
        return min(
            stated, 8 * (container.size or 0) / audio.bit_rate
        )  # a live recorder states the most it could
    # Matroska's is that of its longest stream, subtitles included. A stream's own is only FFmpeg's guess.
    is_alone = len(container.streams) == 1 + bool(recording.video)
    if recording.format == "matroska" and is_alone and audio.duration is None:
        return (container.duration or 0) / av.time_base - recording.clock.origin
    return 0


def _walk(recording: Recording, path: Path) -> tuple[float, bool]:
    """The duration, and whether there is a picture."""
    sound, has_video, last = Sound(recording, 8000), False, None
    is_mistimed, index = recording.format in MISTIMED_FORMATS, recording.audio.index
    for packet in recording.packets():
        if packet.stream_index != index:
            has_video = True
            continue
        last = packet
        if is_mistimed or not sound.position:
            list(sound.feed(packet))
    if not recording.clock.end:
        raise unreadable(path)
    list(sound.finish())
    if last and recording.audio.codec.name == "aac" and not any(bytes(last)):
        raise MediaError("The file is cut short: its end is blank, as after an unfinished download.")
    return sound.position if is_mistimed else recording.clock.end, has_video
