"""Search under load: `python -m benchmarks.viewers NEWS.jsonl.gz FOLDER`.

A copy of FOLDER, which `benchmarks.large_archive` made, is searched idle, and then while a transcription
runs and 50 viewers seek. Each viewer jumps every three seconds on average, and reads all that the server
sends, as a browser does. The server only passes video on, so the file is noise, of half an hour's size
at 2 Mbit/s. The viewers run on the same cores as the server.
"""

import argparse
import http.client
import itertools
import os
import random
import shutil
import sqlite3
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.bulletins import write_bulletin
from benchmarks.installation import Installation, until
from benchmarks.queries import draw_queries, milliseconds
from benchmarks.search import ask, seconds_of, settle

VIEWERS = 50
SECONDS_BETWEEN_SEEKS = 3
VIDEO_BYTES = 450_000_000
BULLETIN_REPEATS = 50  # an hour, which outlasts the measurement
PAUSE_SECONDS = 0.05  # between searches
TRANSCRIBING = "archive_job WHERE kind = 'transcribe' AND state = 'running' AND progress > 0"


def add_video(site: Installation) -> Path:
    """One file, as the recording of each of the first broadcasts."""
    (video := site.data / "video").write_bytes(random.Random(0).randbytes(VIDEO_BYTES // 2) * 2)
    for (checksum,) in site.rows(f"SELECT checksum FROM archive_broadcast WHERE id <= {VIEWERS}"):
        (folder := site.data / "media" / checksum[:2] / checksum).mkdir(parents=True)
        os.link(video, folder / "video.mp4")
    with closing(sqlite3.connect(site.data / "airdate.sqlite3")) as database, database:
        database.execute("UPDATE archive_broadcast SET playback = 'video.mp4' WHERE id <= ?", [VIEWERS])
    return video


def view(port: int, video: Path, end: float, pk: int) -> list[float]:
    """The time of each seek. Any wrong answer raises."""
    chance, times = random.Random(pk), []
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while (pause := chance.uniform(0, 2 * SECONDS_BETWEEN_SEEKS)) < end - time.time():
            time.sleep(pause)
            began, offset = time.perf_counter(), chance.randrange(VIDEO_BYTES)
            connection.request("GET", f"/broadcasts/{pk}/media", headers={"Range": f"bytes={offset}-"})
            reply = connection.getresponse()
            content = reply.read()
            times.append(time.perf_counter() - began)
            with video.open("rb") as file:
                assert reply.status == 206 and content == os.pread(file.fileno(), len(content), offset)
    return times


def crowd(port: int, video: Path, end: float) -> list[float]:
    with ThreadPoolExecutor(VIEWERS) as threads:
        return [*itertools.chain(*threads.map(partial(view, port, video, end), range(1, VIEWERS + 1)))]


def search_until(end: float, site: Installation, texts: list[str]) -> list[float]:
    times = []
    for text in itertools.takewhile(lambda _: time.time() < end, itertools.cycle(texts)):
        times.append(seconds_of(partial(ask, site, "/search/", text)))
        time.sleep(PAUSE_SECONDS)
    return times


def report(label: str, times: list[float]) -> tuple[float, float]:
    median, slow = milliseconds(times)
    print(f"{label:<20}{len(times):5} requests: median {median:6.1f} ms, 95th percentile {slow:6.1f} ms")
    return median, slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=20, help="of each measurement")
    options = parser.parse_args()
    texts = [text for _, text in draw_queries(options.news, each=20)]
    with tempfile.TemporaryDirectory() as copy, Installation(Path(copy), AIRDATE_PUBLIC="1") as site:
        shutil.copytree(options.folder / "data", site.data, ignore=shutil.ignore_patterns("run"))
        video = add_video(site)
        site.serve()
        settle(site)
        idle = report("Search, idle", search_until(time.time() + options.seconds, site, texts))
        bulletin = write_bulletin(Path(copy, "bulletin.wav"), 0, BULLETIN_REPEATS)
        site.run("import_media", bulletin, "--date", "2024-07-01", "--language", "en")
        until(lambda: site.count(TRANSCRIBING), "the transcription is under way")
        with ProcessPoolExecutor(1) as process:
            seeks = process.submit(crowd, site.port, video, end := time.time() + options.seconds)
            busy = report("Search, under load", search_until(end, site, texts))
            report("Seeks, all right", seeks.result())
        assert site.count(TRANSCRIBING), "the transcription ended too soon"
    print(
        f"Search is {busy[0] / idle[0]:.1f} times slower at the median, {busy[1] / idle[1]:.1f} at the 95th."
    )


if __name__ == "__main__":
    main()
