"""One language: the single door to its words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from retrieval.languages import number_writing, sentences
from retrieval.languages.analyzer import Analyzer, Token
from retrieval.languages.diacritics import Diacritics
from retrieval.languages.dictionary import Dictionary
from retrieval.languages.morphology import Morphology
from retrieval.languages.pronunciation import Phones, phones_of, spelled_out
from retrieval.languages.rules import Rules
from retrieval.languages.speaking import Speaker
from retrieval.languages.spelling import HYPHENS, Spelling
from retrieval.languages.word_classes import WordClasses


class _Tools:
    """What the languages of a group share, with its caches. Tables open when first asked."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.spelling = Spelling(rules)
        self.dictionary = Dictionary(rules, self.spelling)
        self.morphology = Morphology(rules, self.spelling, self.dictionary)
        self.word_classes = WordClasses(rules, self.spelling, self.dictionary, self.morphology)
        self.diacritics = Diacritics(rules, self.dictionary) if rules.restores_diacritics else None

    @cached_property
    def analyzer(self) -> Analyzer:
        return Analyzer(self.rules, self.spelling, self.morphology)

    @cached_property
    def splitter(self) -> sentences.SentenceSplitter:
        return sentences.SentenceSplitter(self.rules, self.dictionary)


_tools_for = cache(_Tools)


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    code: str
    name: str
    aliases: tuple[str, ...]
    rules: Rules

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    @cached_property
    def _tools(self) -> _Tools:
        return _tools_for(self.rules)

    @property
    def group(self) -> str:
        """The code under which news and models are kept: "sh" for Croatian, Bosnian and Serbian."""
        return self.rules.group

    @property
    def alphabet(self) -> str:
        """The letters, in both cases, that the acoustic model may write."""
        return self.rules.letters + "".join(c.upper() for c in self.rules.letters if len(c.upper()) == 1)

    # Search

    def analyze(self, text: str) -> list[Token]:
        return self._tools.analyzer.analyze(text)

    def readings(self, text: str) -> list[list[Token]]:
        """The phrases that a query's word or phrase stands for. The first is `analyze(text)`."""
        return self._tools.analyzer.readings(text)

    def fold(self, word: str) -> str:
        return self._tools.spelling.fold(word)

    # Text

    def words(self, text: str) -> list[str]:
        return sentences.words(text)

    def sentences(self, text: str) -> list[str]:
        return self._tools.splitter.split(text)

    def transliterate(self, text: str) -> str:
        return self._tools.spelling.transliterate(text)

    def tidy(self, text: str) -> str:
        """News as a transcript would spell it: one script, with the diacritics that it lacked."""
        text = self._tools.spelling.normalize(text)
        return self._tools.diacritics.restore(text) if self._tools.diacritics else text

    # Words

    def key(self, word: str) -> str:
        """A word's identity in language models and lexicons. Not a spelling: Müller is "mueller"."""
        return self._tools.dictionary.key(word)

    def stem(self, word: str) -> str:
        return self._tools.morphology.stems(self.fold(self.key(word).removesuffix("'s")))[0]

    def frequency(self, word: str) -> float:
        """Its share of all words in general use; 0 if the word list lacks it."""
        return self._tools.dictionary.frequency(word)

    def frequent_words(self, count: int) -> list[str]:
        return self._tools.dictionary.frequent_words(count)

    def is_known(self, word: str) -> bool:
        return bool(self._tools.dictionary.lemmas(self.fold(self.key(word))))

    def is_familiar(self, word: str) -> bool:
        """Whether the best word list that the language has holds the word. Without a list, any does."""
        if self.rules.lemma_dictionary:
            return self.is_known(word)
        return self.frequency(word) > 0 or not self.frequent_words(1)

    def inflections(self, word: str) -> list[str]:
        """Its other cases, made by rule, and its spellings in other dialects."""
        return self._tools.morphology.inflections(word)

    def compound_parts(self, word: str) -> tuple[str, ...]:
        """The lemmas that a compound is made of; nothing for any other word."""
        compounds = self._tools.morphology.compounds
        parts = compounds.parts(word) if compounds else ()
        return parts if len(parts) > 1 else ()

    def pronounce(self, words: Iterable[str]) -> list[Phones]:
        """Each word's phones in the International Phonetic Alphabet, without stress."""
        return phones_of(map(self._as_read, words), self.rules.voice)

    def _as_read(self, word: str) -> str:
        word = self.transliterate(word)
        if word.isalpha():
            return spelled_out(word, self.rules.letter_names)
        parts = re.split(f"[{HYPHENS} ]", self.spoken(word))
        return " ".join(spelled_out(part, self.rules.letter_names) for part in parts)

    def is_negation(self, word: str) -> bool:
        return self._tools.word_classes.is_negation(word)

    def is_name(self, word: str, opens_sentence: bool = False) -> bool:
        """Whether its capital marks it as a name, by the word alone."""
        return self._tools.word_classes.is_name(word, opens_sentence)

    # Numbers

    def is_number(self, word: str) -> bool:
        """Whether it has digits or number words: 1983, eighty-three, third."""
        if word.isalpha():
            parts = self._tools.analyzer.numeral_parts(word)
            return any(part.is_amount for part in parts)
        return any(map(str.isdigit, word)) or any(self._tools.analyzer.numbers(word))

    def number_phrases(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """The runs of several words that make one number, as (first, last exclusive)."""
        return number_writing.number_phrases(self._tools.analyzer, words)

    def write_numbers(self, words: Sequence[str]) -> list[tuple[int, int, str]]:
        """What a newspaper would print in digits, as (first word, last exclusive, text)."""
        return number_writing.write_numbers(self._tools.analyzer, self.rules.numbers, words)

    def spoken(self, sentence: str) -> str:
        """The sentence with digits, dates, symbols and abbreviations written out."""
        return self._speaker.spoken(sentence)

    @cached_property
    def _speaker(self) -> Speaker:
        return Speaker(self.rules, self.code, self._tools.analyzer)
