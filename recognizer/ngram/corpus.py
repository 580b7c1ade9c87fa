"""News as training text: split into sentences, with duplicates and junk dropped."""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import numpy as np

from recognizer.ngram.trigrams import END, MARKERS, MOST_WORDS, START
from retrieval.languages import Language

SENTENCE_LENGTHS = range(3, 101)
LONGEST_WORD = 48
SAME_ENDS = 7  # words; copies of a sentence are often cut short, or get a dateline
LEAST_FAMILIAR_SHARE = 0.5
_MARKUP = re.compile(r"://|www\.|[|{}<>©=_]|\w@\w")
_SPARE_IDS = 1000  # for the classes, and the rest of a sentence


@dataclass(frozen=True)
class Document:
    id: int
    day: date
    text: str


def token_of(word: str, language: Language) -> str:
    """The word's key, as one token that is safe to hand to KenLM."""
    return word if word in MARKERS else "".join(language.key(word).split())[:LONGEST_WORD] or MARKERS[0]


class Cleaner:
    """Yields each sentence once, over all the texts that it is given."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._seen: set[int] = set()
        self._is_familiar = lru_cache(200_000)(language.is_familiar)

    def sentences(self, text: str) -> list[list[str]]:
        kept = []
        for sentence in self.language.sentences(self.language.tidy(text)):
            words = self.language.words(sentence)
            ends = [hash(" ".join(end).lower()) for end in (words[:SAME_ENDS], words[-SAME_ENDS:])]
            if self._seen.isdisjoint(ends) and not self._is_junk(sentence, words):
                self._seen.update(ends)
                kept.append(words)
        return kept

    def _is_junk(self, sentence: str, words: list[str]) -> bool:
        """Menus, markup, tables of figures, and text that is misspelt or in another language."""
        if len(words) not in SENTENCE_LENGTHS or _MARKUP.search(sentence):
            return True
        if 2 * sum(word[0].isdigit() for word in words) > len(words):
            return True
        plain = list(filter(str.islower, words))  # names are in no dictionary
        return sum(map(self._is_familiar, plain)) < LEAST_FAMILIAR_SHARE * len(plain)


@dataclass(frozen=True)
class Corpus:
    """Sentences as ids of words as they were written, each between START and END."""

    written: list[str]
    text: np.ndarray

    @property
    def word_count(self) -> int:
        return int((self.text > END).sum())

    def mapped(self, tokens: Sequence[str], also: Iterable[str] = ()) -> tuple[list[str], np.ndarray]:
        """The distinct tokens and the text in their ids, given the token of each written word."""
        ids = {token: index for index, token in enumerate(dict.fromkeys([*MARKERS, *also, *tokens]))}
        return list(ids), np.fromiter(map(ids.__getitem__, tokens), np.int32)[self.text]

    def start(self, length: int) -> "Corpus":
        """The text's first places. Words are numbered as they first appear."""
        text = self.text[:length]
        return Corpus(self.written[: int(text.max(initial=END)) + 1], text)


class CorpusBuilder:
    def __init__(self) -> None:
        self._ids = {marker: index for index, marker in enumerate(MARKERS)}
        self._text = array("i")
        self.word_count = 0

    def __len__(self) -> int:
        return len(self._text)

    def add(self, sentences: Iterable[Sequence[str]]) -> None:
        ids = self._ids
        for words in sentences:
            if len(ids) + len(words) < MOST_WORDS - _SPARE_IDS:
                self._text.extend([START, *[ids.setdefault(word, len(ids)) for word in words], END])
                self.word_count += len(words)

    def corpus(self) -> Corpus:
        return Corpus(list(self._ids), np.array(self._text, np.int32))


def corpus_of(sentences: Iterable[Sequence[str]]) -> Corpus:
    builder = CorpusBuilder()
    builder.add(sentences)
    return builder.corpus()
