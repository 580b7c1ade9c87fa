"""The names said most this week beyond their usual rate."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

import numpy as np

from archive.models.broadcasts import Viewer
from archive.search.index.segment import Segment
from archive.search.links import counted_url
from archive.search.matches import Matches, View
from retrieval.query import Query, Text
from retrieval.query.writing import write

WEEK, USUAL_DAYS = 7, 28
LEAST_MENTIONS = 2
LEAST_GROWTH = 1.5
CANDIDATES = 300  # from each segment


@dataclass(frozen=True)
class RisingName:
    name: str
    count: int  # mentions this week
    growth: float | None  # how many times the usual rate; None if it was not said before
    query: str

    @property
    def url(self) -> str:
        return counted_url(self.query)

    @property
    def phrase(self) -> str:
        return write(Query(Text(self.name)))


def rising_names(viewer: Viewer, limit: int = 10) -> list[RisingName]:
    """The week ends with the latest broadcast, and is set against the four weeks before it."""
    view = View(viewer)
    days = view.catalogue.days
    dated = view.visible & view.snapshot.is_indexed & ~np.isnat(days)
    if not dated.any():
        return []
    last = days[dated].max()
    first = last - (WEEK - 1)
    week, before = dated & (days >= first), dated & (days < first) & (days >= first - USUAL_DAYS)
    ratio = view.catalogue.hours[week].sum() / (view.catalogue.hours[before].sum() or np.inf)

    rising: list[RisingName] = []
    for name in _distinct(_candidates(view, week, before, ratio), 2 * limit):
        text = Text(name)
        count, usual = Matches(view, text, week).total, Matches(view, text, before).total * ratio
        if count >= max(LEAST_MENTIONS, LEAST_GROWTH * usual):
            query = write(Query(text, first_day=first.item(), last_day=last.item()))
            rising.append(RisingName(name, count, float(count / usual) if usual else None, query))
        if len(rising) == limit:
            break
    return rising


def _candidates(view: View, week: np.ndarray, before: np.ndarray, ratio: float) -> list[str]:
    """By how far their mentions exceed the expected number, in standard deviations."""
    now: Counter[str] = Counter()
    for segment, counts in _mentions(view, week):
        commonest = np.argsort(-counts, kind="stable")[:CANDIDATES].tolist()
        now.update({segment.names[number]: int(counts[number]) for number in commonest})
    usual = dict.fromkeys(now, 0.0)
    for segment, counts in _mentions(view, before):
        for name in now:
            number = bisect_left(segment.names, name)
            if number < len(segment.names) and segment.names[number] == name:
                usual[name] += ratio * counts[number]
    return sorted(now, key=lambda name: ((usual[name] - now[name]) / (usual[name] + 1) ** 0.5, -len(name)))


def _mentions(view: View, wanted: np.ndarray) -> list[tuple[Segment, np.ndarray]]:
    """How often each of a segment's names is said in the wanted broadcasts."""
    found = []
    for part in view.snapshot.parts_with(wanted):
        segment = part.segment
        said = [
            segment.mentions[slice(*segment.mention_borders[entry : entry + 2])] for entry in part.entries
        ]
        found.append((segment, np.bincount(np.concatenate(said), minlength=len(segment.names))))
    return found


def _distinct(names: list[str], limit: int) -> list[str]:
    """One of Biden, Bidens and Joe Biden."""
    kept: list[str] = []
    for name in names:
        if len(kept) == limit:
            break
        last = name.split()[-1]
        if not any(_is_same(last, word) for other in kept for word in other.split()):
            kept.append(name)
    return kept


def _is_same(word: str, other: str) -> bool:
    """But for an ending."""
    stem = max(len(word), len(other)) - 2
    return word == other or (stem >= 4 and word[:stem] == other[:stem])
