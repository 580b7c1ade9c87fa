"""Reading numbers, in digits or in words, out of a row of words."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from retrieval.languages.rules import NumberRules

ORDINAL, DECADE = "th", "s"
MOST_WORDS = 24
_MOST_DIGITS = 15
_SPACES = " \u00a0\u202f\u2009"


class Part(NamedTuple):
    """The smallest piece of a number. Its kind is one letter of the grammar below."""

    kind: str
    value: Decimal = Decimal(0)
    form: str = ""


class Number(NamedTuple):
    value: Decimal
    form: str  # "", ORDINAL or DECADE
    length: int  # in words
    parts: tuple[Part, ...]
    is_year: bool = False


# z zero, u 1-9, t 10-19, d tens, h hundred, k thousand, m million, b billion, r trillion,
# a article, & joiner, p decimal point, n digits, and a comma where the text has one.
_KINDS = {0: "z", 100: "h", 10**3: "k", 10**6: "m", 10**9: "b", 10**12: "r"}
_YEAR = re.compile(r"[td](?:du?|t|zu)(?![hkmbr])")


def _grammar(joins_tens: bool) -> re.Pattern[str]:
    small = "(?>d&?u|[dtu])" if joins_tens else "(?>du|[dtu])"
    group = f"(?>(?:{small}|a)?h(?:&?(?:{small}|a(?=[kmbr]))(?!h))?|{small})"
    link = "(?:&|,(?=uh))?"
    rest = f"(?:{link}{group}(?![hkmbr]))?"
    whole = f"{group}|z"
    for scale in "kmbr":
        whole = f"(?:{group}|a)?{scale}{rest}|{whole}"
        rest = f"(?:{link}{group}{scale})?{rest}"
    return re.compile(f"n[hkmbr]?|(?:{whole})(?:p(?:[zu]+|du?|t)[kmbr]?)?")


def _part(value: int, form: str = "") -> Part:
    kind = _KINDS.get(value) or ("u" if value < 10 else "t" if value < 20 else "d")
    return Part(kind, Decimal(value), form)


def _value(parts: Sequence[Part]) -> Decimal:
    total = group = Decimal(0)
    for index, part in enumerate(parts):
        if part.kind == "p":
            scale = parts[-1].value if parts[-1].kind in "kmbr" else 1
            decimals = [part for part in parts[index + 1 :] if part.kind in "zutd"]
            digits = _value(decimals) if decimals[0].kind == "d" else "".join(str(p.value) for p in decimals)
            return (total + group + Decimal(f"0.{digits}")) * scale
        if part.kind == "h":
            group = (group or 1) * part.value
        elif part.kind in "kmbr":
            total, group = total + (group or 1) * part.value, Decimal(0)
        else:
            group += part.value
    return total + group


class Numerals:
    def __init__(self, rules: NumberRules, fold: Callable[[str], str]) -> None:
        self._rules, self._fold = rules, fold
        self._grammar = _grammar(rules.joins_tens)
        self._morphemes = {fold(word): parts for words, parts in self._vocabulary() for word in words.split()}
        self._longest = max(map(len, self._morphemes), default=0)
        self._lookalikes = set(rules.lookalikes.split())
        marks = rules.group_mark + ("" if rules.group_mark == "," else ".'’" + _SPACES)
        self._group_marks = str.maketrans(dict.fromkeys(marks))
        suffixes = "|".join(rules.digit_suffixes) or "(?!)"
        self.digits_pattern = (
            rf"((?:[1-9]\d{{0,2}}(?:[{marks}]\d{{3}}(?!\d))+|\d+)(?:[{rules.decimal_mark}]\d+)?)"
            rf"(?:((?i:{suffixes}))(?!\w))?"
        )
        self._digits = re.compile(self.digits_pattern)

    def _vocabulary(self) -> list[tuple[str, tuple[Part, ...]]]:
        rules = self._rules
        ordinals = [
            (stem + ending, (_part(value, ORDINAL),))
            for value, stems in rules.ordinals.items()
            for stem in stems.split()
            for ending in rules.ordinal_endings
        ]
        cardinals = [
            (words, (_part(value // 100), _part(100)) if 100 < value < 1000 else (_part(value),))
            for value, words in rules.cardinals.items()
        ]
        return [
            *ordinals,
            *((words, (_part(value, DECADE),)) for value, words in rules.decades.items()),
            *cardinals,
            (rules.articles, (Part("a", Decimal(1)),)),
            (rules.joiners, (Part("&"),)),
            (rules.points, (Part("p"),)),
        ]

    def parts(self, word: str) -> tuple[Part, ...]:
        """What a word in lower case can add to a number: nothing, for most."""
        if digits := self._digits.fullmatch(word):
            return self._digit_parts(*digits.groups())
        parts = self._segments(self._fold(word)) if len(word) < 100 else ()
        if word in self._lookalikes:
            return (Part("o"),) if parts[0].kind == "z" else ()
        if len(parts) < 2:
            return parts
        parts = _tens_first(parts)
        return parts if self._grammar.fullmatch("".join(part.kind for part in parts)) else ()

    def read(self, words: Sequence[tuple[Part, ...]]) -> Number | None:
        """The number that starts at the first word, given each word's parts, if there is one."""
        if words[0][0].kind == "o":
            return None
        parts = [part for word in words for part in word]
        kinds = "".join(part.kind for part in parts).replace("o", "z")
        year = self._rules.years_in_pairs and 13 <= parts[0].value <= 20 and _YEAR.match(kinds)
        found = year or self._grammar.match(kinds)
        if not found:
            return None
        length, used = _whole_words(words, found.end())
        if used != found.end():  # the number ends inside a word
            return self.read(words[:length]) if length else None
        parts = [part._replace(kind=kind) for part, kind in zip(parts[:used], kinds, strict=False)]
        value = parts[0].value * 100 + _value(parts[1:]) if year else _value(parts)
        return Number(value, parts[-1].form, length, tuple(parts), is_year=bool(year))

    def _digit_parts(self, digits: str, suffix: str | None) -> tuple[Part, ...]:
        digits = digits.translate(self._group_marks).replace(self._rules.decimal_mark, ".")
        if len(digits) > _MOST_DIGITS or re.match(r"0\d\d", digits):  # a code, not an amount
            return ()
        return (Part("n", Decimal(digits), self._rules.digit_suffixes.get(suffix or "", "")),)

    def _segments(self, folded: str) -> tuple[Part, ...]:
        """A word cut into number words, as German and Slovak join them."""
        if folded in self._morphemes:
            return self._morphemes[folded]
        for end in range(min(len(folded) - 2, self._longest), 2, -1):
            first = self._morphemes.get(folded[:end])
            if first and not first[-1].form and (rest := self._segments(folded[end:])):
                return first + rest
        return ()


def _tens_first(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Turns "drei-und-achtzig" into eighty, three. An article inside a word is the number one."""
    ordered = [_part(1) if part.kind == "a" else part for part in parts]
    for found in reversed(list(re.finditer("u&d", "".join(part.kind for part in ordered)))):
        unit, _, tens = ordered[found.start() : found.end()]
        ordered[found.start() : found.end()] = [tens._replace(form=""), unit._replace(form=tens.form)]
    return tuple(ordered)


def _whole_words(words: Sequence[tuple[Part, ...]], part_count: int) -> tuple[int, int]:
    """How many words fit into so many parts, and the parts that they take."""
    length = used = 0
    while length < len(words) and used + len(words[length]) <= part_count:
        used += len(words[length])
        length += 1
    return length, used
