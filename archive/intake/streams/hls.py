"""Following an HLS playlist."""

import contextlib
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import m3u8

from archive.intake.streams.spool import PICTURE, SOUND, Spool, StreamError
from retrieval import http
from retrieval.languages import UnknownLanguage, get_language

MAX_PLAYLIST_BYTES = 10 * 2**20
MAX_SEGMENT_BYTES = 200 * 2**20
MAX_HEIGHT = 720
SEGMENT_ATTEMPTS = 3


def parse(body: bytes, url: str) -> m3u8.M3U8:
    try:
        return m3u8.loads(body.decode("utf-8-sig", errors="replace"), uri=url)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise http.FetchError("The stream's playlist is malformed.") from error


def renditions(playlist: m3u8.M3U8, url: str, language: str) -> dict[str, str]:
    """The addresses to follow: the best variant up to 720 lines, and its sound where that comes apart."""
    if not playlist.playlists:
        return {SOUND: url}
    by_bandwidth = sorted(playlist.playlists, key=lambda variant: variant.stream_info.bandwidth or 0)
    modest = [
        variant for variant in by_bandwidth if (variant.stream_info.resolution or (0, 0))[1] <= MAX_HEIGHT
    ]
    variant = modest[-1] if modest else by_bandwidth[0]
    tracks = [media for media in variant.media if media.type == "AUDIO"]
    track = max(tracks, key=lambda media: _merit(media, language), default=None)
    if track and track.uri and track.absolute_uri != variant.absolute_uri:
        return {SOUND: track.absolute_uri, PICTURE: variant.absolute_uri}
    return {SOUND: variant.absolute_uri}


def _merit(track: m3u8.Media, language: str) -> tuple[bool, ...]:
    speaks = False
    with contextlib.suppress(UnknownLanguage):
        speaks = get_language(track.language or "").group == get_language(language).group
    return speaks, "describes-video" not in (track.characteristics or ""), track.default == "YES"


class Follower:
    """Saves the new segments of one rendition. It outlives connections, so a short outage loses nothing."""

    def __init__(self, spool: Spool, kind: str, since: float, tick: Callable[[], None]) -> None:
        self.has_ended = False
        self.pause = 1.0
        self._spool, self._kind, self._tick = spool, kind, tick
        self._since = max(since, spool.written_until(kind))
        self._next: int | None = None  # the sequence number that continues the piece
        self._piece: Path | None = None
        self._header: str | None = None
        self._failures = 0

    def catch_up(self, url: str) -> None:
        page = http.fetch(url, max_bytes=MAX_PLAYLIST_BYTES)
        playlist = parse(page.body, page.url)
        if any(key and key.method != "NONE" for key in playlist.keys):
            raise StreamError("The stream is encrypted, and cannot be recorded.")
        if segments := [segment for segment in playlist.segments if segment.uri]:
            self._save_new(segments, playlist.media_sequence or 0, playlist.is_endlist)
        self.has_ended = playlist.is_endlist
        self.pause = min(max((playlist.target_duration or 0) / 2, 0.1), 5)

    def _save_new(self, segments: list[m3u8.Segment], first: int, is_complete: bool) -> None:
        lengths = [segment.duration or 0 for segment in segments]
        starts = list(accumulate(lengths, initial=time.time() - sum(lengths)))  # the last one ends now
        if self._next is None or self._next > first + 2 * len(segments):  # or the encoder began counting anew
            self._next = first + (0 if is_complete else sum(end <= self._since for end in starts[1:]))
            self._piece, self._since = None, starts[self._next - first]
        elif self._next < first:
            self._next, self._piece, self._since = first, None, starts[0]
        else:  # the segments' lengths are more exact than the moment at which the playlist came
            starts = list(accumulate(lengths, initial=self._since - sum(lengths[: self._next - first])))
        ranges = _byte_ranges(segments)
        for at in range(self._next - first, len(segments)):
            self._save(segments[at], ranges[at], starts[at])
            self._next, self._since = first + at + 1, starts[at + 1]
            self._tick()

    def _save(self, segment: m3u8.Segment, byte_range: range | None, start: float) -> None:
        try:
            body = _fetch(segment.absolute_uri, byte_range)
            self._spool.append(self._piece_for(segment, start), [body])
        except http.FetchError:
            self._failures += 1
            if self._failures < SEGMENT_ATTEMPTS:
                raise
            self._piece = None
        self._failures = 0

    def _piece_for(self, segment: m3u8.Segment, start: float) -> Path:
        """Fragmented MP4 needs its header first, and a new piece when that changes."""
        section = segment.init_section
        header = section and urlsplit(section.absolute_uri).path
        if self._piece is None or header != self._header:
            opening = [_fetch(section.absolute_uri, _byte_range(section.byterange, 0))] if section else []
            suffix = ".mp4" if section else PurePosixPath(urlsplit(segment.uri).path).suffix
            self._piece = self._spool.begin(self._kind, suffix, start, follows=self._piece is not None)
            self._header = header
            self._spool.append(self._piece, opening)
        return self._piece


def _byte_ranges(segments: list[m3u8.Segment]) -> list[range | None]:
    ranges: list[range | None] = []
    for segment in segments:
        ranges.append(_byte_range(segment.byterange, ranges[-1].stop if ranges and ranges[-1] else 0))
    return ranges


def _byte_range(text: str | None, after: int) -> range | None:
    length, _, offset = (text or "").strip('"').partition("@")
    start = int(offset) if offset.isdecimal() else after
    return range(start, start + int(length)) if length.isdecimal() else None


def _fetch(url: str, part: range | None) -> bytes:
    headers = {"Range": f"bytes={part.start}-{part.stop - 1}"} if part else None
    page = http.fetch(url, max_bytes=MAX_SEGMENT_BYTES, seconds=60, headers=headers)
    return page.body[part.start : part.stop] if part and page.status == 200 else page.body
