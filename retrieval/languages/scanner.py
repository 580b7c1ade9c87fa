"""Cutting text into pieces (words, digits and symbols), and finding the numbers among them."""

import re
from collections.abc import Callable, Sequence

from retrieval.languages.numerals import MOST_WORDS, ONE, Number, Numerals, Part
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import HYPHENS, LETTERS

INITIALS = r"[^\W\d_](?:\.[^\W\d_](?![^\W\d_]))+\.?"  # U.S.
_INSIDE_NUMBER = re.compile(rf"[{HYPHENS}]|,[^\S\n]+|[^\S\n]*")


class Scanner:
    def __init__(self, rules: Rules, numerals: Numerals) -> None:
        self._numerals, self._before_numbers = numerals, rules.numbers.before_numbers
        self._units = {unit.removesuffix("s") for unit in rules.numbers.symbols.values()}
        symbols = "".join(rules.numbers.symbols) or "%"
        word = rf"{LETTERS}(?:['’ʼ´]{LETTERS})*(?:(?:{rules.clitic})(?![^\W\d_]))?"
        self._piece = re.compile(
            rf"{INITIALS}(?:['’]s\b)?|{word}|{numerals.digits_pattern}"
            rf"|[{symbols}](?:(?=\s?\d)|(?<=\d.)|(?<=[\w.]\s.))"
        )

    def pieces(self, text: str) -> list[re.Match[str]]:
        return list(self._piece.finditer(text))

    def number_at(
        self, pieces: Sequence[re.Match[str]], first: int, parts_of: Callable[[str], tuple[Part, ...]]
    ) -> Number | None:
        """The number that starts at a piece. Punctuation ends it, and so does an ordinal."""
        words = [parts_of(pieces[first][0])]
        for index in range(first + 1, min(first + MOST_WORDS, len(pieces))):
            piece, previous = pieces[index], pieces[index - 1]
            parts = parts_of(piece[0])
            if not parts and piece[0] not in self._units:
                break
            between = _INSIDE_NUMBER.fullmatch(piece.string, previous.end(), piece.start())
            if between and not parts and len(words) == 1 and words[0][0].kind == "a":
                words = [(ONE,)]  # "ein Prozent"
            if not (between and parts):
                break
            if parts[0].is_amount and (meant := self._before_numbers.get(previous[0].lower())):
                words[-1] = parts_of(meant)
            if not self._numerals.goes_on(words[-1][-1], parts[0]):
                break
            words.append((Part(","), *parts) if between[0].startswith(",") else parts)
        is_alone = len(words) == 1 == len(words[0])
        return None if is_alone and not words[0][0].is_amount else self._numerals.read(words)
