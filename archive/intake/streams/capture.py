"""Saving whatever an address plays until a given time, and connecting again when it breaks off."""

import mimetypes
import re
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from archive.intake.staging import MAX_BYTES
from archive.intake.streams import hls
from archive.intake.streams.spool import SOUND, Spool
from retrieval import http

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 10
SILENCE_SECONDS = 10
SNIFFED_BYTES = 64
MAX_REFERRALS = 3
PLAYLIST = re.compile(rb"\W*(EXTM3U|playlist\]|https?://)", re.IGNORECASE)
LISTED_ADDRESS = re.compile(rb"^\W*?(?:File\d+ *= *)?(https?://\S+)", re.IGNORECASE | re.MULTILINE)


class Capture:
    """`tick` is called all along, and may raise to stop. Times are Unix times."""

    def __init__(
        self, spool: Spool, language: str, since: float, until: float, tick: Callable[[], None]
    ) -> None:
        self.problem = ""  # the last one met
        self._spool, self._language, self._tick = spool, language, tick
        self._since, self._until = since, until
        self._followers: dict[str, hls.Follower] = {}
        self._pause = FIRST_PAUSE

    def run(self, url: str) -> None:
        """Starts from `url` each time, as the addresses that it leads to may expire."""
        while self._left() > 0:
            self._tick()
            try:
                if self._connect(url, MAX_REFERRALS):
                    return
            except http.FetchError as error:
                self.problem = str(error) if self._left() > 0 else self.problem or str(error)
            time.sleep(max(min(self._pause, self._left()), 0))
            self._pause = min(2 * self._pause, LONGEST_PAUSE)

    def _left(self) -> float:
        return self._until - time.time()

    def _connect(self, url: str, referrals: int) -> bool:
        """True if the source has no more to give."""
        seconds = max(self._left(), 0.1)
        with http.stream(url, max_bytes=MAX_BYTES, seconds=seconds, silence=SILENCE_SECONDS) as reply:
            head = _first_bytes(reply.blocks, SNIFFED_BYTES)
            if not PLAYLIST.match(head):
                return self._save(reply, head)
            body = head + _first_bytes(reply.blocks, hls.MAX_PLAYLIST_BYTES)
        if b"#EXT-X-" in body:
            return self._follow(hls.renditions(hls.parse(body, reply.url), reply.url, self._language))
        if not (referrals and (listed := LISTED_ADDRESS.search(body))):
            raise http.FetchError("The playlist names no stream.")
        return self._connect(listed[1].decode(errors="replace"), referrals - 1)

    def _save(self, reply: http.Reply, head: bytes) -> bool:
        kind = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        if not head or "html" in kind or "xml" in kind:
            raise http.FetchError("The address gives a web page or nothing, not an HLS or Icecast stream.")
        piece = self._spool.begin(SOUND, mimetypes.guess_extension(kind) or "")
        self._spool.append(piece, self._ticking(chain([head], reply.blocks)))
        return "Content-Length" in reply.headers  # a file, which would only come again

    def _ticking(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        began = time.time()
        for block in blocks:
            yield block
            self._tick()
            self._pause = FIRST_PAUSE if time.time() - began > self._pause else self._pause

    def _follow(self, addresses: dict[str, str]) -> bool:
        for kind in addresses.keys() - self._followers.keys():
            self._followers[kind] = hls.Follower(self._spool, kind, self._since, self._tick)
        followers = {url: self._followers[kind] for kind, url in addresses.items()}
        while True:
            is_last_round = self._left() <= 0
            for url, follower in followers.items():
                follower.catch_up(url)
            if is_last_round or all(follower.has_ended for follower in followers.values()):
                return True
            self._tick()
            self._pause = FIRST_PAUSE
            time.sleep(max(min(self._left(), *(follower.pause for follower in followers.values())), 0))


def _first_bytes(blocks: Iterator[bytes], count: int) -> bytes:
    taken = bytearray()
    while len(taken) < count and (block := next(blocks, b"")):
        taken += block
    return bytes(taken)
