"""Kill and damage a live server while it ingests and transcribes, then check that nothing is lost or doubled.

python -m benchmarks.faults --kills 50
"""

import argparse
import itertools
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from benchmarks.bulletins import OPENING_WORD, Podcast, podcast, write_bulletin
from benchmarks.installation import Installation, until
from benchmarks.mishaps import DAMAGE, KILLS, small_disk
from recognizer.transcript import Transcript

# The recognition worker has the most to lose, so it dies twice as often as the others.
KILL_ORDER = ["kill the recognition worker", *KILLS]
CALM_EVERY = 10  # faults, after which the long recording is given time to get further
RECORD_BYTES = 600_000  # of one segment in the frame cache, which is what a kill may tear
LONG = "archive_broadcast WHERE title = 'Long'"


class FaultRun:
    def __init__(self, site: Installation, feed: Podcast, repeats: int) -> None:
        self.site, self.feed, self.repeats = site, feed, repeats
        self.cached_bytes = 0  # of the long recording

    def start(self) -> None:
        schedule = ["--language", "en", "--schedule", "every 1 second"]
        self.site.run("import_feeds", f"{self.feed.url}/feed.xml", *schedule)
        self.site.serve()
        self.await_recovery()
        long = write_bulletin(self.feed.folder / "long.wav", 0, self.repeats)
        self.site.run("import_media", long, "--date", "2020-01-01", "--language", "en", "--title", "Long")
        self.await_headway()

    def suffer(self, fault: str, delay: float) -> float:
        """Returns the seconds from the fault until an episode published just before it is searchable."""
        self.feed.publish()
        time.sleep(delay)
        (KILLS | DAMAGE)[fault](self.site)
        if fault == "damage the frame cache":
            self.cached_bytes = 0
        start = time.monotonic()
        self.await_recovery()
        return time.monotonic() - start

    def await_recovery(self) -> None:
        count, episodes = self.feed.count, "archive_broadcast WHERE title != 'Long' AND playback != ''"
        self.watch(lambda: self.site.count(f"{episodes} AND current_id > 0") >= count, "all are transcribed")
        self.watch(
            lambda: self.found(f"{OPENING_WORD} after:2021-01-01") == count, "each episode is found once"
        )
        self.watch(lambda: self.found("quinces", "articles") == count, "each article is found once")
        self.site.await_health()

    def await_headway(self) -> None:
        goal = self.cached_bytes + 2 * RECORD_BYTES
        self.watch(lambda: self.cached_bytes > goal or self.long_is_done(), "the long recording gets further")

    def long_is_done(self) -> bool:
        return bool(self.site.count(f"{LONG} AND current_id > 0"))

    def watch(self, condition: Callable[[], bool], what: str) -> None:
        def checked() -> bool:
            cached = max((path.stat().st_size for path in self.site.data.glob("frames/*.frames")), default=0)
            assert cached >= self.cached_bytes - RECORD_BYTES, "the long recording started over"
            self.cached_bytes = max(cached, self.cached_bytes)
            failures = self.site.rows("SELECT kind, error FROM archive_job WHERE state = 'failed'")
            assert not failures, failures
            return condition()

        until(checked, what)

    def found(self, query: str, where: str = "search") -> int | None:
        time.sleep(0.2)  # within the rate limit
        answer = self.site.get(f"/api/{where}?q={query.replace(' ', '+')}")
        return answer and answer["count"]

    def check(self) -> None:
        self.watch(self.long_is_done, "the long recording is transcribed")
        self.watch(lambda: not self.site.count(f"{LONG} AND playback = ''"), "it plays")
        self.await_recovery()
        site, count = self.site, self.feed.count
        assert site.count("archive_broadcast") == count + 1
        assert site.count("archive_revision WHERE kind = 'transcription'") == count + 1
        assert len(list(site.data.glob("media/*/*/original*"))) == count + 1
        assert not list(site.data.glob("media/**/.*")), "a draft is left"
        [(data,)] = site.rows(f"SELECT data FROM archive_revision WHERE id = (SELECT current_id FROM {LONG})")
        transcript = Transcript.unpack(data)
        assert transcript.text.lower().count(OPENING_WORD) == self.repeats
        assert all(one.start <= other.start for one, other in itertools.pairwise(transcript.words))
        assert not transcript.gaps
        site.run("verify")


def plan(kills: int, damages: int, chance: random.Random) -> list[str]:
    faults = [*itertools.islice(itertools.cycle(KILL_ORDER), kills), *list(DAMAGE) * damages]
    chance.shuffle(faults)
    return faults


def fault_run(folder: Path, faults: list[str], repeats: int, chance: random.Random) -> dict[str, list[float]]:
    """Raises at the first broken promise. Returns the seconds that each recovery took."""
    recoveries = defaultdict(list)
    site = Installation(folder, AIRDATE_PUBLIC="1", AIRDATE_FETCH_PRIVATE="1")
    with small_disk(site.data) as has_own_disk, site, podcast(folder / "podcast") as feed:
        run = FaultRun(site, feed, repeats)
        run.start()
        for number, fault in enumerate(faults, 1):
            if fault == "fill the disk" and not has_own_disk:
                print(f"{number:3} {fault}: not tried, as mounting a tmpfs was refused")
                continue
            recoveries[fault].append(run.suffer(fault, delay=chance.uniform(0, 3)))
            print(f"{number:3} {fault}: recovered in {recoveries[fault][-1]:.1f} s", flush=True)
            if number % CALM_EVERY == 0:
                run.await_headway()
        run.check()
    return recoveries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--damages", type=int, default=1, help="of each other kind of fault")
    parser.add_argument("--repeats", type=int, default=20, help="of the demo, in the long recording")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, help="where the run keeps its folder, with the server's log")
    options = parser.parse_args()
    if options.work:
        options.work.mkdir(parents=True, exist_ok=True)
    chance, folder = random.Random(options.seed), Path(tempfile.mkdtemp(prefix="faults-", dir=options.work))
    print(f"The server's log: {folder / 'log'}")
    recoveries = fault_run(folder, plan(options.kills, options.damages, chance), options.repeats, chance)
    print("Nothing was lost, doubled or half-published. Seconds to recover, median and longest:")
    for fault, seconds in sorted(recoveries.items()):
        print(f"{fault:<30}{len(seconds):3} times {statistics.median(seconds):6.1f}{max(seconds):6.1f}")


if __name__ == "__main__":
    main()
