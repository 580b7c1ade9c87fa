import datetime as dt

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from archive.models import Programme, Visibility
from tests.factories import make_broadcast

JULY = dt.date(2024, 7, 1)


@pytest.fixture
def broadcasts(db):
    programme = Programme.objects.create(name="At Six")
    made = [
        make_broadcast(title="undated", aired_on=None),
        make_broadcast(title="evening", channel="One", aired_time=dt.time(18), programme=programme),
        make_broadcast(title="morning", channel="Two", aired_time=dt.time(7)),
        make_broadcast(title="spring", channel="One", aired_on=dt.date(2024, 4, 30)),
        make_broadcast(
            title="hidden", channel="Secret", aired_on=dt.date(2024, 7, 2), visibility="restricted"
        ),
    ]
    return {broadcast.title: broadcast for broadcast in made}


def titles(client, path="/browse/", **query):
    return [broadcast.title for broadcast in client.get(path, query).context["broadcasts"]]


@pytest.mark.parametrize("path", ["/", "/browse/"])
def test_the_newest_come_first_and_the_undated_last(as_reader, broadcasts, path):
    assert titles(as_reader, path) == ["evening", "morning", "spring", "undated"]


def test_filters_choose_a_day_month_channel_or_programme(as_reader, broadcasts):
    evening = broadcasts["evening"]
    assert titles(as_reader, day="2024-07-01") == ["evening", "morning"]
    assert titles(as_reader, day="unknown") == ["undated"]
    assert titles(as_reader, month="2024-04") == ["spring"]
    assert titles(as_reader, channel=evening.channel_id) == ["evening", "spring"]
    assert titles(as_reader, channel=evening.channel_id, day="2024-07-01") == ["evening"]
    assert titles(as_reader, programme=evening.programme_id) == ["evening"]


def test_the_calendar_counts_days_and_skips_empty_months(as_reader, broadcasts):
    month = as_reader.get("/browse/").context["calendar"]
    assert {day: count for week in month.weeks for day, count in week if count} == {JULY: 2}
    assert (month.earlier, month.later) == (dt.date(2024, 4, 30), None)


def test_a_restricted_broadcast_leaves_no_trace_for_readers(as_reader, as_editor, broadcasts):
    for path in ("/", "/browse/"):
        assert "Secret" not in as_reader.get(path).text
        assert "Secret" in as_editor.get(path).text
    assert as_reader.get("/browse/", {"channel": broadcasts["hidden"].channel_id}).status_code == 404


def test_paging_reaches_every_broadcast_once(as_reader):
    made = {make_broadcast(title=str(number)).title for number in range(31)}
    first, second = titles(as_reader), titles(as_reader, page=2)
    assert (len(first), len(second), {*first, *second}) == (30, 1, made)


@pytest.mark.parametrize("path", ["/", "/browse/"])
def test_more_broadcasts_take_no_more_queries(as_reader, path):
    counts = []
    for names in ("a", "bcdefgh"):
        for name in names:
            make_broadcast("some words", channel=name, programme=Programme.objects.create(name=name))
        with CaptureQueriesContext(connection) as queries:
            as_reader.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("day=0001-01-01", 200),
        ("month=9999-12", 200),
        ("page=x", 200),
        ("day=2024-02-30", 404),
        ("channel=x", 404),
    ],
)
def test_odd_filters_cause_no_error(as_reader, broadcasts, query, status):
    assert as_reader.get(f"/browse/?{query}").status_code == status


def test_an_empty_archive_tells_each_role_what_to_do(as_reader, as_administrator):
    make_broadcast(visibility=Visibility.WITHDRAWN)
    assert "Ask an administrator" in as_reader.get("/").text
    assert "Add news feeds" in as_administrator.get("/").text


def test_menus_offer_only_what_the_role_opens(as_reader, as_editor, as_administrator):
    offered = [
        [
            label
            for label in ("Browse", "Review queue", "Catalogue")
            if f">{label}</a>" in client.get("/").text
        ]
        for client in (as_reader, as_editor, as_administrator)
    ]
    assert offered == [["Browse"], ["Browse", "Review queue"], ["Browse", "Review queue", "Catalogue"]]


def test_error_pages_say_what_to_do(as_reader):
    assert "may have been withdrawn" in as_reader.get("/broadcasts/404/").text
    assert "Ask an administrator" in as_reader.get("/review/").text
    assert "AIRDATE_URL" in as_reader.get("/", headers={"host": "other.example"}).text
    assert "reload the page" in Client(enforce_csrf_checks=True).post("/login/").text
    assert "server’s log" in render_to_string("500.html")
