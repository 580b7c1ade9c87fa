"""The articles that some heard words retrieve."""

import functools
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retrieval.index import okapi
from retrieval.index.codec import POSITION_BITS, RECORD, TERMS
from retrieval.index.copies import Originals
from retrieval.index.reading import day_numbers, open_part, parts_between
from retrieval.index.updating import update
from retrieval.languages import Language, get_language

FREQUENT_WORDS = 500
COPIES_ALLOWED_FOR = 10  # times the number of articles asked for

Words = Iterable[str] | Mapping[str, float]


class ScoredArticle(NamedTuple):
    id: int
    score: float
    day: date


@functools.cache
def _frequent_terms(group: str) -> frozenset[str]:
    language = get_language(group)
    tokens = language.analyze("\n".join(language.frequent_words(FREQUENT_WORDS)))
    return frozenset(term for token in tokens for term in token.wanted)


class NewsSearcher:
    """For the many queries of one broadcast: each term is read and scored once.

    The formula's statistics are those of the days asked for, so the rest of the archive changes no score.
    """

    def __init__(self, language: Language | str, first_day: date | None, last_day: date | None) -> None:
        self.language = get_language(language) if isinstance(language, str) else language
        parts = [part for part in parts_between(first_day, last_day) if part.group == self.language.group]
        for part in parts:
            if part.is_behind:
                update(part)
        days = day_numbers(first_day, last_day)
        self._readers = [reader for part in parts for reader in open_part(part, days)]
        self._records = np.concatenate([np.empty(0, RECORD), *(r.records[r.chosen] for r in self._readers)])
        self._lengths = self._records["length"].astype(float)
        self._mean_length = self._lengths.sum() / max(len(self), 1)
        self._rows = []  # for each segment, its articles' rows in `_records`, or -1
        first_row = 0
        for reader in self._readers:
            self._rows.append(np.where(reader.chosen, first_row + np.cumsum(reader.chosen) - 1, -1))
            first_row += reader.chosen.sum()
        self._terms: dict[str, list[tuple[str, ...]]] = {}
        self._scores: dict[tuple[str, ...], tuple[NDArray[np.intp], NDArray[np.float64]]] = {}
        self._originals = Originals()

    def __len__(self) -> int:
        return len(self._records)

    def related(self, words: Words, limit: int = 20) -> list[ScoredArticle]:
        """The best articles first, with the copies of one report counted once."""
        if not len(self):
            return []
        totals = np.zeros(len(self))
        for terms, weight in self._query(words).items():
            if terms not in self._scores:
                self._scores[terms] = self._score(terms)
            rows, scores = self._scores[terms]
            totals[rows] += weight * scores
        return self._best(totals, limit)

    def original(self, article: int) -> int:
        """One id for all the copies of a report that this searcher has returned."""
        return self._originals[article]

    def _query(self, words: Words) -> dict[tuple[str, ...], float]:
        query: dict[tuple[str, ...], float] = {}
        for word, weight in (words if isinstance(words, Mapping) else dict.fromkeys(words, 1.0)).items():
            if word not in self._terms:
                self._terms[word] = self._telling_terms(word)
            for terms in self._terms[word]:
                query[terms] = max(weight, query.get(terms, 0.0))
        return query

    def _telling_terms(self, word: str) -> list[tuple[str, ...]]:
        frequent = _frequent_terms(self.language.group)
        wanted = (tuple(token.wanted) for token in self.language.analyze(word))
        return [
            terms for terms in wanted if terms and frequent.isdisjoint(terms) and not terms[0].startswith("#")
        ]

    def _score(self, terms: tuple[str, ...]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        found = [
            rows[reader.places_of_any(TERMS, terms) >> POSITION_BITS]
            for reader, rows in zip(self._readers, self._rows, strict=True)
        ]
        counts = np.bincount(np.concatenate(found) + 1)[1:]
        rows = counts.nonzero()[0]
        saturation = okapi.saturation(counts[rows], self._lengths[rows], self._mean_length)
        return rows, saturation * okapi.rarity(len(self), len(rows))

    def _best(self, totals: NDArray[np.float64], limit: int) -> list[ScoredArticle]:
        ids, sketches = self._records["id"], self._records["sketch"]
        rows = np.flatnonzero(totals > 0)
        if len(rows) > (enough := COPIES_ALLOWED_FOR * limit):
            rows = rows[np.argpartition(-totals[rows], enough)[:enough]]
        reports: dict[int, int] = {}  # the best row of each
        for row in rows[np.lexsort((ids[rows], -totals[rows]))].tolist():
            original = self._originals.place(int(ids[row]), sketches[row])
            if original not in reports and len(reports) == limit:
                break
            reports.setdefault(original, row)
        days = self._records["day"]
        return [
            ScoredArticle(int(ids[row]), float(totals[row]), date.fromordinal(days[row]))
            for row in reports.values()
        ]
