"""Every match of a query in the broadcasts that a viewer may see."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from archive.models.broadcasts import Viewer
from archive.search.index.matching import Interpreter, Matcher
from archive.search.index.snippets import Snippet, snippet_at
from archive.search.scope import admitted
from archive.search.snapshot import Snapshot, current_snapshot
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
        self.counts, self._firsts, self._parts = np.zeros((3, len(view.catalogue)), np.int64)
        self._found: list[tuple[Matcher, np.ndarray]] = []
        interpreter = cache(Interpreter)
        for number, part in enumerate(view.snapshot.parts_with(self.searched)):
            matcher = Matcher(part.segment, interpreter(part.segment.language), with_heard)
            positions = matcher.matches(node)
            self._found.append((matcher, positions))
            if len(positions):
                borders = positions.searchsorted(part.segment.starts)
                self._firsts[part.rows] = firsts = borders[part.entries]
                self.counts[part.rows] = borders[part.entries + 1] - firsts
                self._parts[part.rows] = number

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def language_at(self, row: int) -> Language:
        return self._found[self._parts[row]][0].segment.language

    def snippets(self, row: int, skip: int = 0) -> Iterator[Snippet]:
        """Of one broadcast's matches, in order of time."""
        matcher, positions = self._found[self._parts[row]]
        sought, first = matcher.sought(self.node), self._firsts[row]
        for position in positions[first + skip : first + self.counts[row]].tolist():
            yield snippet_at(matcher.segment, position, sought, isinstance(self.node, And | Near))
