"""The first pass's words as one sequence, and the spans of it that may be replaced."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, starmap

from recognizer.acoustic.hearing import HeardWord, Hearing, Segment
from recognizer.adaptation.lexicon import Lexicon
from recognizer.adaptation.phones import pronounce
from retrieval.languages import Language

LONGEST_SPAN = 3  # words
SURE = 0.95  # a first-pass confidence
RARE, UNUSUAL = 1e-6, 5e-6  # frequencies of words
_MARKS = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)
# A name's possessive stays as it was heard, like its punctuation.
_POSSESSIVE = re.compile(r"(\W*)(\w{3}.*?)('s\W*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class RunnerUp:
    """What the first pass nearly wrote."""

    words: tuple[str, ...]
    phones: str


@dataclass(frozen=True, slots=True)
class Place:
    """A heard word and where it stands."""

    word: HeardWord
    segment: Segment
    index: int  # in the segment
    opening: str  # the marks before it
    text: str
    closing: str
    key: str
    phones: str
    frequency: float
    is_fixed: bool  # initials, or part of a number that is put into digits
    is_protected: bool  # it is or holds a number or a negation
    opens_sentence: bool
    runners_up: tuple[RunnerUp, ...]

    @property
    def is_rare(self) -> bool:
        return self.frequency < RARE

    @property
    def is_clear(self) -> bool:
        """A common word that the first pass was sure of."""
        return self.word.confidence >= SURE and not self.is_rare


@dataclass(frozen=True, slots=True, eq=False)
class Span:
    first: int  # among the broadcast's places
    places: Sequence[Place]
    letters: str
    phones: str
    is_clear: bool

    @property
    def last(self) -> int:
        return self.first + len(self.places)

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(place.key for place in self.places)

    @property
    def text(self) -> str:
        return " ".join(place.text for place in self.places)

    @property
    def sounds(self) -> list[str]:
        """Its phones and, for one word, its runners-up's: the ways in which the first pass heard it."""
        others = self.places[0].runners_up if len(self.places) == 1 else ()
        return [self.phones, *(other.phones for other in others)]


def places_of(hearing: Hearing, language: Language, lexicon: Lexicon) -> list[Place]:
    found = [(word, part, index) for part in hearing.segments for index, word in enumerate(part.words)]
    texts = [word.text for word, _, _ in found]
    parts = [split_marks(text) for text in texts]
    distinct = list({text for _, text, _ in parts})
    others = [_alternatives(word) for word, _, _ in found]
    spoken = list({*distinct, *(text for own in others for words in own for text in words)})
    phones = dict(zip(spoken, pronounce(spoken, language), strict=True))
    frequencies = _frequencies(distinct, language, lexicon)
    protected = {text for text in distinct if is_protected(text, language)}
    numbers = {at for first, last, _ in language.write_numbers(texts) for at in range(first, last)}
    openers = _sentence_starts(texts, language)
    return [
        Place(
            *found[at],
            *parts[at],
            key=language.key(text),
            phones=phones[text],
            frequency=frequencies[text],
            is_fixed=at in numbers or "." in text,
            is_protected=text in protected,
            opens_sentence=at in openers,
            runners_up=tuple(
                RunnerUp(words, "".join(map(phones.__getitem__, words))) for words in others[at]
            ),
        )
        for at, (_, text, _) in enumerate(parts)
    ]


def _alternatives(word: HeardWord) -> list[tuple[str, ...]]:
    return [tuple(split_marks(part)[1] for part in text.split()) for text, _ in word.alternatives]


def _frequencies(words: Sequence[str], language: Language, lexicon: Lexicon) -> dict[str, float]:
    """A word with hyphens is as familiar as its rarest part."""
    parts = list({part for word in words for part in word.split("-")})
    listed = dict(zip(parts, lexicon.frequencies_of(map(language.key, parts)).tolist(), strict=True))
    return {word: min(listed[part] for part in word.split("-")) for word in words}


def split_marks(word: str) -> tuple[str, str, str]:
    marks = (not word.islower() and _POSSESSIVE.fullmatch(word)) or _MARKS.fullmatch(word)
    assert marks
    return marks[1], marks[2], marks[3]


def is_protected(word: str, language: Language) -> bool:
    """Whether it is or holds a number or a negation, which no news may add, drop or alter."""
    return any(language.is_number(part) or language.is_negation(part) for part in {word, *word.split("-")})


def letters_of(keys: Sequence[str]) -> str:
    return "".join(keys).replace("-", "").replace("'", "").replace(" ", "")


def spans_of(places: Sequence[Place], story: range, language: Language) -> Iterator[Span]:
    for first in story:
        yield from (_span(first, [part]) for part in _hyphenated_parts(places[first], language))
        for last in range(first + 1, min(first + LONGEST_SPAN, story.stop) + 1):
            own = places[first:last]
            if own[-1].is_fixed or own[-1].is_protected or not all(starmap(_joins, pairwise(own))):
                break
            yield _span(first, own)


def _span(first: int, own: Sequence[Place]) -> Span:
    letters, phones = letters_of([place.key for place in own]), "".join(place.phones for place in own)
    return Span(first, own, letters, phones, all(place.is_clear for place in own))


def _hyphenated_parts(place: Place, language: Language) -> Iterator[Place]:
    """Each part as a word of its own, with the others counted among its marks."""
    parts = place.text.split("-")
    if len(parts) == 1 or not all(parts) or place.is_fixed:
        return
    for at, (text, phones) in enumerate(zip(parts, pronounce(parts, language), strict=True)):
        if not is_protected(text, language):
            yield replace(
                place,
                opening=place.opening + "-".join([*parts[:at], ""]),
                text=text,
                closing="-".join(["", *parts[at + 1 :]]) + place.closing,
                key=language.key(text),
                phones=phones,
                frequency=language.frequency(text),
                opens_sentence=place.opens_sentence and at == 0,
                runners_up=(),
            )


def _joins(left: Place, right: Place) -> bool:
    return left.segment is right.segment and not left.closing and not right.opening


def _sentence_starts(texts: Sequence[str], language: Language) -> set[int]:
    starts, at = set(), 0
    for sentence in language.sentences(" ".join(text.replace(" ", "") for text in texts)):
        starts.add(at)
        at += len(sentence.split())
    return starts
