"""When a recording aired, by its file name or its tags. Today is never assumed."""

import contextlib
import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, tzinfo

from retrieval.dates import DateError, When, parse_when

EARLIEST_YEAR = 1920
# What cameras and encoders write when their clock was never set
UNSET_DAYS = {"1970-01-01", "1980-01-01"}
# The more telling ones first: the last is only when the file was made.
DATE_TAGS = (
    *("wm/mediaoriginalbroadcastdatetime", "date_recorded", "date_released", "origination_date"),
    *("tdrl", "date", "com.apple.quicktime.creationdate", "creation_time"),
)
TIME = (
    r"(?:(?:[T@,. -]{1,3}|[ ]at[ ])?(?P<hour>[01]\d|2[0-3]|\d(?=[.:h]\d\d))[-.:h ]?(?P<minute>[0-5]\d)"
    r"(?:[-.:m ]?(?P<second>[0-5]\d))?(?P<suffix>[ ]?[ap]m\b|Z\b)?(?![\dpikx]))?"
)
MONTH = r"[^\W\d]{3,10}\.?"
DAYS_IN_NAMES = [
    re.compile(rf"(?<!\d)(?P<day>{day}){TIME}(?!\d)", re.IGNORECASE)
    for day in (
        r"(?:19|20)\d\d(?P<mark>[-. ])\d\d?(?P=mark)\d\d?",
        r"(?:19|20)\d\d[01]\d[0-3]\d",
        r"\d\d?(?P<mark>[-. ])\d\d?(?P=mark)(?:19|20)\d\d",
        rf"\d\d?(?:st|nd|rd|th|\.)?[- ]?{MONTH}[- ]?(?:19|20)\d\d",
        rf"\b{MONTH}[- ]\d\d?(?:st|nd|rd|th)?,?[- ](?:19|20)\d\d",
        r"\d\d\.\d\d\.\d\d(?!\.\d)",
    )
]


def from_path(path: str, zone: tzinfo) -> When | None:
    """By the file's own name, or else with its folders', as in 2024/07/01/news.mp4."""
    return from_name(path.rpartition("/")[2], zone) or from_name(path.replace("/", "-"), zone)


def from_name(name: str, zone: tzinfo) -> When | None:
    """Takes "news_2024-07-01_20-00", "TV-20240701-2000" and "1. Juli 2024". 01-02-2024 could be two days."""
    for pattern in DAYS_IN_NAMES:
        for found in pattern.finditer(name.replace("_", " ")):
            day = re.sub(r"(?<=\d)(?=[^\W\d]{3})|(?<=[^\W\d])(?=\d)", " ", found["day"])
            time = (
                f" {int(found['hour']):02}:{found['minute']}:{found['second'] or '00'}"
                if found["hour"]
                else ""
            )
            if when := _plausible(f"{day}{time}{found['suffix'] or ''}", zone):
                return when
    return None


def from_tags(tags: Mapping[str, str], zone: tzinfo) -> When | None:
    if "origination_date" in tags or "time_reference" in tags:  # Broadcast WAV keeps day and time apart
        day = tags.get("origination_date") or tags.get("date", "")
        time = tags.get("origination_time") or tags.get("creation_time", "")
        tags = {**tags, "origination_date": f"{re.sub(r'[:_]', '-', day)} {re.sub(r'[-._]', ':', time)}"}
    stated = (_plausible(tags[name], zone) for name in DATE_TAGS if name in tags)
    return next(filter(None, stated), None)


def _plausible(text: str, zone: tzinfo) -> When | None:
    with contextlib.suppress(DateError):
        when = parse_when(text, zone)
        is_set = when.moment.year >= EARLIEST_YEAR and when.moment.date().isoformat() not in UNSET_DAYS
        if is_set and when.moment < datetime.now(UTC) + timedelta(days=7):
            return when
    return None
