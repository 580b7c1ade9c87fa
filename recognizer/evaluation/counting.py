"""The counts that a pass is judged by."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from recognizer.adaptation.days import DayCounts, counts_on
from recognizer.adaptation.heard import RARE
from recognizer.evaluation.alignment import Mistake, mistakes, scored_words
from retrieval.languages import Language

BORDER_TOLERANCE = 5.0  # seconds


@dataclass(frozen=True)
class Reference:
    """What was said, with the places of its rare words and of those among them that the news printed."""

    words: list[str]
    rare: set[int]
    printed: set[int]


@dataclass(frozen=True)
class Told:
    """A story's words after a pass, and all those that the pass could choose from."""

    words: list[str]
    vocabulary: Collection[str]


def reference_of(text: str, language: Language, days: Sequence[DayCounts]) -> Reference:
    words = scored_words(text, language)
    rare = [at for at, word in enumerate(words) if word.isalpha() and language.frequency(word) < RARE]
    return Reference(words, set(rare), set(compress(rare, counts_on(days, [words[at] for at in rare]))))


def count_pass(reference: Reference, stories: Sequence[Told], first_pass: Sequence[Told]) -> Counter[str]:
    found, found_first = (mistakes(reference.words, _words(told)) for told in (stories, first_pass))
    missed, missed_first = ({at for mistake in run for at in mistake.said} for run in (found, found_first))
    outside = _outside(reference, found, stories)
    return Counter(
        words=len(reference.words),
        errors=sum(mistake.errors for mistake in found),
        rare_missed=len(missed & reference.rare),
        printed_missed=len(missed & reference.printed),
        fixed=len(missed_first - missed),
        broken=len(missed - missed_first),
        first_missed=len(missed_first),
        held=len(missed_first - outside),
        oov=len(outside),
        oov_errors=sum(mistake.errors for mistake in found if not outside.isdisjoint(mistake.said)),
    )


def count_borders(true_starts: Sequence[float], found_starts: Sequence[float]) -> Counter[str]:
    """The first story's start is no border. Each found border answers for one true one."""
    waiting = list(found_starts[1:])
    counts = Counter(true_borders=len(true_starts[1:]), found_borders=len(waiting))
    for border in true_starts[1:]:
        if near := [start for start in waiting if abs(start - border) <= BORDER_TOLERANCE]:
            waiting.remove(near[0])
            counts["right_borders"] += 1
    return counts


def _words(stories: Sequence[Told]) -> list[str]:
    return [word for story in stories for word in story.words]


def _outside(reference: Reference, found: Sequence[Mistake], stories: Sequence[Told]) -> set[int]:
    """The places of the missed words that their story's vocabulary lacked."""
    starts = np.cumsum([len(story.words) for story in stories[:-1]])
    vocabularies = [story.vocabulary for story in stories] or [()]
    return {
        at
        for mistake in found
        for at in mistake.said
        if reference.words[at] not in vocabularies[np.searchsorted(starts, mistake.written.start, "right")]
    }
