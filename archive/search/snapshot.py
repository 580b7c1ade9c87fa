"""The index and the catalogue at one moment, lined up with each other."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.conf import settings

from archive.search.catalogue import Catalogue, current_catalogue
from archive.search.index.folder import open_segments
from archive.search.index.segment import Segment
from retrieval.languages import get_language


@dataclass(frozen=True, eq=False)
class Part:
    """The broadcasts for which a segment counts: their entries in it, and their rows in the catalogue."""

    segment: Segment
    entries: np.ndarray
    rows: np.ndarray


class Snapshot:
    def __init__(self, catalogue: Catalogue, segments: tuple[Segment, ...]) -> None:
        self.catalogue = catalogue
        self.groups = np.array([get_language(code).group for code in catalogue.language_codes], str)
        self.is_indexed = np.zeros(len(catalogue), bool)
        self.is_current = np.zeros(len(catalogue), bool)
        self.parts = [part for part in map(self._claim, reversed(segments)) if len(part.rows)]

    def _claim(self, segment: Segment) -> Part:
        catalogue = self.catalogue
        rows = catalogue.ids.searchsorted(segment.broadcasts)
        entries = np.flatnonzero(rows < len(catalogue))
        entries = entries[catalogue.ids[rows[entries]] == segment.broadcasts[entries]]
        entries = entries[~self.is_indexed[rows[entries]]]
        rows = rows[entries]
        self.is_indexed[rows] = True
        self.is_current[rows] = (
            (segment.revisions[entries] == catalogue.revisions[rows])
            & (self.groups == segment.language.group)[catalogue.languages[rows]]
            & (not segment.is_outdated)
        )
        return Part(segment, entries, rows)

    def parts_with(self, wanted: np.ndarray) -> list[Part]:
        """The parts cut down to the wanted rows."""
        kept = ((part, wanted[part.rows]) for part in self.parts)
        return [Part(part.segment, part.entries[keep], part.rows[keep]) for part, keep in kept if keep.any()]


def index_folder() -> Path:
    return settings.DATA_DIR / "transcript-index"


def current_snapshot() -> Snapshot:
    segments = open_segments(index_folder())
    return _snapshot(current_catalogue(), segments)


_snapshot = lru_cache(maxsize=1)(Snapshot)
