"""Stems and inflected forms: from the dictionary where it knows the word, by rule where it does not."""

import re
from collections.abc import Iterator
from functools import lru_cache

from retrieval.languages.compounds import Compounds
from retrieval.languages.dictionary import CACHED_WORDS, Dictionary
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import Spelling, without_diacritics

_SHORTEST_STEM = 3
_SHORTEST_POSSESSOR = 5  # Dodikov is Dodik's, but Ivanov is another name than Ivan
_LEAST_NAME_SHARE = 0.05  # of a word's frequency, for a name to be read into it: "bila" is no form of Bil

Paradigm = tuple[list[str], re.Pattern[str]]


def _paradigm(endings: str, stem_end: str) -> Paradigm:
    return [ending.strip("-") for ending in endings.split()], re.compile(f"{stem_end}$")


def _stems_in(word: str, endings: list[str], shortest: int) -> Iterator[str]:
    for ending in endings:
        if word.endswith(ending) and len(word) - len(ending) >= shortest:
            yield word.removesuffix(ending)


def _fitting(word: str, paradigms: list[Paradigm]) -> Iterator[tuple[str, list[str]]]:
    """Each stem that the word may have, with the endings that it would take."""
    for endings, stem_end in paradigms:
        for stem in _stems_in(word, endings, _SHORTEST_STEM - bool(endings[0])):
            if stem_end.search(stem):
                yield stem, endings


class Morphology:
    def __init__(self, rules: Rules, spelling: Spelling, dictionary: Dictionary) -> None:
        self._rules, self._spelling, self._dictionary = rules, spelling, dictionary
        self.compounds = rules.compounds and Compounds(rules.compounds, spelling, dictionary)
        self._paradigms = [_paradigm(*paradigm) for paradigm in rules.paradigms.items()]
        self._folded_paradigms = [  # without diacritics, ć cannot be told from c: any stem may fit
            _paradigm(without_diacritics(endings), stem_end if stem_end.isascii() else ".")
            for endings, stem_end in rules.paradigms.items()
        ]
        self._folded_possessives = [spelling.fold(ending) for ending in rules.possessives.split()]
        self._lemma_ending = re.compile(rules.lemma_ending)
        self.stems = lru_cache(CACHED_WORDS)(self._stems)

    def inflections(self, word: str) -> list[str]:
        """Other forms by the loose rule that a word with one ending of a set may take all the others."""
        fitting = [[stem + ending for ending in endings] for stem, endings in _fitting(word, self._paradigms)]
        # Where a base form is in use, the sets that would need another are dropped: Tuzla has no Tuzl.
        attested = [forms for forms in fitting if self._dictionary.frequency(forms[0])]
        own = [forms for forms in fitting if forms[0] == word]
        forms = [form for forms in ([*attested, *own] if attested else fitting) for form in forms]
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

    def possessors(self, folded: str) -> list[str]:
        """The names that an unknown word may be the possessive of: Ficova."""
        found = list(_stems_in(folded, self._folded_possessives, _SHORTEST_STEM))
        return found if found and not self._dictionary.lemmas(folded) else []

    def _stems(self, folded: str) -> tuple[str, ...]:
        """What all forms of the word have in common. Several if it may be a form of several words."""
        listed = self._dictionary.lemmas(folded)
        if listed and self._rules.lemma_ending:
            listed += self._names_in(folded, listed[0])
        lemmas = [self._spelling.fold(lemma) for lemma in listed] or self._guessed_lemmas(folded)
        stems = (self._lemma_ending.sub("", lemma) for lemma in lemmas)
        return tuple(dict.fromkeys(map(self._dictionary.one_dialect, stems)))

    def _names_in(self, folded: str, lemma: str) -> list[str]:
        """The dictionary gives a form one lemma: Zadru is a verb's there, and not also Zadar's."""
        frequency, lemmas = self._dictionary.frequency, self._dictionary.lemmas
        names = [
            name
            for base in self._base_forms(folded)
            for name in lemmas(base)
            if name.istitle() and self._spelling.fold(name) == base
        ]
        return [
            name
            for name in names
            if frequency(name) > _LEAST_NAME_SHARE * max(map(frequency, (folded, lemma)))
        ]

    def _base_forms(self, folded: str) -> list[str]:
        return [stem + endings[0] for stem, endings in _fitting(folded, self._folded_paradigms)]

    def _guessed_lemmas(self, folded: str) -> list[str]:
        if self.compounds and (splits := self.compounds.splits(folded)):
            return [folded[: splits[0].boundary] + self._spelling.fold(splits[0].last), folded]
        possessors = _stems_in(folded, self._folded_possessives, _SHORTEST_POSSESSOR)
        return sorted({folded, *self._base_forms(folded), *possessors}, key=lambda guess: (len(guess), guess))
