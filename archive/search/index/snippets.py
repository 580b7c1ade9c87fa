"""The words around a match, with everything that the query sought marked."""

import itertools
import re
from dataclasses import dataclass

import numpy as np

from archive.search.index.matching import CLOSE_SECONDS, Spans
from archive.search.index.segment import Segment

LEAST_CONTEXT, MOST_CONTEXT = 5, 18  # positions on each side; in between, a sentence's border is taken
SENTENCE_END = re.compile(r"(?:[!?…]|(?:\w{4}|\b[^\WA-Z]\w+)\.)\W* ")  # not after "Mr." or an initial
WORD = re.compile(r"(.*[\w%$€£])(.*)", re.DOTALL)


@dataclass(frozen=True)
class Snippet:
    start: float  # of the matched word
    end: float  # when the last word shown begins
    parts: list[tuple[str, bool]]  # text, and whether it is marked
    heard: str  # the first pass's words, if only they match
    is_cut_before: bool
    is_cut_after: bool

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)

    @property
    def highlights(self) -> list[tuple[int, int]]:
        """Character offsets in `text`."""
        ends = itertools.accumulate(len(text) for text, _ in self.parts)
        return [
            (end - len(text), end) for end, (text, marked) in zip(ends, self.parts, strict=True) if marked
        ]


def snippet_at(segment: Segment, position: int, sought: list[list[Spans]], show_all: bool) -> Snippet:
    """With `show_all`, it reaches as far as the nearest match of each thing sought."""
    entry = int(segment.starts.searchsorted(np.int32(position), "right")) - 1
    blank, limit = segment.starts[entry : entry + 2].tolist()
    time, clock = int(segment.clock[position]), segment.clock[blank:limit]
    close = np.array([time - CLOSE_SECONDS * 1000, time + CLOSE_SECONDS * 1000 + 1], np.int32)
    earliest, latest = (clock.searchsorted(close) + blank).tolist()
    reach = [min(earliest, position - MOST_CONTEXT), max(latest, position + MOST_CONTEXT)]
    window = np.array(reach, np.int32).clip(blank, limit)
    marks = [[mark for spans in each for mark in _within(spans, window)] for each in sought]
    nearest = [min(each, key=lambda mark: abs(mark[0] - position)) for each in marks if each]
    core = [mark for mark in nearest if show_all or mark[0] == position]
    first, cut_before = _edge(segment, min(start for start, _ in core), blank + 1, step=-1)
    last, cut_after = _edge(segment, max(end for _, end in core), limit, step=1)
    marked = {place for each in marks for start, end in each for place in range(start, end)}
    return Snippet(
        start=(time - int(clock[0])) / 1000,
        end=int(segment.clock[last - 1] - clock[0]) / 1000,
        parts=_parts(pieces(segment, first, last), [place in marked for place in range(first, last)]),
        heard=_heard(segment, position, sought),
        is_cut_before=cut_before,
        is_cut_after=cut_after,
    )


def pieces(segment: Segment, first: int, last: int) -> list[str]:
    return segment.pieces.take(segment.shown[first:last])


def _within(spans: Spans, window: np.ndarray) -> list[tuple[int, int]]:
    part = slice(*spans.starts.searchsorted(window))
    starts = spans.starts[part]
    return list(zip(starts.tolist(), (starts + spans.lengths[part]).tolist(), strict=True))


def _edge(segment: Segment, origin: int, limit: int, step: int) -> tuple[int, bool]:
    """The first sentence border that leaves some context, else a word border; and whether it is a cut."""
    for place in itertools.count(origin, step):
        if (place - limit) * step >= 0:
            break
        if abs(place - origin) >= LEAST_CONTEXT:
            previous = segment.pieces[segment.shown[place - 1]]
            if SENTENCE_END.search(previous):
                return place, False
            if abs(place - origin) >= MOST_CONTEXT * (1 if " " in previous else 2):
                return place, True
    return limit, False


def _parts(texts: list[str], marks: list[bool]) -> list[tuple[str, bool]]:
    """A mark runs on over a hyphen, and over empty positions: a number's text is in its last one."""
    for index, text in enumerate(texts[:-1]):
        marks[index + 1] |= marks[index] and text[-1:] in "-"
    texts[-1] = texts[-1].rpartition(" ")[0] or texts[-1]  # without the next word's opening quote
    parts: list[tuple[str, bool]] = []
    for marked, run in itertools.groupby(zip(marks, texts, strict=True), key=lambda pair: pair[0]):
        text = "".join(text for _, text in run)
        word = WORD.match(text) if marked else None
        parts += [(word[1], True), (word[2], False)] if word else [(text, False)]
    return [part for part in parts if part[0]]


def _heard(segment: Segment, position: int, sought: list[list[Spans]]) -> str:
    """The change that holds the match, as the first pass had it."""
    here = [
        None if spans.asides is None else int(spans.asides[index] - segment.starts[-1])
        for spans in itertools.chain(*sought)
        for index in range(*spans.starts.searchsorted(np.array([position, position + 1], np.int32)))
    ]
    if None in here or not here[0]:
        return ""
    return _change_from(segment, here[0])


def _change_from(segment: Segment, place: int) -> str:
    def differs(place: int) -> bool:
        return segment.differing[place + 1] > segment.differing[place]

    first = last = next(filter(differs, itertools.count(place)))
    while differs(first - 1):
        first -= 1
    while differs(last):
        last += 1
    offset = int(segment.starts[-1])
    return "".join(pieces(segment, first + offset, last + offset)).strip(" .,;:!?")
