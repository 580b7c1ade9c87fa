"""How much faster two one-core workers transcribe than one, with PostgreSQL and Redis.

python -m benchmarks.scaling
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks import services
from benchmarks.bulletins import write_bulletin
from benchmarks.installation import Installation, until


def finish(site: Installation) -> None:
    live = "archive_job WHERE broadcast_id > 0 AND state IN ('waiting', 'running')"
    until(lambda: not site.count(live), "the jobs end", seconds=3600, pause=1)


def rate(site: Installation, ids: list[str]) -> float:
    """Seconds of audio a second, from the first job's start to the last one's end."""
    [(newest, audio)] = site.rows(
        "SELECT (SELECT max(id) FROM archive_job), sum(duration) FROM archive_broadcast"
    )
    site.run("retranscribe", "--everything", *ids)
    finish(site)
    jobs = f"archive_job WHERE kind = 'transcribe' AND state = 'done' AND id > {newest}"
    assert site.count(jobs) == len(ids)
    [(elapsed,)] = site.rows(f"SELECT max(finished_at) - min(started_at) FROM {jobs}")
    return float(audio / elapsed.total_seconds())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bulletins", type=int, default=6, help="copies of the 72-second demo")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        services.postgres() as new_database,
        services.redis() as redis,
        Installation(Path(folder), DATABASE_URL=new_database(), REDIS_URL=redis) as site,
    ):
        site.serve("--workers", 0)
        workers = [site.start("worker", core=core) for core in sorted(os.sched_getaffinity(0))[:2]]
        files = [write_bulletin(Path(folder, f"{n}.wav"), n, repeats=1) for n in range(options.bulletins)]
        ids = site.run("import_media", *files, "--date", "2024-07-01", "--language", "en").split()
        finish(site)  # warms both workers
        two = rate(site, ids)
        workers[1].terminate()
        workers[1].wait()
        one = rate(site, ids)
    print(f"One worker: {one:.1f} times real time. Two: {two:.1f}. Ratio: {two / one:.2f}.")


if __name__ == "__main__":
    main()
