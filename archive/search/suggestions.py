"""“Did you mean”, from the words of the broadcasts that were searched."""

import itertools
from collections import Counter
from dataclasses import replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from archive.search.index.segment import Segment, letters_of
from archive.search.matches import Matches, occurs
from retrieval.query import And, Node, Or, Query, Text
from retrieval.query.writing import write

SHORTEST_WORD = 3
LONG_WORD = 6  # from here on, two letters may be wrong
MOST_WORDS = 12
MOST_MENDED = 3
CANDIDATES = 8


def suggestion_for(query: Query, matches: Matches) -> str | None:
    """For a search without hits: the query mended, if that finds any."""
    if matches.total:
        return None
    speller = _Speller(matches)
    node = speller.mended(query.node)
    if isinstance(node, And) and (known := [p for p in node.parts if p not in speller.beyond_mending]):
        node = replace(node, parts=_with_or_as_operator(known))
    if node == query.node or not occurs(matches.view, node, matches.searched):
        return None
    return write(replace(query, node=node))


def _with_or_as_operator(parts: list[Node]) -> tuple[Node, ...]:
    joined, rest = parts[:1], parts[1:]
    while rest:
        part = rest.pop(0)
        joined.append(Or((joined.pop(), rest.pop(0))) if part == Text("or") and rest else part)
    return tuple(joined)


class _Speller:
    def __init__(self, matches: Matches) -> None:
        self._view, self._scope = matches.view, matches.searched
        self._looked_up = self._mended = 0
        self.beyond_mending: set[Text] = set()

    def mended(self, node: Node) -> Node:
        if isinstance(node, Text):
            words = node.text.split()
            return node if node.prefix else replace(node, text=" ".join(map(self._word, words)))
        return replace(node, parts=tuple(map(self.mended, node.parts)))  # type: ignore[arg-type]

    def _word(self, word: str) -> str:
        self._looked_up += 1
        within_limits = self._looked_up <= MOST_WORDS and self._mended < MOST_MENDED
        may_be_mended = within_limits and word.isalpha() and len(word) >= SHORTEST_WORD
        if not may_be_mended or occurs(self._view, Text(word), self._scope):
            return word
        self._mended += 1
        for distance in (1, 2) if len(word) >= LONG_WORD else (1,):
            found = (
                Matches(self._view, Text(term), self._scope) for term in self._candidates(word, distance)
            )
            if (best := max(found, key=lambda matches: matches.total, default=None)) and best.total:
                return _as_written(best)
        self.beyond_mending.add(Text(word))
        return word

    def _candidates(self, word: str, distance: int) -> list[str]:
        """The terms at that distance which most segments have."""
        segments = (part.segment for part in self._view.snapshot.parts_with(self._scope))
        similar = (_similar_terms(each, each.language.fold(word), distance) for each in segments)
        return [term for term, _ in Counter(itertools.chain(*similar)).most_common(CANDIDATES)]


def _similar_terms(segment: Segment, folded: str, most: int) -> list[str]:
    """Length and letters rule out nearly all before any is read."""
    differing = np.bitwise_count(segment.term_letters ^ np.uint32(letters_of(folded)))
    numbers = np.flatnonzero(differing <= 2 * most)
    growth = abs(segment.term_lengths[numbers] - np.int16(len(folded)))
    terms = segment.terms.take(numbers[differing[numbers] + growth <= 2 * most])
    return [
        term
        for term, *_ in process.extract(folded, terms, scorer=OSA.distance, score_cutoff=most, limit=None)
    ]


def _as_written(matches: Matches) -> str:
    """The term with the case and diacritics of a place where it was said, unless it is inflected there."""
    assert isinstance(matches.node, Text)
    term = matches.node.text
    row = int(matches.counts.argmax())
    snippet = next(matches.snippets(row))
    written = (text for text, marked in snippet.parts if marked and text.isalpha())
    return next((text for text in written if matches.language_at(row).fold(text) == term), term)
