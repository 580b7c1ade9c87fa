"""Search terms for a number: one position for each part of one fixed reading, however it was written.

1983, "nineteen eighty-three" and "one thousand nine hundred and eighty-three" all become
#19 #80 #3, with the value on the first position. So either form finds both, a part of the number
is found as it is spoken, and the words after it are at the same distance in each.
"""

from decimal import Decimal

from retrieval.languages.numerals import DECADE, ORDINAL, Number

_SCALES = (10**12, 10**9, 10**6, 10**3, 100)


def plain(value: Decimal) -> str:
    return f"{value.normalize():f}"


def leading_scale(value: Decimal) -> int:
    """Million or more, for a number that is read as a multiple of it ("1.5 million"); otherwise 1."""
    return next((scale for scale in _SCALES[:3] if value >= scale and value % (scale // 100) == 0), 1)


def _whole_reading(value: int) -> list[int]:
    for scale in _SCALES:
        if value >= scale:
            count, rest = divmod(value, scale)
            # A leading one is optional in speech: "(one) hundred", "(ein)tausend".
            return [*(_whole_reading(count) if count > 1 else []), scale, *_whole_reading(rest)]
    tens, unit = (value - value % 10, value % 10) if value > 20 else (0, value)
    return [part for part in (tens, unit) if part]


def _reading(value: Decimal, years_in_pairs: bool) -> list[str]:
    scale = leading_scale(value)
    if scale > 1 and value != scale:
        return [*_reading(value / scale, years_in_pairs=False), str(scale)]
    whole, _, decimals = plain(value).partition(".")
    century, year = divmod(int(whole), 100)
    if years_in_pairs and not decimals and 13 <= century <= 20 and not 2000 <= value < 2010:
        parts = [century, *(_whole_reading(year) or [100])]
    else:
        parts = _whole_reading(int(whole)) or [0]
    return [*map(str, parts), *(["point", *decimals] if decimals else [])]


def number_terms(number: Number, years_in_pairs: bool, is_date: bool) -> list[tuple[list[str], list[str]]]:
    """For each position, the terms to index and the terms that a query asks for.

    In a date (`is_date`), a cardinal and an ordinal are the same day: April 3, April third.
    """
    indexed = [[f"#{part}"] for part in _reading(number.value, years_in_pairs)]
    last = indexed[-1][0]
    indexed[-1] = [last + number.form]
    wanted = [list(terms) for terms in indexed]
    if is_date and number.form != DECADE:
        indexed[-1], wanted[-1] = [last, last + ORDINAL], [last, last + ORDINAL]

    value, first = plain(number.value), number.parts[0]
    is_one = first.value == 1 or first.kind == "a"
    # "First" and "second" are more often words than amounts, and a decade is not its first year.
    if not number.form or is_date or (number.form == ORDINAL and number.value > 10):
        indexed[0] += [value, plain(number.value / leading_scale(number.value))]
        if (first.kind == "n" and not number.form) or (is_one and len(number.parts) > 1):
            wanted[0] = [value]
            wanted[-1] += [last + ORDINAL] if len(wanted) > 1 or is_date else []
    if first.kind != "n":  # what was said stays searchable where it differs from the fixed reading
        said = [f"#{part.value}{part.form}" for part in number.parts if part.kind in "zutdhkmbr"]
        for index, term in enumerate(said):
            if not any(term in terms for terms in indexed):
                indexed[min(index, len(indexed) - 1)].append(term)
    return list(zip(indexed, wanted, strict=True))
