"""“Did you mean”, from the words of the broadcasts that were searched."""

from collections import Counter
from dataclasses import replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from archive.search.index.segment import Segment, letters_of
from archive.search.matches import Matches
from retrieval.query import And, Node, Query, Text
from retrieval.query.writing import write

SHORTEST_WORD = 3
LONG_WORD = 6  # from here on, two letters may be wrong
MOST_WORDS = 12
MOST_MENDED = 3
CANDIDATES = 8


def suggestion_for(query: Query, matches: Matches) -> str | None:
    """For a search without hits: the query with its unknown words mended or left out, if that finds any."""
    if matches.total:
        return None
    speller = _Speller(matches)
    node = speller.mended(query.node)
    if isinstance(node, And) and (known := tuple(p for p in node.parts if p not in speller.beyond_mending)):
        node = replace(node, parts=known)
    if node == query.node or not Matches(matches.view, node, matches.searched).total:
        return None
    return write(replace(query, node=node))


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

    def _find(self, word: str) -> Matches:
        return Matches(self._view, Text(word), self._scope)

    def _word(self, word: str) -> str:
        self._looked_up += 1
        within_limits = self._looked_up <= MOST_WORDS and self._mended < MOST_MENDED
        if not (within_limits and word.isalpha() and len(word) >= SHORTEST_WORD) or self._find(word).total:
            return word
        self._mended += 1
        found = [(distance, self._find(term)) for term, distance in self._candidates(word)]
        found = [(distance, matches) for distance, matches in found if matches.total]
        if not found:
            self.beyond_mending.add(Text(word))
            return word
        return _as_written(min(found, key=lambda pair: (pair[0], -pair[1].total))[1])

    def _candidates(self, word: str) -> list[tuple[str, int]]:
        """The nearest terms, and among equals those that most segments have."""
        segments = (part.segment for part in self._view.snapshot.parts_with(self._scope))
        seen = Counter(pair for each in segments for pair in _similar_terms(each, each.language.fold(word)))
        return sorted(seen, key=lambda pair: (pair[1], -seen[pair]))[:CANDIDATES]


def _similar_terms(segment: Segment, folded: str) -> list[tuple[str, int]]:
    """Terms and their distances. Length and letters rule out nearly all before any is read."""
    most = 2 if len(folded) >= LONG_WORD else 1
    differing = np.bitwise_count(segment.term_letters ^ np.uint32(letters_of(folded)))
    numbers = np.flatnonzero(differing <= 2 * most)
    growth = abs(segment.term_lengths[numbers] - np.int16(len(folded)))
    terms = [segment.terms[number] for number in numbers[differing[numbers] + growth <= 2 * most].tolist()]
    found = process.extract(folded, terms, scorer=OSA.distance, score_cutoff=most, limit=None)
    return [(term, distance) for term, distance, _ in found]


def _as_written(matches: Matches) -> str:
    """The term with the case and diacritics of a place where it was said, unless it is inflected there."""
    assert isinstance(matches.node, Text)
    term = matches.node.text
    row = int(matches.counts.argmax())
    snippet = next(matches.snippets(row))
    written = (text for text, marked in snippet.parts if marked and text.isalpha())
    return next((text for text in written if matches.language_at(row).fold(text) == term), term)
