"""How a search's hits divide by channel, programme, language and date."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from archive.search.catalogue import Catalogue
from archive.search.scope import FIELDS, column_of
from retrieval.languages import get_language
from retrieval.query import Filter, Query
from retrieval.query.days import period
from retrieval.query.writing import write


@dataclass(frozen=True)
class Choice:
    field: str
    value: str
    count: int
    base: Query

    @property
    def label(self) -> str:
        if self.field == "date" and "-" in self.value:
            day = period(self.value)[0]
            return f"{day:%B %Y}" if self.value.count("-") == 1 else f"{day.day} {day:%B %Y}"
        return get_language(self.value).name if self.field == "language" else self.value

    @property
    def query(self) -> str:
        """The search narrowed to this choice."""
        if self.field == "date":
            return write(self.base.within(*period(self.value)))
        return write(self.base.with_filter(Filter(self.field, self.value)))


@dataclass(frozen=True)
class Facet:
    field: str
    choices: list[Choice]

    def as_json(self) -> list[dict[str, Any]]:
        return [{"value": choice.value, "count": choice.count} for choice in self.choices]


def facets_of(query: Query, catalogue: Catalogue, counts: np.ndarray) -> list[Facet]:
    rows = np.flatnonzero(counts)
    totals = {field: _by_name(*column_of(catalogue, field), rows, counts) for field in FIELDS}
    dated = rows[~np.isnat(catalogue.days[rows])]
    totals["date"] = _by_period(catalogue.days[dated], counts[dated])
    return [
        Facet(field, [Choice(field, value, count, query) for value, count in pairs])
        for field, pairs in totals.items()
    ]


def _by_name(
    column: np.ndarray, names: dict[int, str], rows: np.ndarray, counts: np.ndarray
) -> list[tuple[str, int]]:
    """Programmes of one name on several channels are one choice, as they are one filter."""
    sums, totals = np.bincount(column[rows], counts[rows]), Counter[str]()
    for key in np.flatnonzero(sums).tolist():
        if key in names:
            totals[names[key]] += int(sums[key])
    return sorted(totals.items(), key=lambda pair: (-pair[1], pair[0]))


def _by_period(days: np.ndarray, counts: np.ndarray) -> list[tuple[str, int]]:
    """By years, months or days, whichever first divides them; the latest first."""
    if not len(days):
        return []
    first, last = days.min(), days.max()
    unit = next(
        (f"M8[{unit}]" for unit in "YM" if first.astype(f"M8[{unit}]") < last.astype(f"M8[{unit}]")), "M8[D]"
    )
    periods = np.arange(first.astype(unit), last.astype(unit) + 1)
    sums = np.bincount(
        periods.astype("M8[D]").view(np.int64).searchsorted(days.view(np.int64), "right") - 1, counts
    )
    return [(str(periods[index]), int(sums[index])) for index in np.flatnonzero(sums)[::-1]]
