"""Finding the words of a vocabulary that look or sound like heard spans."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from recognizer.adaptation.heard import Span, letters_of
from recognizer.adaptation.lexicon import Lexicon, texts
from recognizer.adaptation.phones import skeleton
from recognizer.adaptation.signatures import nearest, signatures
from recognizer.transcript import GlossaryTerm
from retrieval.languages import Language

NEAREST_ENTRIES = 12  # a span and criterion
SHORTLIST = 150  # words of the lexicon that are compared with a span, by letters and again by phones


@dataclass(frozen=True, slots=True)
class Entry:
    """One or more words that might have been said."""

    words: tuple[str, ...]
    keys: tuple[str, ...]
    phones: str
    is_cased: bool = True  # the general word list does not know which words are names
    said_as: str = ""  # another spelling, for the acoustic model
    made_from: "Entry | None" = None  # the printed form, if this one was made by rule

    @property
    def printed(self) -> "Entry":
        """The form that the news speaks for."""
        return self.made_from or self

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def letters(self) -> str:
        return letters_of([self.said_as.lower()] if self.said_as else self.keys)


def entries_of(phrases: Sequence[Sequence[str]], language: Language, lexicon: Lexicon) -> list[Entry]:
    words = list({word for phrase in phrases for word in phrase})
    phones = lexicon.pronunciations(words, language)
    return [
        Entry(tuple(phrase), tuple(map(language.key, phrase)), "".join(phones[word] for word in phrase))
        for phrase in phrases
    ]


def glossary_entries(terms: Sequence[GlossaryTerm], language: Language, lexicon: Lexicon) -> list[Entry]:
    """Each term as it sounds, as it is written, and each name in it, since people go by their surnames."""
    terms = [term for term in terms if language.words(term.text)]
    sounded = [term for term in terms if language.words(term.sounds_like)]
    written = entries_of([term.text.split() for term in sounded], language, lexicon)
    sounds = entries_of([language.words(term.sounds_like) for term in sounded], language, lexicon)
    names = [[word] for term in terms for word in language.words(term.text) if word[0].isupper()]
    names = [name for name in names if not language.is_known(name[0])]
    return [
        *(
            replace(term, phones=sound.phones, said_as=sound.text)
            for term, sound in zip(written, sounds, strict=True)
        ),
        *entries_of([term.text.split() for term in terms] + names, language, lexicon),
    ]


def entry_at(row: int, lexicon: Lexicon) -> Entry:
    key, spelling, phones = (
        column[row].decode() for column in (lexicon.keys, lexicon.spellings, lexicon.phones)
    )
    return Entry((spelling,), (key,), phones, is_cased=bool(lexicon.votes[row] >= 1))


def near_pairs(spans: Sequence[Span], entries: Sequence[Entry], reach: float) -> Iterator[tuple[Span, Entry]]:
    """Each span's nearest entries, by letters or phones, within `reach`: a share of their length."""
    by_letters = apart([span.letters for span in spans], [entry.letters for entry in entries])
    by_phones = apart([span.phones for span in spans], [entry.phones for entry in entries])
    distances = np.minimum(by_letters, by_phones)
    rows, columns = np.nonzero(distances <= reach)
    for at in best_of_each(rows, distances[rows, columns], NEAREST_ENTRIES).tolist():
        yield spans[int(rows[at])], entries[int(columns[at])]


def best_of_each(groups: np.ndarray, costs: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` lowest costs in each group."""
    order = np.lexsort((costs, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return order[ranks < count]


def homophones(spans: Sequence[Span], entries: Sequence[Entry]) -> Iterator[tuple[Span, Entry]]:
    """Pairs that differ at most in their vowels."""
    alike = defaultdict(list)
    for entry in entries:
        alike[skeleton(entry.phones)].append(entry)
    return ((span, entry) for span in spans for entry in alike.get(skeleton(span.phones), ()))


def apart(heard: Sequence[str], offered: Sequence[str]) -> np.ndarray:
    return cdist(heard, offered, scorer=Levenshtein.normalized_distance)


@dataclass(frozen=True)
class Neighbours:
    """Pairs of a span and a row of the lexicon, with their edit distance as a share of their length."""

    spans: np.ndarray
    rows: np.ndarray
    distances: np.ndarray


def neighbours(heard: Sequence[str], column: np.ndarray, signed: np.ndarray, reach: float) -> Neighbours:
    """The rows within `reach` of each heard text, in a column of the lexicon with its signatures."""
    found = {}
    distinct = list(set(heard))
    asked = signatures(np.array([text.encode() for text in distinct], column.dtype))
    for text, signature in zip(distinct, asked.T, strict=True):
        rows = nearest(signature, signed, SHORTLIST)
        distances = apart([text], texts(column[rows]))[0]
        found[text] = rows[distances <= reach], distances[distances <= reach]
    return Neighbours(
        np.repeat(np.arange(len(heard)), [len(found[text][0]) for text in heard]),
        np.concatenate([np.zeros(0, int), *(found[text][0] for text in heard)]),
        np.concatenate([np.zeros(0), *(found[text][1] for text in heard)]),
    )
