"""Spoken numbers as a newspaper would print them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate, pairwise

from retrieval.languages.analyzer import Analyzer, Found
from retrieval.languages.number_terms import leading_scale, plain
from retrieval.languages.numerals import DECADE, ORDINAL, Number
from retrieval.languages.rules import NumberRules

YEARS = range(1100, 2100)
_RECENT_YEARS = range(2001, 2040)  # "two thousand five" is a year without any cue


class _Row:
    """Words joined into a text, which remembers where each of them lies."""

    def __init__(self, words: Sequence[str]) -> None:
        self.text = " ".join(words)
        self.starts = list(accumulate((len(word) + 1 for word in words), initial=0))

    def words_under(self, pieces: Sequence[re.Match[str]]) -> tuple[int, int]:
        return bisect_right(self.starts, pieces[0].start()) - 1, bisect_right(
            self.starts, pieces[-1].end() - 1
        )


def number_phrases(analyzer: Analyzer, words: Sequence[str]) -> list[tuple[int, int]]:
    row = _Row(words)
    phrases: list[tuple[int, int]] = []
    for _, pieces in analyzer.numbers(row.text):
        first, last = row.words_under(pieces)
        if last - first > 1 and not (phrases and first < phrases[-1][1]):
            phrases.append((first, last))
    return phrases


def write_numbers(analyzer: Analyzer, rules: NumberRules, words: Sequence[str]) -> list[tuple[int, int, str]]:
    row = _Row(words)
    numbers = list(analyzer.numbers(row.text))
    entangled = {
        index + step
        for index, pair in enumerate(pairwise(numbers))
        if _belong_together(*pair, rules)
        for step in (0, 1)
    }
    changes: list[tuple[int, int, str]] = []
    for index, (number, pieces) in enumerate(numbers):
        first, last = row.words_under(pieces)
        before = row.text[row.starts[first] : pieces[0].start()]
        after = row.text[pieces[-1].end() : row.starts[last] - 1]
        previous = words[first - 1] if first else ""
        following = words[last] if last < len(words) and not after else ""
        is_day = _is_day(analyzer, rules, number, previous, following)
        if index in entangled or (changes and first < changes[-1][1]):
            continue
        if is_day or not _stays_in_words(number, pieces[-1][0] + after[:1], rules):
            digits = _digits(number, pieces[-1][0], previous.lower() in rules.year_cues.split(), rules)
            changes.append((first, last, before + digits + after.removeprefix("." * digits.endswith("."))))
    return changes


def _is_day(analyzer: Analyzer, rules: NumberRules, number: Number, previous: str, following: str) -> bool:
    if number.form != ORDINAL or number.value > 31 or number.parts[0].kind == "n":
        return False
    if rules.dotted_ordinals:
        return bool(month := following.rstrip(".,;:!?")) and analyzer.is_month(month)
    # Not "in April first responders".
    return previous.istitle() and analyzer.is_month(previous) and (number.value > 2 or not following)


def _stays_in_words(number: Number, ending: str, rules: NumberRules) -> bool:
    kinds = "".join(part.kind for part in number.parts)
    is_small = number.value < rules.digits_from and "p" not in kinds
    is_round_figure = re.fullmatch("a?[hkmbr]+", kinds)  # "a million", "hundert"
    is_a_word = "f" in kinds or (number.form == DECADE and number.value < 100)
    is_doubtful = ending.rstrip("-") in rules.doubtful_ordinals.split() or (
        number.is_year and ending.endswith("-")  # "twenty fifteen-year-olds"
    )
    return bool(is_small or is_round_figure or is_a_word or is_doubtful or "n" in kinds)


def _belong_together(left: Found, right: Found, rules: NumberRules) -> bool:
    """Digits would mislead in a name or time ("nine eleven") and in a range ("two or three hundred")."""
    (earlier, left_pieces), (later, right_pieces) = left, right
    between = left_pieces[0].string[left_pieces[-1].end() : right_pieces[0].start()]
    if earlier.form or earlier.is_year or later.is_year:
        return False
    if len(between) <= 1:
        return True
    scale = later.parts[-1]
    is_range = (
        between.strip().isalpha() and scale.kind in "hkmbr" and earlier.value * scale.value < later.value
    )
    return is_range and (scale.kind in "hk" or earlier.value < rules.digits_from)


def _digits(number: Number, last_word: str, follows_year_cue: bool, rules: NumberRules) -> str:
    if number.form == ORDINAL:
        return plain(number.value) + ("." if rules.dotted_ordinals else last_word[-2:].lower())
    if number.form == DECADE:
        return plain(number.value) + next(end for end, form in rules.digit_suffixes.items() if form == DECADE)
    scale = leading_scale(number.value)
    if scale > 1 and number.parts[-1].value == scale and len(last_word) < 12:
        return f"{_grouped(number.value / scale, rules)} {last_word}"
    is_year = (
        number.is_year
        or number.value in _RECENT_YEARS
        or (follows_year_cue and 2000 <= number.value < YEARS.stop)
    )
    return plain(number.value) if is_year else _grouped(number.value, rules)


def _grouped(value: Decimal, rules: NumberRules) -> str:
    text = f"{value.normalize():,f}" if value >= 10_000 or rules.group_mark == "," else plain(value)
    return text.translate({ord(","): rules.group_mark, ord("."): rules.decimal_mark})
