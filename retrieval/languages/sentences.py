"""Splitting text into sentences, and sentences into words as they are written."""

import re

from retrieval.languages.dictionary import Dictionary
from retrieval.languages.rules import Rules
from retrieval.languages.scanner import INITIALS
from retrieval.languages.spelling import HYPHENS, LETTERS

_RUN = rf"(?:{LETTERS}|\d+(?:[.,:]\d+)*)++"
_WORD = re.compile(rf"(?:{INITIALS}|{_RUN})(?:[{HYPHENS}'’ʼ&](?:{INITIALS}|{_RUN}))*")
_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’“«»)\]]*+\s+(?=["'„“‘«»(\[]*+(\w+))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_LONGEST_ABBREVIATION = 12
# After an abbreviation or an ordinal, a capital starts a sentence only on a word this common.
_OPENER_COUNT = 150


def words(text: str) -> list[str]:
    return _WORD.findall(text)


class SentenceSplitter:
    def __init__(self, rules: Rules, dictionary: Dictionary) -> None:
        self._rules = rules
        self._abbreviations = {short.lower().rstrip(".") for short in rules.abbreviations}
        self._openers = {
            word.capitalize() for word in dictionary.frequent_words(_OPENER_COUNT) if word.islower()
        }

    def split(self, text: str) -> list[str]:
        sentences = []
        for line in text.splitlines():
            start = 0
            for end in _END.finditer(line):
                if self._ends_sentence(end):
                    sentences.append(line[start : end.end()].strip())
                    start = end.end()
            sentences.append(line[start:].strip())
        return [sentence for sentence in sentences if sentence]

    def _ends_sentence(self, end: re.Match[str]) -> bool:
        following = end[1]
        if following[0].islower():
            return False
        if end[0].rstrip() != ".":
            return True
        found = _LAST_WORD.search(end.string, max(end.start() - _LONGEST_ABBREVIATION, 0), end.start())
        word = found[0] if found else ""
        if following[0].isdigit() and word.istitle() and len(word) < 5:
            return False  # No. 3, Abb. 2
        is_short = word.lower() in self._abbreviations or (len(word) == 1 and word.isalpha())
        if is_short and len(following) == 1:
            return False  # J. A. Smith
        is_ordinal = self._rules.numbers.dotted_ordinals and word.isdigit() and len(word) < 4
        return following in self._openers if is_short or is_ordinal or re.fullmatch(INITIALS, word) else True
