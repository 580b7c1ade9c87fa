"""Answering a query's tree from one segment. A match is the position of its first word."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from archive.search.index.segment import Segment
from retrieval.languages import Language
from retrieval.query import And, Near, Node, Or, Text
from retrieval.query.terms import Slot, join_numbers, readings

CLOSE_SECONDS = 30  # how near in time the parts of "a b" and "a -b" are sought
NOWHERE = np.zeros(0, np.int32)


class Spans(NamedTuple):
    """Matches of one reading of a word or phrase, in order."""

    starts: np.ndarray
    lengths: np.ndarray
    asides: np.ndarray | None = None  # where each was found, if only the first pass heard it


class Interpreter:
    """What depends on the language alone, worked out once for all its segments."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.readings = cache(lambda text: readings(text, language))
        self.rarest_first = cache(self._rarest_first)
        self.parts = cache(lambda node: self.rarest_first(tuple(join_numbers(node.parts, language))))

    def _rarest_first(self, nodes: tuple[Node, ...]) -> list[Node]:
        """By the language's word list, so that neither their order nor the archive changes a count."""
        known = (node for node in nodes if not isinstance(node, Text) or self.readings(node))
        return sorted(known, key=lambda node: (self._frequency(node), repr(node)))

    def _frequency(self, node: Node) -> float:
        if isinstance(node, Text):
            return min(map(self.language.frequency, self.language.words(node.text)), default=1.0)
        frequencies = map(self._frequency, node.parts)
        return sum(frequencies) if isinstance(node, Or) else min(frequencies)


class Matcher:
    def __init__(self, segment: Segment, interpreter: Interpreter, with_heard: bool) -> None:
        self.segment, self._interpreter, self._with_heard = segment, interpreter, with_heard
        self._spans: dict[Text, list[Spans]] = {}

    def matches(self, node: Node, with_heard: bool = True) -> np.ndarray:
        """Where several parts must meet, the mentions of the rarest are the matches."""
        match node:
            case Text():
                return union([each.starts for each in self.spans(node) if with_heard or each.asides is None])
            case Or():
                return union([self.matches(part, with_heard) for part in node.parts])
            case And():
                return self._all(node, with_heard)
            case Near():
                return self._near(node)

    def disjoint_matches(self, node: Node) -> list[np.ndarray]:
        """The matches in several lists. Counting them needs no merge, which for "the" is most of the work."""
        if isinstance(node, Text) and len(self._interpreter.readings(node)) == 1:
            return [each.starts for each in self.spans(node)]
        return [self.matches(node)]

    def sought(self, node: Node) -> list[list[Spans]]:
        """The matches of each word and phrase that the node looks for."""
        if isinstance(node, Text):
            return [self.spans(node)]
        parts = self._interpreter.parts(node) if isinstance(node, And) else node.parts
        return [spans for part in parts for spans in self.sought(part)]

    def spans(self, text: Text) -> list[Spans]:
        if text not in self._spans:
            self._spans[text] = self._find_spans(text)
        return self._spans[text]

    def _find_spans(self, text: Text) -> list[Spans]:
        said, heard = [], []
        for slots in self._interpreter.readings(text):
            asides = []
            for starts in find_phrase(self.segment, slots):
                count = starts.searchsorted(self.segment.starts[-1])
                said.append(Spans(starts[:count], np.broadcast_to(np.int32(len(slots)), count)))
                asides.append(starts[count:])
            if self._with_heard and len(starts := union(asides)):
                heard.append((starts, len(slots)))
        return said + [_only_heard(self.segment, starts, length, said) for starts, length in heard]

    def _all(self, node: And, with_heard: bool) -> np.ndarray:
        parts = self._interpreter.parts(node)
        found = self.matches(parts[0], with_heard) if parts else NOWHERE
        for part in parts[1:]:
            if len(found):
                found = found[self._is_close(found, self.matches(part, with_heard))]
        for part in node.without:
            if len(found):
                found = found[~self._is_close(found, self.matches(part, with_heard=False))]
        return found

    def _is_close(self, positions: np.ndarray, others: np.ndarray) -> np.ndarray:
        clock, places = self.segment.clock, others.searchsorted(positions)
        times = clock.take(positions)

        def is_close(indexes: np.ndarray) -> np.ndarray:
            return abs(clock.take(others.take(indexes, mode="clip")) - times) <= CLOSE_SECONDS * 1000

        return is_close(places - 1) | is_close(places) if len(others) else np.zeros(len(positions), bool)

    def _near(self, node: Near) -> np.ndarray:
        texts = [self.spans(part) for part in self._interpreter.rarest_first(node.parts)]  # type: ignore[arg-type]
        found = []
        for spans in texts[0] if texts else []:
            keep = np.ones(len(spans.starts), bool)
            for readings_of_other in texts[1:]:
                near = [_is_near(self.segment, spans, other, node.distance) for other in readings_of_other]
                keep &= np.any(near, axis=0)
            found.append(spans.starts[keep])
        return union(found)


def find_phrase(segment: Segment, slots: Sequence[Slot]) -> list[np.ndarray]:
    """Take the positions of the rarest word, and look at what stands beside them. In disjoint lists."""
    choices = []
    for slot in slots:
        choices.append(segment.forms_for(slot))
        if not len(choices[-1]):
            return [NOWHERE]
    if len(choices) == 1:
        return segment.positions(choices[0])
    rarest, *others = sorted(range(len(slots)), key=lambda offset: segment.frequency(choices[offset]))
    starts = union(segment.positions(choices[rarest])) - rarest
    starts = starts[starts.searchsorted(np.int32(0)) :]
    for offset in others:
        beside = segment.forms[min(offset, len(segment.forms) - 1) :].take(starts, mode="clip")
        starts = starts.compress(_is_among(choices[offset], segment.form_count)(beside))
    return [starts]


def _is_among(forms: np.ndarray, form_count: int) -> Callable[[np.ndarray], np.ndarray]:
    if len(forms) == 1:
        return lambda found: found == forms[0]
    table = np.zeros(form_count, bool)
    table[forms] = True
    return table.take


def _only_heard(segment: Segment, starts: np.ndarray, length: int, said: list[Spans]) -> Spans:
    """Move matches in the asides to their place in the transcript, unless that matches by itself."""
    places = starts - segment.starts[-1]
    places = places[segment.differing[length:].take(places) > segment.differing.take(places)]
    firsts, lasts = segment.origins[places], segment.origin_ends[places + length - 1]
    is_new = np.ones(len(places), bool)
    is_new[1:] = firsts[1:] > firsts[:-1]
    for spans in said:
        is_new &= spans.starts.searchsorted(firsts) == spans.starts.searchsorted(
            np.maximum(lasts, firsts + 1)
        )
    return Spans(firsts[is_new], (lasts - firsts)[is_new].clip(min=1), places[is_new] + segment.starts[-1])


def _is_near(segment: Segment, spans: Spans, others: Spans, distance: int) -> np.ndarray:
    """Whether another span ends shortly before each, or starts shortly after it, in the same broadcast."""
    if not len(others.starts):
        return np.zeros(len(spans.starts), bool)
    ends, other_ends = spans.starts + spans.lengths, others.starts + others.lengths
    before = other_ends.take(other_ends.searchsorted(spans.starts, "right") - 1, mode="clip")
    after = others.starts.take(others.starts.searchsorted(ends), mode="clip")
    entry = segment.starts.searchsorted(spans.starts, "right")
    earliest = np.maximum(spans.starts - distance, segment.starts[entry - 1] + 1)
    latest = np.minimum(ends + distance, segment.starts[entry])
    return (earliest <= before) & (before <= spans.starts) | (ends <= after) & (after <= latest)


def union(lists: Sequence[np.ndarray]) -> np.ndarray:
    lists = [positions for positions in lists if len(positions)]
    if len(lists) < 2:
        return lists[0] if lists else NOWHERE
    merged = np.concatenate(lists)
    merged.sort(kind="stable")  # merges the runs that are in order already
    repeats = np.flatnonzero(merged[1:] == merged[:-1])
    return np.delete(merged, repeats) if len(repeats) else merged
