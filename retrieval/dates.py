"""Dates, times and time zones as people and feeds write them."""

import contextlib
import functools
import re
import zoneinfo
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

from retrieval.errors import AirdateError

MAX_CHARACTERS = 100
YEARS = range(1800, 2200)
SPREADSHEET_EPOCH = date(1899, 12, 30)
LANGUAGES = ("en", "de", "hr", "bs", "sr", "sr-Latn", "sk")
# Hours from UTC. The feed's own zone is asked first, as CST and IST mean several things.
ABBREVIATIONS = {
    **dict.fromkeys(["Z", "UT", "UTC", "GMT", "WET", "WEZ"], 0),
    **dict.fromkeys(["CET", "MET", "MEZ", "SEČ", "BST", "WEST", "WESZ"], 1),
    **dict.fromkeys(["CEST", "MEST", "MESZ", "SELČ", "EET", "OEZ"], 2),
    **{"EEST": 3, "OESZ": 3, "MSK": 3, "JST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
    **{"EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8},
    **{"AKDT": -8, "AKST": -9, "HST": -10, "BRT": -3, "WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3, "PKT": 5},
    **{"IST": 5.5, "HKT": 8, "SGT": 8, "AWST": 8, "KST": 9, "ACST": 9.5, "ACDT": 10.5},
}
AMERICAN_ZONES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<![\d.+-])|(?<=\d{4}\.))(?P<hour>\d\d?)"
    r"(?:(?::|h|\.(?=\d\d ?(?:uhr|[ap]\.?m)))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"|(?= ?(?:uhr|[ap]\.?m)\b))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?(?: ?(?:uhr|hod|h)\b\.?)?"
    r"(?: ?(?:GMT|UTC)? ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b(?![./-]\d))?",
    re.IGNORECASE,
)
NUMERIC_DAY = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,4}) ?([./ -]) ?(\d\d?) ?\2 ?(\d{1,4})(?:[.,]* [^\W\d]+)?")


class DateError(AirdateError):
    pass


class AmbiguousDate(DateError):
    pass


class When(NamedTuple):
    moment: datetime  # in the zone that the text named, else in the zone given; midnight if no time is
    has_time: bool


def parse_zone(name: str) -> zoneinfo.ZoneInfo:
    if known := _zone_names().get(name.strip().lower().replace(" ", "_")):
        return zoneinfo.ZoneInfo(known)
    raise DateError(f"“{name}” is not a time zone. Write one such as Europe/Berlin or UTC.")


@functools.cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones()}


def parse_day(text: str, day_first: bool | None = None) -> date:
    return parse_when(text, UTC, day_first).moment.date()


def parse_when(text: str, zone: tzinfo, day_first: bool | None = None) -> When:
    """A day that is named in full. Nothing is filled in from today, and 01/02/2024 needs `day_first`."""
    text = " ".join(text.split())
    with contextlib.suppress(ValueError, OverflowError):
        if len(text) <= MAX_CHARACTERS:
            when = _counted(text, zone) or _iso(text, zone) or _written(text, zone, day_first)
            if when.moment.year in YEARS:
                return when
    raise DateError(f"“{text[:MAX_CHARACTERS]}” is not a date. Write it as 2024-07-31 or 2024-07-31 20:00.")


def _counted(text: str, zone: tzinfo) -> When | None:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        moment = datetime.combine(SPREADSHEET_EPOCH, time(), zone) + timedelta(seconds=seconds)
        return When(moment, has_time=not text.isdecimal())
    unix = re.fullmatch(r"(\d{9,10})(\d{3})?(\.\d+)?", text)
    if unix and not re.fullmatch(r"\d{12}", text):  # twelve digits are 202407312000
        return When(datetime.fromtimestamp(int(unix[1]), zone), has_time=True)
    return None


def _iso(text: str, zone: tzinfo) -> When | None:
    text = re.sub(r"^(\d{8})(\d{4}|\d{6})$", r"\1T\2", text.upper())
    if not re.fullmatch(r"[\d-]{8,10}([T ][\d:.,]+(Z|[+-][\d:]+)?)?", text):
        return None
    try:
        moment = datetime.fromisoformat(re.sub(r" (\d\d)\.(\d\d)$", r" \1:\2", text))
    except ValueError:
        return None
    return When(moment.replace(tzinfo=moment.tzinfo or zone), has_time=len(text) > 10)


def _written(text: str, zone: tzinfo, day_first: bool | None) -> When:
    text = re.sub(r"\s*[(\[][^)\]]*[)\]]$", "", text)  # "(Central European Time)"
    clock = CLOCK.search(text)
    if not clock:
        return When(datetime.combine(_day(text, day_first), time(), zone), has_time=False)
    name, _, rest = text[clock.end() :].strip().partition(" ")
    if name in AMERICAN_ZONES or re.fullmatch(r"[A-Za-z]+/[\w/-]+", name):
        zone = parse_zone(f"America/{AMERICAN_ZONES[name]}" if name in AMERICAN_ZONES else name)
    elif name.upper() not in ABBREVIATIONS and not (name.isalpha() and name.isupper() and not rest):
        name, rest = "", f"{name} {rest}"
    day = _day(f"{text[: clock.start()]} {rest}", day_first)
    moment = datetime.combine(day, time(), zone) + _time_of_day(clock)
    return When(moment.replace(tzinfo=_named_zone(clock, name.upper(), moment)), has_time=True)


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    if (hour, minute, second) > (24, 0, 0) or minute > 59 or second > 60:
        raise ValueError("no such time")
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _named_zone(clock: re.Match[str], name: str, local: datetime) -> tzinfo | None:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(offset if clock["sign"] == "+" else -offset)
    if name in ABBREVIATIONS and name != local.tzname():
        return timezone(timedelta(hours=ABBREVIATIONS[name]))
    return local.tzinfo


def _day(text: str, day_first: bool | None) -> date:
    text = " ".join(text.split()).strip(" ,.|–-")
    numbers = NUMERIC_DAY.fullmatch(text)
    if not numbers:
        if day := _day_in_words(text):
            return day
        raise ValueError("not a day, a month's name and a year")
    first, second, third = int(numbers[1]), int(numbers[3]), int(numbers[4])
    if len(numbers[1]) == 4:
        return date(first, second, third)
    year = third if len(numbers[4]) == 4 else third + (2000 if third < 70 else 1900)
    if first > 12 or second > 12 or first == second:
        return date(year, min(first, second), max(first, second))
    if day_first is None and numbers[2] != ".":
        raise AmbiguousDate(
            f"In “{text}”, either number could be the month. "
            f"Write {year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}."
        )
    return date(year, second, first) if day_first or numbers[2] == "." else date(year, first, second)


@functools.lru_cache(maxsize=4096)
def _day_in_words(text: str) -> date | None:
    english = re.sub(r"^[^\W\d]+, ", "", text)
    for spelling in ("%d %b %Y", "%d %B %Y", "%B %d, %Y", "%b %d, %Y", "%d-%b-%Y", "%d-%b-%y"):
        with contextlib.suppress(ValueError):  # the usual ones, without loading dateparser
            return datetime.strptime(english, spelling).replace(tzinfo=UTC).date()
    if not re.search(r"[^\W\d]{3}", text) or len(re.findall(r"\d+", text)) != 2:
        return None
    import dateparser

    strict = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    for words in (text, english):  # a weekday's abbreviation can be a month's in another language
        for languages in (LANGUAGES, None):
            if found := dateparser.parse(words, languages=languages, settings=strict):
                return found.date()
    return None


def shows_day_first(text: str) -> bool | None:
    """Which comes first in a date such as 31/07/2024, where its numbers tell."""
    numbers = re.search(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d", text)
    if numbers and (int(numbers[1]) > 12) != (int(numbers[2]) > 12):
        return int(numbers[1]) > 12
    return None
