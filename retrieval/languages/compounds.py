"""Splitting compounds, with their linking letters, into words that the dictionary knows."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from retrieval.languages.dictionary import CACHED_WORDS, Dictionary
from retrieval.languages.rules import CompoundRules
from retrieval.languages.spelling import Spelling

_LONGEST_WORD = 64
_SHORTEST_PART = 3
_SHORTEST_ADJECTIVE = 6
# Short strings are words by accident, so a short part must be a common word. By the part's length:
_LEAST_FREQUENCY = {3: 2e-5, 4: 3e-6, 5: 5e-7}
_LEAST_FREQUENCY_IF_LONG = 5e-8
_NO_NOUN_IS_THIS_FREQUENT = 2e-3  # frequencies know no capitals: Bei-spiel


class Split(NamedTuple):
    score: float
    boundary: int  # in the folded word
    first: str  # lemma
    last: str  # lemma


class Compounds:
    def __init__(self, rules: CompoundRules, spelling: Spelling, dictionary: Dictionary) -> None:
        self._rules, self._fold, self._dictionary = rules, spelling.fold, dictionary
        self._never_last = {spelling.fold(ending) for ending in rules.never_last}
        self._prefixes = {spelling.fold(prefix): prefix for prefix in rules.prefixes.split()}
        self.splits = lru_cache(CACHED_WORDS)(self._splits)

    def parts(self, word: str) -> tuple[str, ...]:
        """The smallest parts by the best split, as lemmas; the word itself if it has none."""
        splits = self.splits(self._fold(word))
        return (*self.parts(splits[0].first), *self.parts(splits[0].last)) if splits else (word,)

    def contained(self, folded: str) -> list[str]:
        """Every word inside the compound, folded: klima, schutz, gesetz, klimaschutz, schutzgesetz."""
        found: dict[str, None] = {}
        waiting = [folded]
        while waiting:
            for split in self.splits(waiting.pop()):
                parts = [part for part in map(self._fold, (split.first, split.last)) if part not in found]
                found.update(dict.fromkeys(parts))
                waiting += parts
        return list(found)

    def _splits(self, folded: str) -> tuple[Split, ...]:
        """The ways to cut a word in two parts that are commoner than the whole, the best first."""
        if not 2 * _SHORTEST_PART < len(folded) <= _LONGEST_WORD:
            return ()
        lemmas = self._dictionary.lemmas(folded)
        whole = self._dictionary.frequency(lemmas[0] if lemmas else folded)
        # The dictionary lists a noun beside most verbs and adjectives: das Bestehen, die Amtierende.
        wholes = [lemma for lemma in lemmas if lemma.islower()] or lemmas
        splits = sorted((split for split in self._cuts(folded, wholes) if split.score > whole), reverse=True)
        # Far less likely cuts are accidents, such as Staub-ecken beside Stau-becken.
        return tuple(split for split in splits if split.score > splits[0].score / 30)

    def _cuts(self, folded: str, wholes: list[str]) -> Iterator[Split]:
        shortest = 2 if folded[:2] in self._prefixes else _SHORTEST_PART
        for boundary in range(shortest, len(folded) - _SHORTEST_PART + 1):
            last, last_frequency = self._last_part(folded[boundary:], wholes)
            if last and (first := self._first_part(folded[:boundary], folded[boundary:])):
                yield Split(sqrt(self._dictionary.frequency(first) * last_frequency), boundary, first, last)

    def _last_part(self, folded: str, wholes: list[str]) -> tuple[str, float]:
        if folded in self._never_last:
            return "", 0.0
        lemmas = self._dictionary.lemmas(folded)
        for lemma in lemmas:
            is_adjective = len(lemma) >= _SHORTEST_ADJECTIVE and not lemma.endswith("n")
            if (lemma.istitle() or is_adjective) and self._is_common(lemma) and self._heads(lemma, wholes):
                is_suffix = self._fold(lemma) in self._never_last
                return ("", 0.0) if is_suffix else (lemma, self._dictionary.frequency(lemma))
        if not lemmas and (inner := self.splits(folded)):
            return (folded[: inner[0].boundary] + inner[0].last).capitalize(), inner[0].score / 100
        return "", 0.0

    def _heads(self, last: str, wholes: list[str]) -> bool:
        """A compound inflects as its last part, and is a noun if that is one: "amtierende" has no Ende."""
        return not wholes or any(
            self._fold(whole).endswith(self._fold(last)) and whole[0].isupper() == last[0].isupper()
            for whole in wholes
        )

    def _first_part(self, folded: str, rest: str) -> str:
        bases = [folded.removesuffix(link) for link in self._rules.links if folded.endswith(link)]
        nouns = [lemma for base in bases for lemma in self._base_forms(base) if lemma.istitle()]
        if len(folded) > _SHORTEST_PART:
            dropped = (
                ending for ending in self._rules.dropped if len(ending) == 1 or not rest.startswith(ending)
            )
            nouns += (lemma for ending in dropped for lemma in self._base_forms(folded + ending))
        if not nouns and len(folded) >= 2 * _SHORTEST_PART:  # Geschicht-s-buch, Themen-bereich
            whole = folded[:-1] + self._rules.dropped[0] if folded.endswith("s") else folded
            nouns += filter(str.istitle, self._dictionary.lemmas(whole))
        prefix = self._prefixes.get(folded, "")
        return max(filter(self._is_common, nouns), key=self._dictionary.frequency, default=prefix)

    def _base_forms(self, folded: str) -> list[str]:
        return [lemma for lemma in self._dictionary.lemmas(folded) if self._fold(lemma) == folded]

    def _is_common(self, lemma: str) -> bool:
        least = _LEAST_FREQUENCY.get(len(lemma), _LEAST_FREQUENCY_IF_LONG)
        return (
            len(lemma) >= _SHORTEST_PART
            and least <= self._dictionary.frequency(lemma) < _NO_NOUN_IS_THIS_FREQUENT
        )
