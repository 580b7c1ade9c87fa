"""Finding corrected places again in a run whose words have other times, as captions and speech have."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from archive.transcripts.retiming import INSTANT, retimed
from recognizer.transcript import Word, span, spread, text_of

REACH_SECONDS = 15  # live captions lag by up to ten
CONTEXT_LETTERS = 20  # on either side
SLACK_WORDS = 3  # the place may have so many more or fewer in the other run
MOST_UNLIKE = 0.6  # the share of letters that may differ; in unrelated text, about 0.8 do
INSIDE_WEIGHT = 3  # or a place would take in the words beside it that captions leave out
COST_OF_A_SECOND = 0.5  # in letters, so that of two like places the nearer wins
SHORTEST_SECONDS = 0.02


@dataclass(frozen=True)
class Pin:
    """`start`..`end` reads as `words`."""

    start: float
    end: float
    words: list[Word]
    seen: str = ""  # what the editor read there

    def overlaps(self, other: "Pin") -> bool:
        return self.start < other.end and other.start < self.end


class Script:
    """Words as one string of letters, since runs differ in spaces, case and punctuation."""

    def __init__(self, words: Sequence[Word]) -> None:
        keys = [_letters(word.text) for word in words]
        self.words, self.letters = words, "".join(keys)
        self._borders = [0, *itertools.accumulate(map(len, keys))]

    def around(self, place: slice) -> tuple[str, str, str]:
        """The letters before the place, in it and after it."""
        first, last = self._borders[place.start], self._borders[place.stop]
        before = self.letters[max(first - CONTEXT_LETTERS, 0) : first]
        return before, self.letters[first:last], self.letters[last : last + CONTEXT_LETTERS]


def relocated(pins: Sequence[Pin], old: Sequence[Word], new: Sequence[Word]) -> Iterator[Pin]:
    """Each pin of the first pass `old`, on its words in `new`. Without them, it keeps its time."""
    scripts, owners = (Script(old), Script(new)), dict[int, Pin]()
    for pin in pins:
        places = [] if _neighbours(pin, old) == _neighbours(pin, new) else _places_like(pin, *scripts)
        free = (place for place in places if all(pin.overlaps(owners.get(n, pin)) for n in _indexes(place)))
        place = next(free, None)
        moved = _pinned_to(place, pin, new) if place else pin
        owners |= dict.fromkeys(_indexes(span(new, moved.start, moved.end)), pin)
        yield moved


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _indexes(place: slice) -> range:
    return range(place.start, place.stop)


def _neighbours(pin: Pin, words: Sequence[Word]) -> list[tuple[str, float, float]]:
    return [(word.text, word.start, word.end) for word in words[span(words, pin.start - 1, pin.end + 1)]]


def _places_like(pin: Pin, old: Script, new: Script) -> list[slice]:
    """The likeliest first. The new run may have the words as they were heard, or as they were corrected."""
    was = span(old.words, pin.start, pin.end)
    before, heard, after = old.around(was)
    spellings, costs = {heard, _letters(pin.seen), _letters(text_of(pin.words))}, []
    for place in _nearby(pin, len(_indexes(was)), new.words):
        lead_in, own, lead_out = new.around(place)
        inside = min(Levenshtein.distance(own, spelling) for spelling in spellings)
        outside = Levenshtein.distance(lead_in, before) + Levenshtein.distance(lead_out, after)
        if inside + outside <= MOST_UNLIKE * len(before + heard + after):
            shift = abs(new.words[place.start].start - pin.start)
            costs.append((INSIDE_WEIGHT * inside + outside + COST_OF_A_SECOND * shift, place))
    return [place for _, place in sorted(costs, key=lambda pair: pair[0])]


def _nearby(pin: Pin, length: int, words: Sequence[Word]) -> Iterator[slice]:
    for first in _indexes(span(words, pin.start - REACH_SECONDS, pin.start + REACH_SECONDS)):
        for last in range(first + max(length - SLACK_WORDS, 0), first + length + SLACK_WORDS + 1):
            if last <= len(words):
                yield slice(first, last)


def _pinned_to(place: slice, pin: Pin, words: Sequence[Word]) -> Pin:
    texts = [word.text for word in pin.words]
    if own := words[place]:
        return Pin(own[0].start, max(own[-1].end, own[-1].middle + INSTANT), retimed(own, texts))
    # The run lacks these words, so they go just before the one that follows.
    following = words[place.start].start
    start = max(words[place.start - 1].end if place.start else 0, following - (pin.end - pin.start))
    end = max(following, start + SHORTEST_SECONDS)
    return Pin(start, end, spread(texts, start, end))
