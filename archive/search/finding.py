"""A search: its hits in order, grouped by broadcast."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import quote_plus

import numpy as np

from archive.models import Broadcast
from archive.models.broadcasts import Viewer
from archive.search.facets import Facet, facets_of
from archive.search.index.snippets import Snippet
from archive.search.matches import Matches, View
from archive.search.options import DEFAULT_LIMIT, MAX_LIMIT, checked_sort
from archive.search.scope import having
from archive.search.suggestions import suggestion_for
from retrieval.query import And, Query, Text, parse

SATURATION, LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual k1 and b
PHRASE_WEIGHT = 3  # what a mention is worth if the words of the query stand in a row
BATCH = 100


@dataclass(frozen=True)
class Hit:
    broadcast: Broadcast
    snippet: Snippet

    @property
    def start(self) -> float:
        return self.snippet.start

    @property
    def second(self) -> int:
        return int(self.start)

    @property
    def url(self) -> str:
        return f"{self.broadcast.get_absolute_url()}?t={self.start}"

    @property
    def reading_url(self) -> str:
        """With the matched words in the find box, so that the transcript shows them too."""
        marked = next((text for text, is_marked in self.snippet.parts if is_marked), "")
        return f"{self.url}&q={quote_plus(marked)}"

    def as_json(self) -> dict[str, Any]:
        broadcast = self.broadcast
        return {
            "broadcast": broadcast.pk,
            "start": self.start,
            "text": self.snippet.text,
            "url": self.url,
            "highlights": self.snippet.highlights,
            "heard": self.snippet.heard or None,
            "title": broadcast.title,
            "channel": broadcast.channel.name if broadcast.channel else None,
            "programme": broadcast.programme.name if broadcast.programme else None,
            "language": broadcast.language,
            "aired_on": broadcast.aired_on.isoformat() if broadcast.aired_on else None,
        }


@dataclass(frozen=True)
class Group:
    broadcast: Broadcast
    count: int
    hits: Iterator[Hit]


class Results:
    def __init__(self, query: Query, matches: Matches, sort: str) -> None:
        self.query, self.matches, self.sort = query, matches, sort
        self.view, self._catalogue = matches.view, matches.view.catalogue
        self.count = matches.total
        self.broadcast_count = int(np.count_nonzero(matches.counts))
        self.hours_searched = float(self._catalogue.hours[matches.searched].sum())

    @cached_property
    def rows(self) -> np.ndarray:
        """The broadcasts with hits, in order. Those of unknown date come last."""
        rows = np.flatnonzero(self.matches.counts)
        rows = rows[self._catalogue.ranks[rows].argsort()]
        if self.sort == "oldest":
            return rows
        undated = np.isnat(self._catalogue.days[rows])
        rows = np.concatenate([rows[~undated][::-1], rows[undated][::-1]])
        return rows if self.sort == "newest" else rows[np.argsort(-self._relevance(rows), kind="stable")]

    def _relevance(self, rows: np.ndarray) -> np.ndarray:
        mentions, hours = self.matches.counts[rows], self._catalogue.hours[rows]
        if phrase := _as_phrase(self.query):
            mentions = (
                mentions + PHRASE_WEIGHT * Matches(self.view, phrase, self.matches.counts > 0).counts[rows]
            )
        usual = self._catalogue.hours[self.view.visible].mean() if self.hours_searched else 1
        return mentions / (mentions + SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * hours / usual))

    def groups(self, first: int = 0, last: int | None = None, skip: int = 0) -> Iterator[Group]:
        """Broadcasts by their place in the order. The first one leaves out `skip` hits."""
        rows = self.rows[first:last]
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            ids = self._catalogue.ids[batch].tolist()
            broadcasts = Broadcast.objects.select_related("channel", "programme").in_bulk(ids)
            for row, pk in zip(batch, ids, strict=True):
                if broadcast := broadcasts.get(pk):
                    hits = map(Hit, itertools.repeat(broadcast), self.matches.snippets(row, skip))
                    yield Group(broadcast, int(self.matches.counts[row]), hits)
                skip = 0

    def hits(self, offset: int = 0, limit: int | None = None) -> Iterator[Hit]:
        offset = min(max(offset, 0), self.count)
        end = self.count if limit is None else min(offset + limit, self.count)
        borders = np.append(0, self.matches.counts[self.rows].cumsum())
        first, last = int(borders.searchsorted(offset, "right")) - 1, int(borders.searchsorted(end))
        groups = self.groups(first, last, skip=offset - int(borders[first]))
        return itertools.islice((hit for group in groups for hit in group.hits), end - offset)

    @cached_property
    def facets(self) -> list[Facet]:
        return facets_of(self.query, self._catalogue, self.matches.counts)

    @cached_property
    def suggestion(self) -> str | None:
        return suggestion_for(self.query, self.matches)

    @cached_property
    def notes(self) -> list[str]:
        """Why hits may be lacking."""
        view = self.view
        notes = [
            f"No transcript belongs to a {field} called “{value}”."
            for field in ("channel", "programme")
            for value in self.query.values(field)
            if not (having(self._catalogue, field, [value]) & view.visible).any()
        ]
        if waiting := np.count_nonzero(view.visible & ~view.snapshot.is_indexed):
            notes.append(f"Transcripts not searched because they are still being indexed: {waiting:,}.")
        return notes

    @property
    def untranscribed(self) -> int:
        return Broadcast.objects.visible_to(self.view.viewer).filter(current=None).count()

    def as_json(self, offset: int = 0, limit: int = DEFAULT_LIMIT) -> dict[str, Any]:
        return {
            "count": self.count,
            "hits": [hit.as_json() for hit in self.hits(offset, min(max(limit, 0), MAX_LIMIT))],
            "broadcasts": self.broadcast_count,
            "hours_searched": round(self.hours_searched, 3),
            "facets": {facet.field: facet.as_json() for facet in self.facets},
            "suggestion": self.suggestion,
            "notes": self.notes,
        }


def find(
    text: str,
    viewer: Viewer,
    *,
    sort: str = "relevance",
    heard: bool = True,
    broadcasts: Sequence[int] | None = None,
) -> Results:
    """`heard` adds the places where only the first pass had the words."""
    query, view = parse(text), View(viewer)
    scope = view.scope(query)
    if broadcasts is not None:
        scope &= np.isin(view.catalogue.ids, broadcasts)
    return Results(query, Matches(view, query.node, scope, heard), checked_sort(sort))


def _as_phrase(query: Query) -> Text | None:
    parts = query.node.parts if isinstance(query.node, And) else ()
    words = [part.text for part in parts if isinstance(part, Text) and not part.prefix]
    return Text(" ".join(words)) if len(words) == len(parts) > 1 else None
