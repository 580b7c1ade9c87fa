"""Which articles of one segment match a query."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retrieval.index.codec import EXACT, POSITION_BITS, TERMS, Places
from retrieval.index.segments import SegmentReader, merged
from retrieval.languages import Language
from retrieval.query.terms import Slot, join_numbers, readings
from retrieval.query.tree import And, Near, Node, Text


class Spans(NamedTuple):
    starts: Places
    length: int


class Matcher:
    """A query in one language. A part with no word in it, such as a lone dash, asks for nothing."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._readings = functools.cache(lambda text: readings(text, language))

    def match(self, node: Node, reader: SegmentReader) -> tuple[NDArray[np.bool_], list[NDArray[np.intp]]]:
        """Whether each article matches, and how often it has each of the words and phrases sought."""
        counts: list[NDArray[np.intp]] = []
        matches = self._match(node, reader, counts)
        return reader.chosen & (False if matches is None else matches), counts

    def _match(self, node: Node, reader: SegmentReader, counts: list) -> NDArray[np.bool_] | None:
        if isinstance(node, Text | Near):
            texts = [node] if isinstance(node, Text) else node.parts
            spans = [options for text in texts if (options := self._spans(text, reader))]
            if not spans:
                return None
            places = _near(spans, node.distance) if isinstance(node, Near) else _starts(spans[0])
            firsts = np.arange(len(reader.records), dtype=np.uint32) << POSITION_BITS
            counts.append(np.diff(np.searchsorted(places, firsts), append=len(places)))
            return counts[-1] > 0
        parts = join_numbers(node.parts, self._language) if isinstance(node, And) else node.parts
        found = [each for part in parts if (each := self._match(part, reader, counts)) is not None]
        if not found:
            return None
        if not isinstance(node, And):
            return np.any(found, axis=0)
        unwanted = [each for part in node.without if (each := self._match(part, reader, [])) is not None]
        return np.all([*found, *(~each for each in unwanted)], axis=0)

    def _spans(self, text: Text, reader: SegmentReader) -> list[Spans]:
        return [Spans(_phrase(slots, reader), len(slots)) for slots in self._readings(text)]


def _starts(options: list[Spans]) -> Places:
    return options[0].starts if len(options) == 1 else merged([spans.starts for spans in options])


def _places(slot: Slot, reader: SegmentReader) -> Places:
    field = EXACT if slot.exact else TERMS
    if slot.prefix:
        return merged([reader.places_of_prefix(field, term) for term in slot.terms])
    return reader.places_of_any(field, slot.terms)


def _phrase(slots: list[Slot], reader: SegmentReader) -> Places:
    starts = _places(slots[0], reader)
    for offset, slot in enumerate(slots[1:], start=1):
        if len(starts):
            starts = _common(starts + offset, _places(slot, reader)) - offset
    return starts


def _common(one: Places, other: Places) -> Places:
    fewer, more = sorted((one, other), key=len)
    return fewer[more.take(np.searchsorted(more, fewer), mode="clip") == fewer]


def _near(parts: list[list[Spans]], distance: int) -> Places:
    """Where a stretch starts that has every part, and at most `distance` other words."""
    lengths = [options[0].length for options in parts]
    places = [_starts(options).astype(np.int64) for options in parts]
    starts = merged([each.astype(np.uint32) for each in places])
    fits = np.ones(len(starts), bool)
    for number, (each, length) in enumerate(zip(places, lengths, strict=True)):
        times = sum(np.array_equal(each, other) for other in places[: number + 1])  # a word asked for twice
        last_start = starts.astype(np.int64) + distance + sum(lengths) - length
        fits &= np.searchsorted(each, last_start, side="right") - np.searchsorted(each, starts) >= times
    return starts[fits]
