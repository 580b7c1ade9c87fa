import contextlib
import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.dates import AmbiguousDate, DateError, parse_when
from retrieval.schedules import ScheduleError, parse_schedule

BERLIN = ZoneInfo("Europe/Berlin")
SPELLINGS = [
    "%Y-%m-%dT%H:%M:%S%z",
    "%Y-%m-%d %H:%M:%S.000 %z",
    "%a, %d %b %Y %H:%M:%S %z",
    "%d.%m.%Y, %H:%M Uhr",
    "%Y/%m/%d %H:%M",
    "%B %d, %Y %I:%M %p",
    "%Y%m%d%H%M",
]


@given(st.datetimes(dt.datetime(1990, 1, 1), dt.datetime(2090, 1, 1)), st.sampled_from(SPELLINGS))  # noqa: DTZ001
def test_a_moment_reads_back_from_its_usual_spellings(moment, spelling):
    moment = moment.replace(second=0, microsecond=0, tzinfo=BERLIN, fold=0)
    assert parse_when(moment.strftime(spelling), BERLIN).moment.timestamp() == moment.timestamp()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Mon, 1 Jul 2024 14:00 EDT", "2024-07-01T14:00:00-04:00"),
        ("Mon Jul 01 2024 20:00:00 GMT+0200 (Central European Summer Time)", "2024-07-01T20:00:00+02:00"),
        ("July 1st, 2024 at 8 p.m.", "2024-07-01T20:00:00+02:00"),
        ("1. srpnja 2024. u 20:00", "2024-07-01T20:00:00+02:00"),
        ("1. júla 2024 20:00", "2024-07-01T20:00:00+02:00"),
        ("2024-07-01 20:00 America/New_York", "2024-07-01T20:00:00-04:00"),
        ("2024-07-01T18:00:00 UTC", "2024-07-01T18:00:00+00:00"),
        ("Jul 1, 2024 8:00 PM ET", "2024-07-01T20:00:00-04:00"),
        ("1719856800", "2024-07-01T20:00:00+02:00"),
        ("45474,5", "2024-07-01T12:00:00+02:00"),
    ],
)
def test_dates_are_read_as_people_and_programs_write_them(text, meant):
    assert parse_when(text, BERLIN).moment.isoformat() == meant


@pytest.mark.parametrize(
    "text", ["", "2024", "July 2024", "1 July", "today", "31.06.2024", "2024-07-01 25:00"]
)
def test_nothing_is_filled_in_or_rolled_over(text):
    with pytest.raises(DateError):
        parse_when(text, BERLIN)


def test_a_date_that_can_be_read_two_ways_offers_both():
    with pytest.raises(AmbiguousDate, match="2024-02-01 or 2024-01-02"):
        parse_when("01/02/2024", BERLIN)


@given(st.text("0123456789 .:/-+TZ", max_size=25))
def test_any_text_is_a_moment_or_a_message(text):
    with contextlib.suppress(DateError):
        assert parse_when(text, BERLIN).moment.utcoffset() is not None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Every 2 Hours", "Every 2 hours"),
        ("1h30m", "Every 90 minutes"),
        ("15", "Every 15 minutes"),
        ("daily", "Every day"),
        ("@daily", "At 00:00"),
        ("0 20 * * mon-fri", "At 20:00, Monday through Friday"),
    ],
)
def test_a_schedule_is_put_in_words(text, words):
    assert parse_schedule(text).describe() == words


@pytest.mark.parametrize("text", ["", "every month", "0 minutes", "61 * * * *", "0 0 30 2 *", "* * * * * *"])
def test_what_is_no_schedule_is_refused(text):
    with pytest.raises(ScheduleError):
        parse_schedule(text)


@pytest.mark.parametrize(
    ("line", "after", "runs"),
    [
        ("0 20 * * *", "2024-03-30T00:00Z", ["30 19:00", "31 18:00"]),
        ("30 2 * * *", "2024-03-30T12:00Z", ["31 01:30", "01 00:30"]),
        ("30 2 * * *", "2024-10-26T12:00Z", ["27 00:30", "28 01:30"]),
        ("0 * * * *", "2024-10-26T23:30Z", ["27 00:00", "27 01:00", "27 02:00"]),
    ],
)
def test_a_cron_line_follows_the_local_clock_across_its_changes(line, after, runs):
    moment = dt.datetime.fromisoformat(after)
    for expected in runs:
        moment = parse_schedule(line).next_run(moment, BERLIN)
        assert f"{moment:%d %H:%M}" == expected
