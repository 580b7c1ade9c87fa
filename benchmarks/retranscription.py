"""How much faster a second pass from cached frames is than the first transcription.

python -m benchmarks.retranscription BULLETIN --date 2021-04-20 --language en --articles NEWS...
"""

import argparse
import datetime as dt
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.bulletins import write_bulletin
from benchmarks.installation import Installation

REPEATS = 3


def timed(site: Installation, *arguments: object) -> tuple[float, float]:
    """The seconds that the command took, and of those its transcription job."""
    start = time.monotonic()
    site.run(*arguments, "--wait")
    seconds = time.monotonic() - start
    [times] = site.rows(
        "SELECT started_at, finished_at FROM archive_job WHERE kind = 'transcribe' ORDER BY id"
    )[-1:]
    started, finished = map(dt.datetime.fromisoformat, times)
    return seconds, (finished - started).total_seconds()


def report(label: str, first: float, again: list[float]) -> None:
    median = statistics.median(again)
    print(f"{label}: first {first:.1f} s, again {median:.2f} s, {first / median:.1f} times faster")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bulletin", type=Path)
    parser.add_argument("--date", required=True)
    parser.add_argument("--language", required=True)
    parser.add_argument("--articles", nargs="+", type=Path, required=True)
    parser.add_argument("--work", type=Path, help="keeps the imported news and its models for the next run")
    options = parser.parse_args()
    described = ["--date", options.date, "--language", options.language]
    with tempfile.TemporaryDirectory() as scratch, Installation(options.work or Path(scratch)) as site:
        site.run("import_articles", *options.articles)
        site.serve()
        site.await_health()
        warming = write_bulletin(Path(scratch, "warming.wav"), int(time.time()) % 10_000)
        site.run("import_media", warming, *described, "--wait")  # loads the model, builds the lexicon
        pk = site.run("import_media", options.bulletin, *described, "--wait").strip()
        # Timed apart from the import, whose playback copy would count for the first transcription.
        first_command, first_job = timed(site, "retranscribe", pk, "--everything")
        commands, jobs = zip(*(timed(site, "retranscribe", pk) for _ in range(REPEATS)), strict=True)
        report("In a warm worker", first_job, [*jobs])
        report("By command, with the server", first_command, [*commands])
        site.server.terminate()
        site.server.wait()
        first_command, _ = timed(site, "retranscribe", pk, "--everything")
        report(
            "By command, alone", first_command, [timed(site, "retranscribe", pk)[0] for _ in range(REPEATS)]
        )


if __name__ == "__main__":
    main()
