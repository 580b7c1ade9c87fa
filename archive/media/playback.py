"""The copy of a broadcast that browsers play and seek."""

import contextlib
from pathlib import Path

import av

from archive.media.files import replacing
from archive.media.survey import survey
from archive.media.thumbnails import make_thumbnails
from archive.media.writing import write_mp4
from archive.models import Broadcast
from recognizer.audio.timeline import Recording
from retrieval.progress import Progress, part, unwatched

SURVEY_SHARE, STILLS_SHARE = 0.1, 0.05
FIRST_FRAME_WITHIN_PACKETS = 3000


def make_playback(broadcast: Broadcast, progress: Progress = unwatched) -> None:
    """Uses the original where it will do, else remuxes, and re-encodes only the streams that need it."""
    broadcast.refresh_from_db()
    if not broadcast.original:
        return
    original = broadcast.folder / broadcast.original
    with Recording(original, broadcast.language, broadcast.audio_track) as recording:
        playable, picture = broadcast.folder / f"playback-{recording.track}.mp4", _first_frame(recording)
    if not playable.exists():
        making = part(progress, 0, 1 - STILLS_SHARE)
        playable = _make(original, recording.track, picture, playable, max(broadcast.duration, 1), making)
    broadcast.playback, broadcast.has_video = playable.name, picture is not None
    kept = Broadcast.objects.filter(pk=broadcast.pk).exclude(original="")
    kept.update(playback=broadcast.playback, has_video=broadcast.has_video)
    for other_track in set(broadcast.folder.glob("playback-*.mp4")) - {playable}:
        other_track.unlink()
    make_thumbnails(broadcast, part(progress, 1 - STILLS_SHARE, 1))


def _make(
    original: Path,
    track: int,
    picture: av.VideoFrame | None,
    target: Path,
    duration: float,
    progress: Progress,
) -> Path:
    with Recording(original, track=track) as recording:
        plan = survey(recording, duration, part(progress, 0, SURVEY_SHARE))
    if plan.plays_as_is:
        return original
    writing = part(progress, SURVEY_SHARE, 1)
    with Recording(original, track=track) as recording, replacing(target) as draft:
        write_mp4(recording, plan, picture, draft, lambda seconds: writing(min(seconds / duration, 1)))
    return target


def _first_frame(recording: Recording) -> av.VideoFrame | None:
    """Only a decoded frame tells the rotation, and whether the picture can be decoded at all."""
    if recording.video is None:
        return None
    decoder, index = recording.video.codec_context, recording.video.index
    packets = (packet for packet in recording.packets() if packet.stream_index == index)
    for _ in range(FIRST_FRAME_WITHIN_PACKETS):
        with contextlib.suppress(av.FFmpegError):
            for frame in decoder.decode(next(packets, None)):
                return frame
    return None
