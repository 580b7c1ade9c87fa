"""Stems and inflected forms: from the dictionary where it knows the word, by rule where it does not."""

import re
from collections.abc import Iterator
from functools import lru_cache

from retrieval.languages.compounds import Compounds
from retrieval.languages.dictionary import CACHED_WORDS, Dictionary
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import Spelling

_SHORTEST_STEM = 3
_SHORTEST_POSSESSOR = 5  # Dodikov is Dodik's, but Ivanov is another name than Ivan


def _paradigm(endings: str) -> list[str]:
    return [ending.strip("-") for ending in endings.split()]


def _stems_in(word: str, endings: list[str], shortest: int = _SHORTEST_STEM) -> Iterator[str]:
    for ending in endings:
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            yield word.removesuffix(ending)


class Morphology:
    def __init__(self, rules: Rules, spelling: Spelling, dictionary: Dictionary) -> None:
        self._rules, self._spelling, self._dictionary = rules, spelling, dictionary
        self.compounds = rules.compounds and Compounds(rules.compounds, spelling, dictionary)
        self._paradigms = [_paradigm(endings) for endings in rules.paradigms]
        self._folded_paradigms = [_paradigm(" ".join(map(spelling.fold, p.split()))) for p in rules.paradigms]
        self._folded_possessives = [spelling.fold(ending) for ending in rules.possessives.split()]
        self._lemma_ending = re.compile(rules.lemma_ending)
        self.stems = lru_cache(CACHED_WORDS)(self._stems)

    def inflections(self, word: str) -> list[str]:
        """Other forms by the loose rule that a word with one ending of a set may take all the others."""
        forms = [
            stem + ending
            for endings in self._paradigms
            for stem in _stems_in(word, endings)
            if self._takes_endings(stem, endings)
            for ending in endings
        ]
        return [form for form in dict.fromkeys([*forms, *self.dialect_variants(word)]) if form != word]

    def dialect_variants(self, word: str) -> list[str]:
        """The other dialects' spellings of the same word: rijeka for reka."""
        alternatives, key = self._rules.dialect_alternatives, self._dictionary.key
        if not alternatives:
            return []
        respelled = (
            word[: found.start()] + letters + word[found.end() :]
            for found in re.finditer("|".join(alternatives), word)
            for letters in alternatives
        )
        return [form for form in respelled if form != word and key(form) == key(word)]

    def _takes_endings(self, stem: str, endings: list[str]) -> bool:
        """A stem that still has a lemma's ending gets no second one: not Tuzla-om."""
        return bool(endings[0]) or not self._rules.lemma_ending or not self._lemma_ending.search(stem)

    def _stems(self, folded: str) -> tuple[str, ...]:
        """What all forms of the word have in common. Several if it may be a form of several words."""
        lemmas = [self._spelling.fold(lemma) for lemma in self._dictionary.lemmas(folded)]
        stems = (self._lemma_ending.sub("", lemma) for lemma in lemmas or self._guessed_lemmas(folded))
        return tuple(dict.fromkeys(map(self._dictionary.one_dialect, stems)))

    def _guessed_lemmas(self, folded: str) -> list[str]:
        if self.compounds and (splits := self.compounds.splits(folded)):
            return [folded[: splits[0].boundary] + self._spelling.fold(splits[0].last), folded]
        guesses = {
            stem + endings[0] for endings in self._folded_paradigms for stem in _stems_in(folded, endings)
        }
        guesses.update(_stems_in(folded, self._folded_possessives, _SHORTEST_POSSESSOR))
        return sorted({folded, *guesses}, key=lambda guess: (len(guess), guess))
