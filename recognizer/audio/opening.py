"""Opening a file as a recording, or saying why it is none."""

import re
from pathlib import Path

import av
from av.container import InputContainer

from retrieval.errors import AirdateError

# Bare runs of sound, whose timestamps are only FFmpeg's guesses. Ogg's restart with each chained part.
UNTIMED_FORMATS = frozenset(
    "aac ac3 aiff amr ape au caf dss dts eac3 flac loas mp3 ogg w64 wav wv".split()  # noqa: SIM905
)
TIMED_FORMATS = frozenset(
    "asf avi dv flv gxf live_flv lxf matroska mov mpeg mpegts mxf nut nuv rm wtv".split()  # noqa: SIM905
)
OPTIONS = {
    # Playlists are left out: FFmpeg would open the files and addresses that they name.
    "format_whitelist": ",".join(UNTIMED_FORMATS | TIMED_FORMATS),
    "protocol_whitelist": "file",
    "probesize": "50M",
    "analyzeduration": "30M",  # microseconds; a track may start long after the others
    "merge_pmt_versions": "1",  # a channel may renumber its streams between programmes
}
MISTAKES = [
    (rb"\Z", "The file is empty."),
    (
        rb"\W*(#EXTM3U|ffconcat|playlist\]|reference\]|asx|(https?|rtsp|mms)://)|.*<(MPD|smil|playlist)\b",
        "This is a playlist that points to other files, not a recording.",
    ),
    (
        rb".*<(!doctype html|html|head|body|title)\b",
        "This is a web page, perhaps a sign-in page, not a recording.",
    ),
    (rb"....(ftyp|mdat|moov)", "The file is cut short or damaged: its MP4 index is missing. Copy it again."),
    (rb"PK\x03\x04|\x1f\x8b|Rar!|7z\xbc", "This is a compressed folder, not a recording. Unpack it first."),
    (rb"[^\x00-\x08]+\Z", "This is a text file, not a recording."),
    (rb"", "This is no audio or video in a known format, or its start is damaged."),
]


class MediaError(AirdateError):
    pass


def open_media(path: Path) -> InputContainer:
    if not path.is_file():
        raise MediaError("This is a folder, not a recording." if path.is_dir() else "There is no such file.")
    try:
        return av.open(f"file:{path}", "r", container_options=OPTIONS, metadata_errors="replace")
    except av.FFmpegError:
        raise unreadable(path) from None


def unreadable(path: Path) -> MediaError:
    with path.open("rb") as file:
        head = file.read(2048)
    return MediaError(next(cause for start, cause in MISTAKES if re.match(start, head, re.I | re.S)))
