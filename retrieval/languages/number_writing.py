"""Numbers between their spoken and their written form."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from retrieval.languages.analyzer import Analyzer
from retrieval.languages.number_terms import leading_scale, plain
from retrieval.languages.numerals import DECADE, ORDINAL, Number
from retrieval.languages.rules import NumberRules, Rules

_YEARS = range(1100, 2100)


def find_numbers(analyzer: Analyzer, text: str) -> Iterator[tuple[Number, list[re.Match[str]]]]:
    """Each number of a text, with the pieces that write it."""
    pieces, resume = analyzer.scanner.pieces(text), 0
    for index, piece in enumerate(pieces):
        if index >= resume and analyzer.numeral_parts(piece[0]):
            number = analyzer.scanner.number_at(pieces, index, analyzer.numeral_parts)
            if number:
                resume = index + number.length
                yield number, pieces[index:resume]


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
    for _, pieces in find_numbers(analyzer, row.text):
        first, last = row.words_under(pieces)
        if last - first > 1 and not (phrases and first < phrases[-1][1]):
            phrases.append((first, last))
    return phrases


def write_numbers(analyzer: Analyzer, rules: NumberRules, words: Sequence[str]) -> list[tuple[int, int, str]]:
    row = _Row(words)
    numbers = list(find_numbers(analyzer, row.text))
    changes: list[tuple[int, int, str]] = []
    for index, (number, pieces) in enumerate(numbers):
        first, last = row.words_under(pieces)
        if _stays_in_words(number, rules) or _touches_another(numbers, index):
            continue
        if not changes or first >= changes[-1][1]:
            before = row.text[row.starts[first] : pieces[0].start()]
            after = row.text[pieces[-1].end() : row.starts[last] - 1]
            changes.append((first, last, before + _digits(number, pieces[-1][0], rules) + after))
    return changes


def _stays_in_words(number: Number, rules: NumberRules) -> bool:
    kinds = "".join(part.kind for part in number.parts)
    is_small = number.value < rules.digits_from and "p" not in kinds
    is_round_figure = re.fullmatch("a?[hkmbr]+", kinds)  # "a million", "hundert"
    is_a_word = number.form == DECADE or (
        number.form == ORDINAL and number.value % 10 == 2 and number.value > 20
    )
    return bool(is_small or is_round_figure or is_a_word or "n" in kinds)  # "a thirty second delay"


def _touches_another(numbers: Sequence[tuple[Number, list[re.Match[str]]]], index: int) -> bool:
    """Numbers in a row ("nine eleven", "seven forty-seven") are a name or a time: digits would mislead."""
    pairs = zip(numbers[max(index - 1, 0) : index + 1], numbers[max(index, 1) : index + 2], strict=False)
    return any(
        right[0].start() - left[-1].end() <= 1 and not (earlier.form or later.is_year or earlier.is_year)
        for (earlier, left), (later, right) in pairs
    )


def _digits(number: Number, last_word: str, rules: NumberRules) -> str:
    if number.form == ORDINAL:
        return plain(number.value) + ("." if rules.dotted_ordinals else last_word[-2:].lower())
    scale = leading_scale(number.value)
    if scale > 1 and number.parts[-1].value == scale and len(last_word) < 12:
        return f"{_grouped(number.value / scale, rules)} {last_word}"
    may_be_year = number.is_year or (number.value in _YEARS and not rules.years_in_pairs)
    is_recent_year = 2000 < number.value < _YEARS.stop
    return plain(number.value) if may_be_year or is_recent_year else _grouped(number.value, rules)


def _grouped(value: Decimal, rules: NumberRules) -> str:
    text = f"{value.normalize():,f}" if value >= 10_000 or rules.group_mark == "," else plain(value)
    return text.translate({ord(","): rules.group_mark, ord("."): rules.decimal_mark})


def spoken(analyzer: Analyzer, rules: Rules, text: str) -> str:
    """The text with its abbreviations, dates, symbols and digits written out as words."""
    text = _with_dates_written(rules.numbers, _with_abbreviations_written(rules, text))
    if not rules.numbers.speller:
        return text
    written, resume = [], 0
    for number, pieces in find_numbers(analyzer, text):
        if number.parts[0].kind == "n":
            start, end, words = _spoken_amount(rules.numbers, number, pieces)
            written += [text[resume:start], " " * text[start - 1 : start].isalnum(), words]
            resume = max(resume, end)
            written.append(" " * text[end : end + 1].isalnum())
    return "".join([*written, text[resume:]])


def _with_abbreviations_written(rules: Rules, text: str) -> str:
    for short, long in rules.abbreviations.items():
        if long and short.partition(".")[0] + "." in text:
            text = re.sub(r"(?<![\w.])" + r"\.\s?".join(short[:-1].split(".")) + r"\.", long, text)
    return text


def _with_dates_written(rules: NumberRules, text: str) -> str:
    """Names the month in 3.10.2024 and 2024-10-03."""
    months = [names.partition("/")[0] for names in rules.months.split()]

    def named(date: re.Match[str]) -> str:
        day, month, year = int(date["day"]), int(date["month"]), date["year"]
        if not (1 <= month <= len(months) and 1 <= day <= 31):
            return date[0]
        name = months[month - 1]
        return f"{day}. {name} {year}" if rules.dotted_ordinals else f"{name} {day}, {year}"

    text = re.sub(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b", named, text)
    return re.sub(r"\b(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})\b", named, text)


def _spoken_amount(rules: NumberRules, number: Number, pieces: list[re.Match[str]]) -> tuple[int, int, str]:
    """The stretch of text that an amount takes with its sign, and its words."""
    text, start, end = pieces[0].string, pieces[0].start(), pieces[-1].end()
    months = re.split("[ /]", rules.months)
    is_day = number.value <= 31 and rules.months != ""
    dot = is_day and re.compile(rf"\.(?= (?:{'|'.join(months)})\b)").match(text, end)
    follows_month = (
        is_day and not rules.dotted_ordinals and text.endswith(tuple(f"{m} " for m in months), 0, start)
    )
    form = ORDINAL if dot or follows_month else number.form
    words = [_spell(rules, number.parts[0].value, form, pieces[0][0].isdigit()), *(p[0] for p in pieces[1:])]
    if start and text[start - 1] in rules.symbols:
        start -= 1
        words.append(rules.symbols[text[start]])
    elif (sign := re.compile(r"\s?(\S)(?!\d)").match(text, end)) and sign[1] in rules.symbols:
        end = sign.end()
        words.append(rules.symbols[sign[1]])
    return start, dot.end() if dot else end, " ".join(words)


def _spell(rules: NumberRules, value: Decimal, form: str, may_be_year: bool) -> str:
    from num2words import num2words

    if value != int(value):
        return num2words(float(value), lang=rules.speller).replace(",", "")
    kind = "year" if (may_be_year or form) and int(value) in _YEARS else "cardinal"
    try:
        words = num2words(int(value), lang=rules.speller, to="ordinal" if form == ORDINAL else kind)
    except NotImplementedError:  # many languages have only cardinals there
        words = num2words(int(value), lang=rules.speller)
    tens = int(value) % 100
    if form == DECADE and tens in rules.decades:
        words = words.removesuffix(rules.cardinals[tens]) + rules.decades[tens]
    return words.replace(",", "")
