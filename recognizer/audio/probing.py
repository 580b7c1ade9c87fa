"""What a recording holds."""

from dataclasses import dataclass
from pathlib import Path

from recognizer.audio.opening import MediaError, unreadable
from recognizer.audio.sound import Sound
from recognizer.audio.timeline import Recording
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
        sound, pictures = Sound(recording, 8000), 0
        for packet in recording.packets():
            if packet.stream_index != recording.audio.index:
                pictures += 1
            elif not sound.position or recording.format in MISTIMED_FORMATS:
                list(sound.feed(packet))
        if not recording.clock.end:
            raise unreadable(Path(path))
        list(sound.finish())
        _refuse_if_cut_short(recording)
        tags = recording.audio.metadata | recording.container.metadata
        return MediaInfo(
            duration=round(
                sound.position if recording.format in MISTIMED_FORMATS else recording.clock.end, 3
            ),
            has_video=pictures > 0,
            track=recording.track,
            track_languages=[track_language(stream) for stream in recording.container.streams.audio],
            tags={name.lower(): value for name, value in tags.items()},
        )


def _refuse_if_cut_short(recording: Recording) -> None:
    """An MP4 file's index is exact, so it shows an unfinished download. Live fragments have no count."""
    audio, found = recording.audio, recording.clock.end
    if recording.format == "mov" and audio.frames and not recording.clock.has_jumped:
        promised = float((audio.duration or 0) * (audio.time_base or 0))
        if found < promised - MISSING_SECONDS:
            raise MediaError(f"The file is cut short: it ends after {found:.0f} of {promised:.0f} seconds.")
