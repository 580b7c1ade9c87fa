"""The transcript index against Whoosh and tantivy: `python -m benchmarks.engines NEWS.jsonl.gz FOLDER`.

FOLDER is one that `benchmarks.large_archive` made; the peers' indexes are kept beside its data. A search
is the count, the counts by channel and the ten best, without text. A trend is the counts by day.
An untimed round brings each index into memory first; no engine keeps results. Needs tantivy.
"""

import argparse
import itertools
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.large_archive import use_archive
from benchmarks.queries import draw_queries
from benchmarks.text_engines import BEST, Passage, Tantivy, Whoosh, terms_of
from retrieval.query import Node, Query, parse

PASSAGE_SECONDS = 30
SKIPPED = ("filters", "misspelt")


def passages() -> Iterator[Passage]:
    from archive.models import Broadcast

    for broadcast in Broadcast.objects.select_related("current").iterator(20):
        words = broadcast.current.transcript.words
        for _, run in itertools.groupby(words, key=lambda word: word.start // PASSAGE_SECONDS):
            terms = terms_of(" ".join(word.text for word in run))
            yield Passage(" ".join(terms), broadcast.channel_id, broadcast.aired_on.toordinal())


class Airdate:
    def __init__(self) -> None:
        from archive.search.finding import Results
        from archive.search.matches import Matches, View

        view = View(None)
        self.catalogue = view.catalogue
        self.match = lambda node: Matches(view, node, view.visible)
        self.rank = lambda node, matches: Results(Query(node), matches, "relevance").rows

    def prepare(self, node: Node) -> Node:
        return node

    def search(self, node: Node) -> int:
        matches = self.match(node)
        self.rank(node, matches)[:BEST]
        return int(np.bincount(self.catalogue.channels, matches.counts).sum())

    def trend(self, node: Node) -> int:
        days = self.catalogue.days.view(np.int64)
        return int(np.bincount(days - days.min(), self.match(node).counts).sum())


def timed(engine: Any, task: str, node: Node) -> tuple[float, int]:
    """Milliseconds of CPU time, and the count."""
    began = time.process_time()
    count = getattr(engine, task)(engine.prepare(node))
    return (time.process_time() - began) * 1000, count


def compare(engines: dict[str, Any], task: str, queries: list[tuple[str, Node]]) -> None:
    columns = [[timed(engine, task, node) for _, node in queries] for engine in engines.values()]
    rows = defaultdict(list)
    for (kind, _), *row in zip(queries, *columns, strict=True):
        rows[kind].append(row)
        rows["all"].append(row)
    print(f"\n{task}: mean ms of", *engines, "| the peers' times, and counts, as multiples of Airdate's")
    for kind in sorted(rows, key=lambda kind: kind == "all"):
        times, counts = np.mean(rows[kind], axis=0).T
        figures = (*times, *times[1:] / times[0], *counts[1:] / counts[0])
        print(f"{kind:<15}", *(f"{figure:9.2f}" for figure in figures))
    ratios = [[peer[0] / own[0] for peer in peers] for own, *peers in rows["all"]]
    print("Median ratio of times:", *(f"{statistics.median(each):.2f}" for each in zip(*ratios, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=20, help="queries of each kind")
    options = parser.parse_args()
    use_archive(options.folder)
    drawn = draw_queries(options.news, options.each)
    queries = [(kind, parse(text).node) for kind, text in drawn if kind not in SKIPPED]
    engines: dict[str, Any] = {"Airdate": Airdate()}
    for peer in (Whoosh, Tantivy):
        engines[peer.__name__] = peer(options.folder / peer.__name__.lower(), passages())
    for engine, (_, node) in itertools.product(engines.values(), queries):
        timed(engine, "search", node)
    for task in ("search", "trend"):
        compare(engines, task, queries)


if __name__ == "__main__":
    main()
