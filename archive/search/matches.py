"""Every match of a query in the broadcasts that a viewer may see."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from archive.models.broadcasts import Viewer
from archive.search.index.matching import Interpreter, Matcher, union
from archive.search.index.snippets import Snippet, snippet_at
from archive.search.scope import admitted
from archive.search.snapshot import Part, Snapshot, current_snapshot
from retrieval.languages import Language, get_language
from retrieval.query import And, Near, Node, Query


class View:
    """The archive as one viewer has it at one moment. All counts pass through here."""

    def __init__(self, viewer: Viewer) -> None:
        self.snapshot: Snapshot = current_snapshot()
        self.catalogue, self.viewer = self.snapshot.catalogue, viewer
        self.visible = self.catalogue.visible_to(viewer)

    def languages(self) -> list[Language]:
        """Those that are spoken in it, the commonest first."""
        counts = np.bincount(self.catalogue.languages[self.visible])
        numbers = np.argsort(-counts)[: np.count_nonzero(counts)]
        return [get_language(code) for code in self.catalogue.language_codes[numbers]]

    def scope(self, query: Query) -> np.ndarray:
        return self.visible & admitted(self.catalogue, query)


class Matches:
    """`counts` and `searched` go by the catalogue's rows."""

    def __init__(self, view: View, node: Node, scope: np.ndarray, with_heard: bool = False) -> None:
        self.view, self.node = view, node
        self.searched = scope & view.visible & view.snapshot.is_indexed
        self.counts, self._parts = np.zeros((2, len(view.catalogue)), np.int64)
        self._found: list[tuple[Part, Matcher, list[np.ndarray]]] = []
        for part, matcher in _matchers(view, self.searched, with_heard):
            lists = matcher.disjoint_matches(node)
            self.counts[part.rows], self._parts[part.rows] = _counts(part, lists), len(self._found)
            self._found.append((part, matcher, lists))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def language_at(self, row: int) -> Language:
        return self._found[self._parts[row]][0].segment.language

    def snippets(self, row: int, skip: int = 0) -> Iterator[Snippet]:
        """Of one broadcast's matches, in order of time."""
        part, matcher, lists = self._found[self._parts[row]]
        entry, sought = part.entries[part.rows == row][0], matcher.sought(self.node)
        borders = part.segment.starts[entry : entry + 2]
        for position in union([each[slice(*each.searchsorted(borders))] for each in lists])[skip:].tolist():
            yield snippet_at(part.segment, position, sought, isinstance(self.node, And | Near))


def occurs(view: View, node: Node, searched: np.ndarray) -> bool:
    """Stops at the first segment that has a match."""
    matchers = _matchers(view, searched, with_heard=False)
    return any(_counts(part, matcher.disjoint_matches(node)).any() for part, matcher in matchers)


def _matchers(view: View, searched: np.ndarray, with_heard: bool) -> Iterator[tuple[Part, Matcher]]:
    interpreter = cache(Interpreter)
    for part in view.snapshot.parts_with(searched):
        yield part, Matcher(part.segment, interpreter(part.segment.language), with_heard)


def _counts(part: Part, lists: list[np.ndarray]) -> np.ndarray:
    borders = np.zeros(len(part.segment.starts), np.int64)
    for positions in filter(len, lists):
        borders += positions.searchsorted(part.segment.starts)
    return borders[part.entries + 1] - borders[part.entries]
