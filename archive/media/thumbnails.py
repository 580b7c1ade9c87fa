"""A poster, and stills for each story and each minute."""

import contextlib
from pathlib import Path

import av
from av.container import InputContainer

from archive.media.files import replacing
from archive.media.pictures import CLOCK, Straightener, shown_size
from archive.media.stills import poster_path, still_path
from archive.models import Broadcast
from recognizer.audio.opening import open_media
from retrieval.progress import Progress, unwatched

POSTER_SIDE, STILL_SIDE = 960, 320
STILL_EVERY_SECONDS = 60
SETTLING_SECONDS = 1.0  # a story opens with a cut or a fade
POSTER_SHARES = (0.1, 0.25, 0.5)  # of the duration; the fullest picture of these is taken


def make_thumbnails(broadcast: Broadcast, progress: Progress = unwatched) -> None:
    """Adds the missing ones. They are taken from the playable copy, whose job ends by calling this."""
    broadcast.refresh_from_db()
    if not (broadcast.playback and broadcast.has_video):
        return
    stories = broadcast.current.transcript.stories if broadcast.current else []
    seconds = {int(story.start) for story in stories} | {
        *range(0, int(broadcast.duration) + 1, STILL_EVERY_SECONDS)
    }
    missing = sorted(second for second in seconds if not still_path(broadcast, second).exists())
    with open_media(broadcast.folder / broadcast.playback) as video:
        if not poster_path(broadcast).exists():
            posters = (_jpeg(video, share * broadcast.duration, POSTER_SIDE) for share in POSTER_SHARES)
            _save(max(posters, key=len), poster_path(broadcast))
        for done, second in enumerate(missing):
            progress(done / len(missing))
            _save(_jpeg(video, second + SETTLING_SECONDS, STILL_SIDE), still_path(broadcast, second))


def _save(jpeg: bytes, path: Path) -> None:
    if jpeg:
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(jpeg)


def _jpeg(video: InputContainer, seconds: float, longest_side: int) -> bytes:
    frame = _frame_at(video, seconds)
    if frame is None:
        return b""
    encoder = av.CodecContext.create("mjpeg", "w")
    encoder.width, encoder.height = size = shown_size(video.streams.video[0], frame, longest_side)
    encoder.pix_fmt, encoder.time_base, encoder.options = "yuvj420p", CLOCK, {"qmin": "5", "qmax": "5"}
    straightener = Straightener(size, frame.rotation, encoder.pix_fmt)
    (straight,) = *straightener.push(frame), *straightener.push(None)
    return b"".join(map(bytes, encoder.encode(straight) + encoder.encode(None)))


def _frame_at(video: InputContainer, seconds: float) -> av.VideoFrame | None:
    """Or the last one, where the picture ends before that."""
    frame = None
    with contextlib.suppress(av.FFmpegError):
        video.seek(int(seconds * av.time_base))
        for frame in video.decode(video=0):
            if frame.time >= seconds:
                break
    return frame
