"""Telling names and negations from other words."""

import re
from functools import lru_cache

from retrieval.languages.dictionary import CACHED_WORDS, Dictionary
from retrieval.languages.morphology import Morphology
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import Spelling

_NO_NAME_IS_THIS_FREQUENT = 1e-3
_PUNCTUATION = ".,;:!?…\"'()„“”‘’«»"


class WordClasses:
    def __init__(
        self, rules: Rules, spelling: Spelling, dictionary: Dictionary, morphology: Morphology
    ) -> None:
        self._rules, self._spelling, self._dictionary = rules, spelling, dictionary
        self._compounds = morphology.compounds
        self._negation = re.compile("|".join([*rules.negations.split(), rules.negative_pattern or "(?!)"]))
        ordinary = [rules.capitalized, rules.numbers.months.replace("/", " "), *rules.abbreviations]
        self._never_names = set(" ".join(ordinary).lower().replace(".", "").split())
        self.is_name = lru_cache(CACHED_WORDS)(self._is_name)

    def is_negation(self, word: str) -> bool:
        word, prefix = self._spelling.lower(word).strip(_PUNCTUATION), self._rules.negative_prefix
        if prefix and word.startswith(prefix) and len(word) > len(prefix) + 1:
            return any(lemma.islower() for lemma in self._lemmas(word.removeprefix(prefix)))
        return bool(self._negation.fullmatch(word))

    def _lemmas(self, word: str) -> list[str]:
        return self._dictionary.lemmas(self._spelling.fold(word))

    def _is_name(self, word: str, opens_sentence: bool) -> bool:
        word = self._spelling.normalize(word).strip(_PUNCTUATION).removesuffix("'s")
        key = self._dictionary.key(word)
        if (
            len(word) < 2
            or not word[0].isupper()
            or key in self._never_names
            or word.lower() in self._never_names
        ):
            return False
        if word.isupper():
            return True
        if self._dictionary.frequency(word) > _NO_NAME_IS_THIS_FREQUENT:
            return False
        if self._rules.noun_endings:
            return not self._is_ordinary_noun(word.rpartition("-")[2])
        lemmas = self._lemmas(key.partition("'")[0])
        if not self._rules.lemma_dictionary:
            return not (opens_sentence and self._dictionary.frequency(word))
        return not (opens_sentence and any(lemma.islower() for lemma in lemmas))

    def _is_ordinary_noun(self, word: str) -> bool:
        """Or any other ordinary word. A name has no plural and no parts."""
        lemmas = self._lemmas(word)
        if any(lemma.islower() for lemma in lemmas):
            return True
        endings = self._rules.noun_endings.split()
        if any(lemma in self._lemmas(lemma + ending) for lemma in lemmas for ending in endings):
            return True
        return bool(self._compounds and self._compounds.splits(self._spelling.fold(word)))
