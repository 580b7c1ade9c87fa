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
    follows: bool = False  # it goes on with a number, but starts none

    @property
    def is_amount(self) -> bool:
        """Whether it is a number when it stands alone."""
        return self.kind not in "a&pf" and not self.follows


ONE = Part("u", Decimal(1))


class Number(NamedTuple):
    value: Decimal
    form: str  # "", ORDINAL or DECADE
    length: int  # in words
    parts: tuple[Part, ...]
    is_year: bool = False


# z zero, u 1-9, t 10-19, d tens, h hundred, k thousand, m million, b billion, r trillion,
# a article, & joiner, p decimal point, f half, n digits, and a comma where the text has one.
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
    fraction = "(?:p(?:[zu]+|du?|t)|&a?f|(?<=[utd])f)[kmbr]?"
    return re.compile(f"n[hkmbr]?|a?fa?[mbr]|(?:{whole})(?:{fraction})?")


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
        if part.kind == "f":  # "two and a half million", or "a million and a half"
            scales = [part.value for part in parts if part.kind in "kmbr"] or [Decimal(1)]
            if parts[-1].kind != "f":
                return (group + part.value) * scales[-1] + total
            return total + group + part.value * (1 if group else scales[-1])
        if part.kind == "h":
            group = (group or 1) * part.value
        elif part.kind in "kmbr":
            total, group = total + (group or 1) * part.value, Decimal(0)
        elif part.kind != "a":
            group += part.value
    return total + group


class Numerals:
    def __init__(self, rules: NumberRules, fold: Callable[[str], str]) -> None:
        self._rules, self._fold = rules, fold
        self._grammar = _grammar(rules.joins_tens)
        self._morphemes = {fold(word): parts for words, parts in self._vocabulary() for word in words.split()}
        self._longest = max(map(len, self._morphemes), default=0)
        self._spellings = {fold(word): word for words, _ in self._vocabulary() for word in words.split()}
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
            (rules.articles, (Part("a"),)),
            (rules.halves, (Part("f", Decimal("0.5")),)),
            (rules.joiners, (Part("&"),)),
            (rules.points, (Part("p"),)),
        ]

    def parts(self, word: str) -> tuple[Part, ...]:
        """What a word in lower case can add to a number: nothing, for most."""
        if digits := self._digits.fullmatch(word):
            return self._digit_parts(*digits.groups())
        word = self._rules.respellings.get(word, word)
        parts = self._segments(self._fold(word)) if len(word) < 100 else ()
        if len(parts) > 1:
            parts = _tens_first(parts)
            return parts if self._grammar.fullmatch("".join(part.kind for part in parts)) else ()
        if not parts or self._is_lookalike(word):
            return ()
        return (parts[0]._replace(follows=word in self._rules.followers.split()),)

    def _is_lookalike(self, word: str) -> bool:
        """A number word may lack its diacritics, but "što" has one that "sto" has not."""
        if word.isascii():
            return word in self._rules.lookalikes.split()
        return self._spellings[self._fold(word)].isascii()

    def goes_on(self, last: Part, following: Part) -> bool:
        """An ordinal ends a number, unless the language makes one of both tens and units."""
        is_chain = last.kind + following.kind == "du" and last.form == following.form
        return not last.form or (is_chain and self._rules.chains_ordinals)

    def read(self, words: Sequence[tuple[Part, ...]]) -> Number | None:
        """The number that starts at the first word, given each word's parts, if there is one."""
        parts = [part for word in words for part in word]
        kinds = "".join(part.kind for part in parts)
        if parts[0].follows:  # the minutes of "seven oh five"
            return Number(parts[1].value, "", 2, tuple(parts[:2])) if kinds[:2] == "zu" else None
        year = self._rules.years_in_pairs and 13 <= parts[0].value <= 20 and _YEAR.match(kinds)
        found = year or self._grammar.match(kinds)
        if not found:
            return None
        length, used = _whole_words(words, found.end())
        if used != found.end():  # the number ends inside a word
            return self.read(words[:length]) if length else None
        parts = parts[:used]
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
    ordered = [ONE if part.kind == "a" else part for part in parts]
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
