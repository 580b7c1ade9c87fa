"""The selection criteria. Each offers words for the spans of a story; none decides anything."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from recognizer.adaptation.clues import BEST_OF_LEXICON, FAR, NEAR, Clues, Pairs
from recognizer.adaptation.days import counts_on
from recognizer.adaptation.lexicon import texts
from recognizer.adaptation.matching import Entry, entry_at, near_pairs
from recognizer.adaptation.phones import feature_costs

Criterion = Callable[[Clues], Pairs]

SHORTEST_STEM, LONGEST_SUFFIX = 5, 4
INFLECTED_NAMES = 60


def glossary(clues: Clues) -> Pairs:
    """The editors' terms, by their spelling and by what they sound like."""
    language = clues.sources.language
    for span, entry in clues.near(clues.sources.terms):
        # "Apple" in the glossary does not put a capital on every apple.
        is_plain_word = all(map(language.is_known, entry.words)) and span.text.lower() == entry.text.lower()
        if not is_plain_word:
            yield span, entry


def okapi(clues: Clues) -> Pairs:
    """The words and names that stand out in the story's articles."""
    return clues.near(clues.topical)


def topicality(clues: Clues) -> Pairs:
    """Words that the news of the days around the broadcast printed."""
    for found in (clues.by_letters, clues.by_phones):
        counts = counts_on(clues.sources.days, texts(clues.sources.lexicon.keys[found.rows]))
        yield from clues.likeliest(clues.words, found, FAR, counts)


def broadcast(clues: Clues) -> Pairs:
    """The broadcast's own rare words, so that one person keeps one spelling."""
    return near_pairs(clues.doubtful, clues.own_words, NEAR)


def alternatives(clues: Clues) -> Pairs:
    """The first pass's runners-up where they make words, and the story's words that are near one."""
    language, lexicon = clues.sources.language, clues.sources.lexicon
    heard_as = {}
    for span in clues.words:
        for other in span.places[0].runners_up:
            entry = Entry(other.words, tuple(map(language.key, other.words)), other.phones)
            heard_as[replace(span, letters=entry.letters, phones=entry.phones)] = span
            if (lexicon.rows(entry.keys) >= 0).all():
                yield span, entry
    for runner_up, entry in near_pairs(list(heard_as), clues.topical, NEAR):
        yield heard_as[runner_up], entry


def grapheme(clues: Clues) -> Pairs:
    return clues.likeliest(clues.words, clues.by_letters, NEAR)


def phone_equality(clues: Clues) -> Pairs:
    return clues.likeliest(clues.words, clues.by_phones, NEAR)


def phone_hamming(clues: Clues) -> Pairs:
    """A substitution costs the share of phonetic features that differ."""
    return clues.likeliest(clues.words, clues.reweighed(feature_costs()), NEAR)


def confusability(clues: Clues) -> Pairs:
    """A substitution costs the less, the more often the first pass has made it."""
    return clues.likeliest(clues.words, clues.reweighed(clues.sources.confusions), NEAR)


def morphology(clues: Clues) -> Pairs:
    """The commonest words that share a stem with a heard one."""
    lexicon = clues.sources.lexicon
    for span in clues.words:
        key = span.keys[0]
        stem = key[: max(SHORTEST_STEM, len(key) - LONGEST_SUFFIX)]
        if len(stem) >= SHORTEST_STEM:
            rows = np.array(lexicon.starting_with(stem), int)
            rows = rows[np.char.str_len(lexicon.keys[rows]) <= len(stem.encode()) + LONGEST_SUFFIX]
            for row in rows[np.argsort(-lexicon.frequencies[rows])[:BEST_OF_LEXICON]]:
                yield span, entry_at(row, lexicon)


def compounds(clues: Clues) -> Pairs:
    """Words that are, or sound like, two heard ones joined."""
    lexicon = clues.sources.lexicon
    for span, row in zip(clues.joined, lexicon.rows(span.letters for span in clues.joined), strict=True):
        if row >= 0:
            yield span, entry_at(row, lexicon)
    yield from clues.likeliest(clues.joined, clues.sounding_like(clues.joined), NEAR)


def inflections(clues: Clues) -> Pairs:
    """Forms made by rule from the articles' names: the news may print another case than was spoken."""
    language = clues.sources.language
    names = [entry for entry in clues.topical if len(entry.words) == 1 and entry.text.istitle()]
    forms = {form: name for name in names[:INFLECTED_NAMES][::-1] for form in language.inflections(name.text)}
    entries = [
        replace(form, made_from=forms[form.text]) for form in clues.entries([[form] for form in forms])
    ]
    return near_pairs(clues.doubtful, entries, NEAR)


# A word that several offer is credited to the first.
CRITERIA: dict[str, Criterion] = {
    criterion.__name__: criterion
    for criterion in (
        *(glossary, okapi, inflections, topicality, broadcast, grapheme, phone_equality, phone_hamming),
        *(confusability, morphology, compounds, alternatives),
    )
}
DEFAULT_CRITERIA = tuple(CRITERIA)
