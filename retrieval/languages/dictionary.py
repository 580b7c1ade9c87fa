"""What the language's word lists say: lemmas, spellings and frequencies."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from retrieval.languages.rules import Rules
from retrieval.languages.spelling import Spelling, substituter
from retrieval.languages.tables import Table, cached_file

CACHED_WORDS = 200_000
# A form keeps a lemma that is at least this frequent relative to its commonest one.
_LEMMA_SHARE = 0.05
_PUNCTUATION = re.compile(r"^[\W_]+|(?<![\W_])[\W_]+$|(?<=\b[^\W\d])\.(?=[^\W\d]\b)")


class Dictionary:
    def __init__(self, rules: Rules, spelling: Spelling) -> None:
        self._rules, self._spelling = rules, spelling
        self._key_letters = str.maketrans(dict(rules.key_spellings))
        self.one_dialect = substituter(rules.dialect_spellings)
        self.key = lru_cache(CACHED_WORDS)(self._key)
        self.frequency = lru_cache(CACHED_WORDS)(self._frequency)

    def lemmas(self, folded: str) -> list[str]:
        """The dictionary's lemmas of a folded word, as it spells them, the commonest first."""
        return [lemma for row in self._lemmas.get(folded) for lemma in row.split()]

    def frequent_words(self, count: int) -> list[str]:
        path = cached_file(f"{self._rules.group}-ranking.txt", self._write_ranking)
        with path.open(encoding="utf-8") as lines:
            return [line.rstrip() for line in islice(lines, count)]

    def all_forms(self) -> dict[str, str]:
        """Every word with its lemma, in lower case. This takes seconds: it is for building tables."""
        lower = self._spelling.lower
        return {lower(form): lower(lemma) for form, lemma in self._lemma_source().items() if form.isalpha()}

    def _key(self, word: str) -> str:
        key = self._spelling.lower(word)
        if not key.isalnum():
            key = _PUNCTUATION.sub("", key)
        key = key.translate(self._key_letters)
        merged = self.one_dialect(key)
        # Only the dictionary can tell "rijeka" (= "reka") from "njemu" (not "nemu").
        return merged if merged != key and self._merged_lemmas(key) & self._merged_lemmas(merged) else key

    def _merged_lemmas(self, word: str) -> set[str]:
        lemmas = self.lemmas(self._spelling.fold(word))
        return {self.one_dialect(lemma.lower()) for lemma in lemmas}

    def _frequency(self, word: str) -> float:
        return float(next(iter(self._frequencies.get(self.key(word))), 0))

    @cached_property
    def _lemmas(self) -> Table:
        return Table(f"{self._rules.group}-lemmas", self._lemma_rows)

    @cached_property
    def _frequencies(self) -> Table:
        return Table(f"{self._rules.group}-frequencies", self._frequency_rows)

    def _lemma_rows(self) -> Iterator[tuple[str, str]]:
        listed: defaultdict[str, list[str]] = defaultdict(list)
        source = self._lemma_source()
        frequencies = self.all_frequencies() if source else {}
        not_inflected = re.compile(self._rules.not_inflected)
        transliterate, fold = self._spelling.transliterate, self._spelling.fold
        for form, lemma in source.items():
            if form.isalpha() and lemma.isalpha():
                listed[fold(form)].append(transliterate(form if not_inflected.fullmatch(form) else lemma))
        for lemma in {lemma for lemmas in listed.values() for lemma in lemmas}:
            listed[fold(lemma)].append(lemma)
        for folded, lemmas in listed.items():
            yield folded, " ".join(_likely_lemmas(lemmas, frequencies) if len(lemmas) > 1 else lemmas)

    def _frequency_rows(self) -> Iterator[tuple[str, str]]:
        totals: defaultdict[str, float] = defaultdict(float)
        for word, frequency in self.all_frequencies().items():
            totals[self._key(word)] += frequency
        return ((key, f"{frequency:.3g}") for key, frequency in totals.items())

    def _write_ranking(self, path: Path) -> None:
        """wordfreq has neither capitals nor ß: the lemma dictionary gives them back."""
        frequencies = self.all_frequencies()
        spelled = {form.casefold(): form for form in sorted(self._lemma_source(), key=_spelling_preference)}
        words = (spelled.get(word, word) for word in frequencies if word.replace("'", "").isalpha())
        path.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")

    def _lemma_source(self) -> Mapping[str, str]:
        if not self._rules.lemma_dictionary:
            return {}
        from simplemma.strategies import DefaultDictionaryFactory

        return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(self._rules.lemma_dictionary)

    def all_frequencies(self) -> dict[str, float]:
        """Most frequent first. Read from the file, since wordfreq's own cache would keep it for good."""
        import wordfreq

        path = wordfreq.available_languages().get(self._rules.group)
        bands = wordfreq.read_cBpack(path) if path else []
        return {word: wordfreq.cB_to_freq(-index) for index, band in enumerate(bands) for word in band}


def _likely_lemmas(lemmas: list[str], frequencies: Mapping[str, float]) -> list[str]:
    frequency = {lemma: frequencies.get(lemma.casefold(), 0.0) for lemma in lemmas}
    least = max(frequency.values()) * _LEMMA_SHARE
    likely = (lemma for lemma in frequency if frequency[lemma] >= least)
    return sorted(likely, key=lambda lemma: (-frequency[lemma], lemma))


def _spelling_preference(form: str) -> tuple[bool, bool, bool]:
    """Sorts the usual spelling last: "Straße" after "Strasse", "house" after "House"."""
    return form.islower(), not form.isupper(), "ß" in form
