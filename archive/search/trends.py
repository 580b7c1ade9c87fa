"""How often things were said over time, and how often the press printed them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from archive.models.broadcasts import Viewer
from archive.search.matches import Matches, View
from archive.search.periods import Period, Periods
from archive.search.scope import column_of
from retrieval.query import Filter, Query, QueryError, parse
from retrieval.query.days import check_order

MAX_QUERIES = 5
COLUMNS = ("query", "medium", "channel", "first_day", "last_day", "count", "base", "rate")


@dataclass(frozen=True)
class Series:
    """The lists go by period. Where nothing was recorded or printed, the count is None."""

    text: str
    query: Query
    counts: list[int | None]
    bases: list[float]  # recorded hours, or articles
    channel: str | None = None
    is_press: bool = False

    @property
    def total(self) -> int:
        return sum(filter(None, self.counts))

    @property
    def rates(self) -> list[float | None]:
        """Mentions per recorded hour, or the percentage of articles."""
        scale = 100 if self.is_press else 1
        pairs = zip(self.counts, self.bases, strict=True)
        return [
            None if count is None or not base else round(scale * count / base, 4) for count, base in pairs
        ]

    def points(
        self, periods: list[Period]
    ) -> Iterator[tuple[dt.date, dt.date, int | None, float, float | None]]:
        for period, count, base, rate in zip(periods, self.counts, self.bases, self.rates, strict=True):
            yield period.first, period.last, count, round(base, 4), rate


@dataclass(frozen=True)
class Trend:
    texts: list[str]
    unit: str = "day"
    periods: list[Period] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    press: list[Series] = field(default_factory=list)
    undated: int = 0  # mentions in broadcasts of unknown date

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Under `COLUMNS`."""
        for each in (*self.series, *self.press):
            for point in each.points(self.periods):
                yield each.text, "press" if each.is_press else "broadcasts", each.channel, *point

    def as_json(self) -> dict[str, Any]:
        def described(each: Series, base: str, rate: str) -> dict[str, Any]:
            keys = ("first_day", "last_day", "count", base, rate)
            rows = ((str(first), str(last), *rest) for first, last, *rest in each.points(self.periods))
            points = [dict(zip(keys, row, strict=True)) for row in rows]
            return {"query": each.text, "channel": each.channel, "total": each.total, "points": points}

        return {
            "unit": self.unit,
            "series": [described(each, "hours", "per_hour") for each in self.series],
            "press": [described(each, "articles", "percent") for each in self.press],
            "undated": self.undated,
        }


def trend(
    texts: Sequence[str],
    viewer: Viewer,
    *,
    first: dt.date | None = None,
    last: dt.date | None = None,
    unit: str = "",
    by_channel: bool = False,
    press: bool = True,
) -> Trend:
    """Without dates it covers the recordings that the queries admit. Without a unit it picks one."""
    check_order(first, last)
    queries = _parsed(texts, first, last)
    view = View(viewer)
    found = {text: Matches(view, query.node, view.scope(query)) for text, query in queries.items()}
    undated = np.isnat(view.catalogue.days)
    left_out = sum(int(matches.counts[undated].sum()) for matches in found.values())
    days = view.catalogue.days[np.any([matches.searched for matches in found.values()], axis=0) & ~undated]
    if not len(days):
        return Trend(list(queries), undated=left_out)
    periods = Periods(first or days.min().item(), last or days.max().item(), unit)
    channels = column_of(view.catalogue, "channel")[1] if by_channel else None
    series = [
        each for text in queries for each in _on_air(text, queries[text], found[text], periods, channels)
    ]
    printed = _in_press(queries, periods) if press else []
    return Trend(
        list(queries),
        periods.unit,
        periods.all,
        series,
        printed if any(any(each.bases) for each in printed) else [],
        left_out,
    )


def _parsed(texts: Sequence[str], first: dt.date | None, last: dt.date | None) -> dict[str, Query]:
    texts = list(dict.fromkeys(filter(None, map(str.strip, texts))))
    if not 1 <= len(texts) <= MAX_QUERIES:
        raise QueryError(f"A chart takes from 1 to {MAX_QUERIES} queries.")
    return {text: parse(text).within(first, last) for text in texts}


def _on_air(
    text: str, query: Query, matches: Matches, periods: Periods, channels: dict[int, str] | None
) -> Iterator[Series]:
    catalogue, searched = matches.view.catalogue, np.flatnonzero(matches.searched)

    def series(rows: np.ndarray, query: Query, channel: str | None) -> Series:
        days = catalogue.days[rows]
        counts, recordings = periods.sums(days, matches.counts[rows]), periods.sums(days, np.ones(len(rows)))
        hours = periods.sums(days, catalogue.hours[rows]).tolist()
        return Series(text, query, _with_gaps(counts, recordings), hours, channel)

    if channels is None:
        yield series(searched, query, None)
        return
    keys = catalogue.channels[searched]
    for key, name in channels.items():
        if len(rows := searched[keys == key]):
            yield series(rows, query.with_filter(Filter("channel", name)), name)


def _in_press(queries: dict[str, Query], periods: Periods) -> list[Series]:
    """Queries with the same filters are counted in one walk through the index."""
    from retrieval.index.search import counts_per_day

    def sums(per_day: dict[dt.date, int]) -> np.ndarray:
        return periods.sums(np.array(list(per_day), "datetime64[D]"), np.array(list(per_day.values()), float))

    alike: dict[object, dict[str, Query]] = defaultdict(dict)
    found = {}
    for text, query in queries.items():
        languages = tuple(each for each in query.filters if each.field == "language")
        alike[languages, query.first_day, query.last_day][text] = replace(query, filters=languages)
    for group in alike.values():
        scope = next(iter(group.values())).within(periods.all[0].first, periods.all[-1].last)
        articles, *matches = map(sums, counts_per_day(scope, [query.node for query in group.values()]))
        for (text, query), counts in zip(group.items(), matches, strict=True):
            found[text] = Series(text, query, _with_gaps(counts, articles), articles.tolist(), is_press=True)
    return [found[text] for text in queries]


def _with_gaps(counts: np.ndarray, bases: np.ndarray) -> list[int | None]:
    return [int(count) if base else None for count, base in zip(counts.tolist(), bases.tolist(), strict=True)]
