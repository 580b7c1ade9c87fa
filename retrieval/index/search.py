"""Readers' searches of the articles."""

import functools
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retrieval.index import okapi
from retrieval.index.codec import source_key
from retrieval.index.matching import Matcher
from retrieval.index.reading import day_numbers, open_part, parts_between
from retrieval.index.segments import SegmentReader
from retrieval.languages import get_language
from retrieval.models import Article
from retrieval.query.tree import Node, Query

FOUND = ["id", "published", "length"]


class ArticleHits(NamedTuple):
    count: int  # type: ignore[assignment]
    articles: list[Article]


def search_articles(
    query: Query, *, sort: str = "relevance", offset: int = 0, limit: int = 20
) -> ArticleHits:
    groups = [found for found in _by_language(query).values() if found.rows]
    if not groups:
        return ArticleHits(0, [])
    ids, published, _ = np.concatenate([rows for found in groups for rows in found.rows], axis=1)
    if sort in {"newest", "oldest"}:
        order = np.lexsort((ids, published))[:: -1 if sort == "newest" else 1]
    else:
        order = np.lexsort((-ids, -published, -np.concatenate([found.scores() for found in groups])))
    page = ids[order[offset : offset + limit]].tolist()
    articles = Article.objects.in_bulk(page)
    return ArticleHits(len(ids), [articles[article] for article in page if article in articles])


def counts_per_day(scope: Query, nodes: Sequence[Node]) -> list[dict[date, int]]:
    """The articles that pass the scope's filters, then each node's matches. Each segment is opened once."""
    matcher = functools.cache(lambda group: Matcher(get_language(group)))
    days: list[list[NDArray[np.int32]]] = [[] for _ in range(len(nodes) + 1)]
    for group, reader in _readers(scope):
        matches = (matcher(group).match(node, reader)[0] for node in nodes)
        for found, chosen in zip(days, (reader.chosen, *matches), strict=True):
            found.append(reader.records["day"][chosen])
    return list(map(_per_day, days))


def _per_day(days: list[NDArray[np.int32]]) -> dict[date, int]:
    numbers, counts = np.unique(np.concatenate([np.empty(0, np.int32), *days]), return_counts=True)
    return dict(zip(map(date.fromordinal, numbers.tolist()), counts.tolist(), strict=True))


class _Found:
    """One language's matches, with the formula's statistics across all the segments searched."""

    def __init__(self, query: Query, group: str) -> None:
        self.node, self.matcher = query.node, Matcher(get_language(group))
        self.articles = self.words = 0
        self.holding: list[list[int]] = []  # by segment and sought text
        self.counts: list[NDArray[np.intp]] = []  # by segment, sought text and match
        self.rows: list[NDArray[np.int64]] = []  # by segment, column of FOUND and match

    def search(self, reader: SegmentReader) -> None:
        matches, counts = self.matcher.match(self.node, reader)
        self.articles += int(reader.chosen.sum())
        self.words += int(reader.records["length"][reader.chosen].sum())
        self.holding.append([int(np.count_nonzero(each[reader.chosen])) for each in counts])
        if matches.any():
            self.counts.append(np.array([each[matches] for each in counts]))
            self.rows.append(np.array([reader.records[column][matches] for column in FOUND]))

    def scores(self) -> NDArray[np.float64]:
        lengths = np.concatenate([rows[FOUND.index("length")] for rows in self.rows])
        rarities = [okapi.rarity(self.articles, holding) for holding in np.sum(self.holding, axis=0)]
        return rarities @ okapi.saturation(np.hstack(self.counts), lengths, self.words / self.articles)


def _by_language(query: Query) -> dict[str, _Found]:
    found: dict[str, _Found] = {}
    for group, reader in _readers(query):
        if group not in found:
            found[group] = _Found(query, group)
        found[group].search(reader)
    return found


def _readers(query: Query) -> Iterator[tuple[str, SegmentReader]]:
    """Each segment in turn, with the articles that pass the filters chosen."""
    wanted, unwanted = (_groups(query.values("language", negated)) for negated in (False, True))
    sources, other_sources = (
        [*map(source_key, query.values("channel", negated))] for negated in (False, True)
    )
    days = day_numbers(query.first_day, query.last_day)
    for part in parts_between(query.first_day, query.last_day):
        if part.group in unwanted or (wanted and part.group not in wanted):
            continue
        for reader in open_part(part, days):
            if sources:
                reader.chosen &= np.isin(reader.records["source"], sources)
            if other_sources:
                reader.chosen &= ~np.isin(reader.records["source"], other_sources)
            yield part.group, reader


def _groups(codes: list[str]) -> set[str]:
    return {get_language(code).group for code in codes}
