"""The days that a date filter covers."""

import calendar
import datetime as dt
import re

from retrieval.query.tree import QueryError

YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?")
DAY_FIRST = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})\.?")  # with slashes, day and month would be ambiguous
ONE_DAY = dt.timedelta(days=1)

Days = tuple[dt.date | None, dt.date | None]


def period(text: str) -> tuple[dt.date, dt.date]:
    """The first and last day of a year, a month or a day."""
    day_first = DAY_FIRST.fullmatch(text)
    found = YEAR_FIRST.fullmatch("-".join(reversed(day_first.groups())) if day_first else text)
    try:
        if found and 1000 < int(found[1]) < 9000:
            year, month, day = found.groups()
            first = dt.date(int(year), int(month or 1), int(day or 1))
            last_month = int(month or 12)
            last_day = int(day or calendar.monthrange(first.year, last_month)[1])
            return first, first.replace(month=last_month, day=last_day)
    except ValueError:
        pass
    raise QueryError(f"“{text}” is no date. Write it like 2024, 2024-07 or 2024-07-31.")


def days_of(field: str, value: str) -> Days:
    match field:
        case "from":
            return period(value)[0], None
        case "to":
            return None, period(value)[1]
        case "after":
            return period(value)[1] + ONE_DAY, None
        case "before":
            return None, period(value)[0] - ONE_DAY
    first, dots, last = value.partition("..")
    if not dots:
        return period(value)
    return period(first)[0] if first else None, period(last)[1] if last else None


def check_order(first: dt.date | None, last: dt.date | None) -> None:
    if first and last and first > last:
        raise QueryError(f"The dates leave no day to search: they run from {first} to {last}.")
