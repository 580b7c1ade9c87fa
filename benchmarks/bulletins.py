"""Recordings of any length and number from the demo's synthetic speech, and a podcast that serves them."""

import contextlib
import datetime as dt
import email.utils
import functools
import http.server
import threading
import wave
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from recognizer.audio import SAMPLE_RATE, read_audio

DEMO = Path(__file__).parents[1] / "archive" / "demo" / "bulletin.mp4"
OPENING_SECONDS = 5  # "This is a demonstration, with a synthetic voice and fictional news."
OPENING_WORD = "demonstration"  # said there, and nowhere else


@functools.cache
def speech() -> np.ndarray:
    return (np.concatenate(list(read_audio(DEMO))).clip(-1, 1) * 32767).astype("<i2")


def write_bulletin(path: Path, number: int, repeats: int = 0) -> Path:
    """The demo so many times over, or just its opening. Each number gives another checksum."""
    samples = np.tile(speech(), repeats) if repeats else speech()[: OPENING_SECONDS * SAMPLE_RATE]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes() + bytes(2 * number))
    return path


class Podcast:
    """A feed that gains an episode and an article at a time."""

    def __init__(self, folder: Path, url: str) -> None:
        self.folder, self.url, self.items, self.count = folder, url, "", 0
        self.publish()

    def publish(self) -> None:
        number = self.count = self.count + 1
        write_bulletin(self.folder / f"{number}.wav", number)
        date = f"<pubDate>{email.utils.format_datetime(dt.datetime.now(dt.UTC))}</pubDate>"
        self.items += (
            f"<item><guid>episode-{number}</guid><title>Episode {number}</title>{date}"
            f'<enclosure url="{self.url}/{number}.wav" type="audio/wav"/></item>'
            f"<item><guid>article-{number}</guid><title>Orchard report {number}</title>{date}"
            f"<description>Growers picked {number} tons of quinces.</description></item>"
        )
        draft = self.folder / "draft"
        draft.write_text(f'<rss version="2.0"><channel><title>Podcast</title>{self.items}</channel></rss>')
        draft.replace(self.folder / "feed.xml")


class Handler(http.server.SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # its client gets killed
            super().handle()

    def do_GET(self) -> None:
        del self.headers["If-Modified-Since"]  # the feed may change twice in a second
        super().do_GET()

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def podcast(folder: Path) -> Iterator[Podcast]:
    folder.mkdir(parents=True, exist_ok=True)
    handler = functools.partial(Handler, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Podcast(folder, f"http://127.0.0.1:{server.server_port}")
        finally:
            server.shutdown()
