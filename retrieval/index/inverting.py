"""From articles to each term's places, in NumPy."""

import itertools
import operator
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retrieval.index.codec import (
    EXACT,
    MAX_SEGMENT_ARTICLES,
    MAX_TOKENS,
    POSITION_BITS,
    RECORD,
    TERMS,
    TITLE_GAP,
    Places,
    source_key,
)
from retrieval.index.copies import sketch
from retrieval.languages import Language

MAX_SEGMENT_TOKENS = 2_000_000  # bounds memory
Postings = tuple[Iterator[tuple[str, int, int]], Places]
form_of = operator.attrgetter("exact", "terms")


class Document(NamedTuple):
    id: int
    stamp: int
    published_on: date
    published: datetime
    source: str
    title: str
    text: str


class Batch:
    """The articles of one segment. Each distinct form of a token is numbered, and expanded to terms later."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.documents: list[tuple[int, int, int, int, int, int]] = []
        self._numbers: dict[tuple[str, tuple[str, ...]], int] = defaultdict(itertools.count().__next__)
        self._forms: list[NDArray[np.int32]] = []
        self._places: list[Places] = []
        self._tokens = 0

    @property
    def is_full(self) -> bool:
        return self._tokens >= MAX_SEGMENT_TOKENS or len(self.documents) >= MAX_SEGMENT_ARTICLES

    def add(self, document: Document) -> None:
        title = self.language.analyze(document.title)
        tokens = [*title, *self.language.analyze(document.text)][:MAX_TOKENS]
        numbers = map(self._numbers.__getitem__, map(form_of, tokens))
        self._forms.append(np.fromiter(numbers, np.int32, len(tokens)))
        places = np.arange(len(tokens), dtype=np.uint32) + (len(self.documents) << POSITION_BITS)
        places[len(title) :] += TITLE_GAP
        self._places.append(places)
        self._tokens += len(tokens)
        day, published = document.published_on.toordinal(), int(document.published.timestamp())
        self.documents.append(
            (document.id, document.stamp, day, published, len(tokens), source_key(document.source))
        )

    def records(self) -> NDArray[np.void]:
        hashes = np.array([zlib.crc32(exact.encode()) for exact, _ in self._numbers], np.uint32)
        sketches = (sketch(hashes[forms]) for forms in self._forms)
        return np.array([(*each, next(sketches)) for each in self.documents], RECORD)

    def fields(self) -> Iterator[tuple[str, Postings]]:
        forms, places = np.concatenate(self._forms), np.concatenate(self._places)
        yield EXACT, _invert([(exact,) for exact, _ in self._numbers], forms, places)
        yield TERMS, _invert([tuple(set(terms)) for _, terms in self._numbers], forms, places)


def _invert(terms_of_form: Sequence[tuple[str, ...]], forms: NDArray[np.int32], places: Places) -> Postings:
    terms = sorted(set(itertools.chain.from_iterable(terms_of_form)))
    rank = dict(zip(terms, itertools.count()))
    ranks = np.array([rank[term] for each in terms_of_form for term in each], np.uint64)
    sizes = np.array([len(each) for each in terms_of_form], np.int32)
    firsts = np.cumsum(sizes, dtype=np.int32) - sizes

    keys = np.empty(sizes[forms].sum(), np.uint64)  # a term's rank, then a place
    filled = 0
    for nth in range(sizes.max(initial=0)):
        has_more = sizes[forms] > nth
        forms, places = forms[has_more], places[has_more]
        keys[filled : filled + len(forms)] = ranks[firsts[forms] + nth] << 32 | places
        filled += len(forms)
    keys.sort()

    borders = np.arange(len(terms) + 1, dtype=np.uint64) << 32
    occurrences = np.diff(np.searchsorted(keys, borders))
    in_article = keys >> POSITION_BITS
    once_an_article = np.append(keys[:1], keys[1:][in_article[1:] != in_article[:-1]])
    articles = np.diff(np.searchsorted(once_an_article, borders))
    return zip(terms, occurrences.tolist(), articles.tolist(), strict=True), keys.astype(np.uint32)
