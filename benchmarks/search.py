"""Search through HTTP, with facets and snippets: `python -m benchmarks.search NEWS.jsonl.gz SMALL LARGE`.

SMALL and LARGE are folders that `benchmarks.large_archive` made. Each gets its own `airdate serve`, and
each query goes to both in turn, once. The command line's start-up is timed afterwards.
"""

import argparse
import contextlib
import http.client
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.installation import Installation, until
from benchmarks.queries import draw_queries, milliseconds

PATHS = {"Page": "/search/", "API": "/api/search"}
COMMANDS = [("--help",), ("search", "ferry"), ("search", "old", "harbour"), ("search", "harbuor")]
STARTS = 5


def seconds_of(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def ask(site: Installation, path: str, text: str) -> None:
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
        connection.request("GET", f"{path}?{urlencode({'q': text})}")
        reply = connection.getresponse()
        assert reply.read() and reply.status == 200, (text, reply.status)


def settle(site: Installation) -> None:
    """Wait for the chores that a server starts with."""
    until(lambda: site.get("/api/search?q=warm"), "the site answers")
    time.sleep(2)
    until(lambda: not site.count("archive_job WHERE state IN ('waiting', 'running')"), "the chores end")
    for path in PATHS.values():
        ask(site, path, "warm welcom")


def compare(sites: list[Installation], label: str, queries: list[tuple[str, str]]) -> None:
    times: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in sites])
    for kind, text in queries:
        for site, of_kind, of_all in zip(sites, times[kind], times["all"], strict=True):
            of_kind.append(seconds := seconds_of(partial(ask, site, PATHS[label], text)))
            of_all.append(seconds)
    print(f"\n{label}, {len(queries)} queries: median and 95th percentile in ms, small then large")
    for kind in sorted(times, key=lambda kind: kind == "all"):
        small, large = map(milliseconds, times[kind])
        figures = "".join(f"{figure:8.1f}" for figure in (*small, *large))
        print(f"{kind:<15}{figures}   ratio at the 95th: {large[1] / small[1]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("folders", type=Path, nargs=2)
    parser.add_argument("--each", type=int, default=40, help="queries of each kind")
    options = parser.parse_args()
    queries = draw_queries(options.news, options.each)
    with contextlib.ExitStack() as stack:
        sites = [stack.enter_context(Installation(folder, AIRDATE_PUBLIC="1")) for folder in options.folders]
        for site in sites:
            site.serve("--workers", 0)
            settle(site)
        for label in PATHS:
            compare(sites, label, queries)
    print(f"\nWhole process: median of {STARTS} in seconds, small then large")
    for command in COMMANDS:
        runs = ([seconds_of(partial(site.run, *command)) for _ in range(STARTS)] for site in sites)
        print(*(f"{statistics.median(times):6.2f}" for times in runs), " airdate", *command)


if __name__ == "__main__":
    main()
