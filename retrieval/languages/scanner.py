"""Cutting text into pieces (words, digits and symbols), and finding the numbers among them."""

import re
from collections.abc import Callable, Sequence

from retrieval.languages.numerals import MOST_WORDS, Number, Numerals, Part
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import HYPHENS, LETTERS

INITIALS = r"[^\W\d_](?:\.[^\W\d_](?![^\W\d_]))+\.?"  # U.S.
_INSIDE_NUMBER = re.compile(rf"[{HYPHENS}]|,?[^\S\n]+")


class Scanner:
    def __init__(self, rules: Rules, numerals: Numerals) -> None:
        self._numerals = numerals
        symbols = "".join(rules.numbers.symbols) or "%"
        word = rf"{LETTERS}(?:['’ʼ´]{LETTERS})*(?:(?:{rules.clitic})(?![^\W\d_]))?"
        self._piece = re.compile(
            rf"{INITIALS}(?:['’]s\b)?|{word}|{numerals.digits_pattern}"
            rf"|[{symbols}](?:(?=\s?\d)|(?<=\d.)|(?<=\d\s.))"
        )

    def pieces(self, text: str) -> list[re.Match[str]]:
        return list(self._piece.finditer(text))

    def number_at(
        self, pieces: Sequence[re.Match[str]], first: int, parts_of: Callable[[str], tuple[Part, ...]]
    ) -> Number | None:
        """The number that starts at a piece. Punctuation ends it, and so does an ordinal."""
        words = [parts_of(pieces[first][0])]
        for index in range(first + 1, min(first + MOST_WORDS, len(pieces))):
            piece = pieces[index]
            parts = parts_of(piece[0])
            if not parts or words[-1][-1].form:
                break
            between = _INSIDE_NUMBER.fullmatch(piece.string, pieces[index - 1].end(), piece.start())
            if not between:
                break
            words.append((Part(","), *parts) if between[0][0] == "," else parts)
        is_lone_article = len(words) == 1 and words[0][0].kind in "a&p"
        return None if is_lone_article else self._numerals.read(words)
