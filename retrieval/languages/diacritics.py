"""Putting diacritics back into news that was published without them.

A listed word gets its commonest spelling. In any other word, each letter gets the form that it
usually has between the same neighbours.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from retrieval.languages.dictionary import CACHED_WORDS, Dictionary
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import without_diacritics
from retrieval.languages.tables import Table

_WORD = re.compile(r"[^\W\d_]+")
_NEIGHBOURS = ((5, 3), (4, 2), (3, 3), (2, 3), (3, 1), (2, 2), (1, 2), (1, 1))  # letters before and after
_EDGE = "." * 5
_FEWEST_EXAMPLES = 2
# Word counts come from the web, where diacritics are often left out: so a bare word counts for little
# unless the dictionary has it too.
_UNCONFIRMED = 0.02
_PROOF = "!"  # marks a spelling whose bare form is no word at all


def _contexts(bare: str, index: int) -> Iterator[str]:
    padded, at = f"{_EDGE}{bare}{_EDGE}", index + len(_EDGE)
    for before, after in _NEIGHBOURS:
        yield f"{padded[at - before : at]}:{padded[at : at + after + 1]}"


class Diacritics:
    def __init__(self, rules: Rules, dictionary: Dictionary) -> None:
        self._group, self._dictionary = rules.group, dictionary
        marked = "".join(letter for letter in rules.letters if not letter.isascii())
        self._marked = re.compile(f"[{marked}{marked.upper()}]")
        self._markable = set(without_diacritics(marked))
        self._restored = lru_cache(CACHED_WORDS)(self._restore_word)
        self._is_proof = lru_cache(CACHED_WORDS)(self._proves_loss)

    def restore(self, text: str) -> str:
        """Only where a word proves that they were left out: in the whole text, or else in single lines."""
        parts = text.splitlines(keepends=True) if self._marked.search(text) else [text]
        return "".join(
            _WORD.sub(self._replacement, part) if self._is_stripped(part) else part for part in parts
        )

    def _is_stripped(self, text: str) -> bool:
        return not self._marked.search(text) and any(map(self._is_proof, _WORD.findall(text)))

    def _proves_loss(self, word: str) -> bool:
        return any(spelling.endswith(_PROOF) for spelling in self._words.get(word.lower()))

    def _replacement(self, found: re.Match[str]) -> str:
        return self._restored(found[0])

    def _restore_word(self, word: str) -> str:
        if not word.isascii() or (word.isupper() and len(word) < 4 and not self._is_proof(word)):
            return word  # foreign, or an abbreviation
        listed = self._words.get(word.lower())
        spelling = listed[0].removesuffix(_PROOF) if listed else self._by_neighbours(word.lower())
        if len(spelling) != len(word):  # dj became đ
            return (
                spelling.upper() if word.isupper() else spelling.capitalize() if word.istitle() else spelling
            )
        return "".join(new.upper() if old.isupper() else new for old, new in zip(word, spelling, strict=True))

    def _by_neighbours(self, bare: str) -> str:
        letters = list(bare)
        for index, letter in enumerate(bare):
            if letter in self._markable:
                found = (usual for context in _contexts(bare, index) for usual in self._letters.get(context))
                letters[index] = next(found, letter)
        return re.sub("[dđ]j(?!e)", "đ", "".join(letters)) if self._marked.match("đ") else "".join(letters)

    @cached_property
    def _words(self) -> Table:
        return Table(f"{self._group}-diacritics", self._word_rows)

    @cached_property
    def _letters(self) -> Table:
        return Table(f"{self._group}-diacritic-letters", self._letter_rows)

    def _word_rows(self) -> Iterator[tuple[str, str]]:
        forms, frequencies = self._dictionary.all_forms(), self._dictionary.all_frequencies()
        best: dict[str, tuple[float, str]] = {}
        for word in forms.keys() | filter(str.isalpha, frequencies):
            if word in forms:
                score = frequencies.get(word) or frequencies.get(forms[word], 0) / 1e4 + 1e-12
            else:
                score = frequencies[word] * (_UNCONFIRMED if word.isascii() else 1)
            for bare in {without_diacritics(word), without_diacritics(word.replace("đ", "dj"))}:
                best[bare] = max(best.get(bare, (0, "")), (score, word))
        for bare, (_, word) in best.items():
            yield bare, word + _PROOF * (word != bare and word in forms and bare not in forms)

    def _letter_rows(self) -> Iterator[tuple[str, str]]:
        seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for bare in {without_diacritics(word) for word in self._dictionary.all_frequencies()}:
            for word in (spelling.removesuffix(_PROOF) for spelling in self._words.get(bare)):
                for index, letter in enumerate(bare if len(word) == len(bare) else ""):
                    for context in _contexts(bare, index) if letter in self._markable else ():
                        seen[context][word[index]] += 1
        for context, letters in seen.items():
            if letters.total() >= _FEWEST_EXAMPLES:
                yield context, max(sorted(letters), key=letters.__getitem__)
