"""A transcript as positions: its own words, and what the first pass heard in their place."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from archive.search.index.storage import borders
from recognizer.transcript import Transcript, span
from retrieval.languages import Language

CONTEXT_WORDS = 8  # on each side of a change, for phrases that run into it

Form = tuple[str, tuple[str, ...]]  # a token's exact spelling and its terms


@dataclass
class Passage:
    """By position."""

    forms: list[Form]
    pieces: list[str]  # joined, they give the text
    words: np.ndarray  # the number of the word that it belongs to


@dataclass
class Aside:
    """By position: the span of the transcript's words that it stands for, and whether it differs."""

    passage: Passage
    firsts: np.ndarray
    lasts: np.ndarray
    differs: np.ndarray


def passage_of(words: Sequence[str], language: Language) -> Passage:
    text = " ".join(words) + " "
    tokens = language.analyze(text)
    starts = [token.start for token in tokens]
    pieces = [text[start:end] for start, end in itertools.pairwise([0, *starts[1:], len(text)])]
    owners = borders(len(word) + 1 for word in words).searchsorted(starts, "right") - 1
    return Passage([(token.exact, token.terms) for token in tokens], pieces[: len(tokens)], owners)


def asides_of(transcript: Transcript, language: Language) -> Iterator[Aside]:
    for rows in _stretches(transcript):
        texts, *columns = zip(*rows, strict=True)
        passage = passage_of(texts, language)
        yield Aside(passage, *(np.array(column)[passage.words] for column in columns))


def _stretches(transcript: Transcript) -> Iterator[list[tuple[str, int, int, bool]]]:
    """The changes with the words around them. Changes close together share one stretch."""
    words = transcript.words
    places = [(span(words, change.start, change.end), change.before) for change in transcript.changes]
    heard = {place.start: (place.stop, before) for place, before in places if before.strip()}
    replaced = {number for first, (last, _) in heard.items() for number in range(first, last)}
    wanted = {
        number
        for first, (last, _) in heard.items()
        for number in range(max(first - CONTEXT_WORDS, 0), min(last + CONTEXT_WORDS, len(words)) + 1)
    }
    for _, run in itertools.groupby(enumerate(sorted(wanted)), key=lambda pair: pair[1] - pair[0]):
        rows = []
        for _, number in run:
            if number in heard:
                rows.append((heard[number][1], number, heard[number][0], True))
            if number not in replaced and number < len(words):
                rows.append((words[number].text, number, number + 1, False))
        yield rows
