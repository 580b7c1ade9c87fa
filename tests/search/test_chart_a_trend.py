import csv
import datetime as dt
import html
import io
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.search.charts import ticks
from archive.search.periods import UNITS, Periods
from archive.search.rising import rising_names
from archive.search.trends import trend
from retrieval.query import QueryError
from tests.search.conftest import printed


def july(day):
    return dt.date(2024, 7, day)


@pytest.fixture
def week(said):
    said("old ferry and old ferry", aired_on=july(1), duration=1800, channel="North")
    said("old ferry", aired_on=july(1), duration=1800)
    said("the storm came", aired_on=july(3), duration=3600, channel="North", heard={"storm": "ferry"})
    said("a ferry", aired_on=july(9), duration=900, channel="North")
    said("a ferry", aired_on=None)


def test_a_day_without_recordings_is_a_gap_and_one_without_mentions_a_zero(week):
    found = trend(["ferry", '"old ferry"'], None)
    assert found.series[0].counts == [3, None, 0, None, None, None, None, None, 1]
    assert found.series[0].rates == [3, None, 0, None, None, None, None, None, 4]
    assert (found.series[1].total, found.undated) == (3, 1)


def test_each_channel_has_its_own_hours_and_gaps(week):
    found = trend(["ferry"], None, unit="week", by_channel=True)
    assert {each.channel: (each.counts, each.bases) for each in found.series} == {
        "North": ([2, 1], [1.5, 0.25]),
        "No channel": ([1, None], [0.5, 0]),
    }


def test_the_press_stands_beside_the_broadcasts(week):
    for title, day in (("Ferry late", 1), ("Storm near", 1), ("Storm over", 2)):
        printed(title, day)
    [press] = trend(["ferry channel:North"], None, last=july(3)).as_json()["press"]
    assert [(point["count"], point["percent"]) for point in press["points"]] == [
        (1, 50),
        (0, 0),
        (None, None),
    ]


def test_each_query_of_the_press_keeps_its_own_filters(week):
    for title, day in (("Ferry late", 1), ("Storm near", 1), ("Storm over", 2)):
        printed(title, day)
    found = trend(["ferry", "storm from:2024-07-02", "storm"], None, last=july(2))
    assert [each.counts for each in found.press] == [[1, 0], [None, 1], [1, 1]]


@pytest.mark.parametrize(
    "options", ["", "&by_channel=on", "&unit=month&first=2024-07-02", "+to:2024-07-02&q=storm&unit=week"]
)
def test_each_figure_leads_to_as_many_hits(week, as_reader, options):
    figures = re.findall(
        r'<td class="number"><a href="([^"]+)">(\d+)<', as_reader.get(f"/trends/?q=ferry{options}").text
    )
    assert figures
    for url, count in figures:
        assert as_reader.get(html.unescape(url)).context["results"].count == int(count)


def test_the_files_hold_the_figures_and_keep_text_as_text(week, as_reader):
    query = {"q": ["=ferry", "</text>\x01"], "last": "2024-07-02"}
    rows = list(csv.DictReader(io.StringIO(as_reader.get("/trends/trend.csv", query).text.lstrip("\ufeff"))))
    assert [(row["query"], row["count"], row["base"]) for row in rows[:2]] == [
        ("'=ferry", "3", "1.0"),
        ("'=ferry", "", "0.0"),
    ]
    picture = ElementTree.fromstring(as_reader.get("/trends/trend.svg", query).content)
    assert {"=ferry", "</text> ", "=ferry, 1 Jul 2024: 3"} <= set(picture.itertext())


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (list("abcdef"), {}, "1 to 5 queries"),
        (["ferry"], {"first": dt.date(2000, 1, 1), "unit": "day"}, "over 800 days"),
        (["ferry"], {"first": july(2), "last": july(1)}, "no day"),
        (["ferry"], {"first": dt.date.min, "last": dt.date.max}, "over 800 years"),
    ],
)
def test_what_cannot_be_charted_gets_a_message(week, texts, options, message):
    with pytest.raises(QueryError, match=message):
        trend(texts, None, **options)


@given(st.dates(dt.date(1990, 1, 1), dt.date(2040, 1, 1)), st.integers(0, 790), st.sampled_from(list(UNITS)))
def test_periods_cover_each_day_once(first, length, unit):
    periods = Periods(first, first + dt.timedelta(length), unit).all
    days = [
        each.first + dt.timedelta(n) for each in periods for n in range((each.last - each.first).days + 1)
    ]
    assert days == [first + dt.timedelta(n) for n in range(length + 1)]


@given(st.integers(0, 10**8) | st.floats(0.0001, 1e4))
def test_the_scale_reaches_the_highest_value_in_a_few_steps(top):
    values = ticks(top, whole=isinstance(top, int))
    assert values[0] == 0 and values[-1] >= round(top, 10) and 2 <= len(values) <= 6


def test_names_rise_by_being_said_more_than_usual(said):
    said("Today Okafor spoke, and Okafor left. " * 5, aired_on=july(1), duration=3600)
    text = "Police said Okafor met Katharyn Lindqvist. Then Lindqvist thanked Okafor. Police left. "
    said(text * 3, aired_on=july(20), duration=3600)
    [rising] = rising_names(None)
    assert (rising.name, rising.count, rising.growth) == ("Katharyn Lindqvist", 3, None)
    assert rising.query == '"Katharyn Lindqvist" date:2024-07-14..2024-07-20'
