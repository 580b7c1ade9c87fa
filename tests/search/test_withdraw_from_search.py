"""The index is never synced after the change: it must count at once."""

import datetime as dt

import pytest

from archive.models import Broadcast, Visibility
from archive.search import indexing
from archive.search.alerts import latest_reports, save_alert, send_alerts
from archive.search.finding import find
from archive.search.rising import rising_names
from archive.search.trends import trend
from tests.factories import make_broadcast


def traces(user, alert):
    """Everything that search can say about the secret broadcast."""
    results = find("ferry", user)
    return {
        "hits": results.count - 1,
        "hours": results.hours_searched > 1,
        "facets": "Secret" in str(results.as_json()["facets"]),
        "suggestion": find("Lindqvisd", user).suggestion,
        "notes": not find("ferry channel:Secret", user).notes,
        "trends": "Secret" in str(trend(["ferry"], user, by_channel=True).as_json()),
        "trend dates": len(trend(["ferry"], user).periods) - 1,
        "rising": rising_names(user),
        "alerts": latest_reports(alert),
    }


@pytest.mark.parametrize(
    ("change", "editors_see_it"),
    [
        (lambda rows: rows.change(visibility=Visibility.WITHDRAWN), False),
        (lambda rows: rows.update(visibility=Visibility.WITHDRAWN), False),
        (lambda rows: rows.change(visibility=Visibility.RESTRICTED), True),
        (lambda rows: rows.delete(), False),
    ],
    ids=["withdrawn", "withdrawn behind its back", "restricted", "deleted"],
)
def test_a_hidden_broadcast_leaves_no_trace(said, reader, editor, change, editors_see_it):
    said("the ferry", duration=3600)
    alerts = {user: save_alert(user, "ferry", False, "") for user in (reader, editor)}
    secret = said("then Lindqvist met Lindqvist on the ferry", channel="Secret", aired_on=dt.date(2024, 7, 2))
    send_alerts()
    assert all(traces(reader, alerts[reader]).values())

    change(Broadcast.objects.filter(pk=secret.pk))

    assert not any(traces(reader, alerts[reader]).values())
    assert {bool(trace) for trace in traces(editor, alerts[editor]).values()} == {editors_see_it}


def test_a_new_date_or_channel_counts_at_once(said):
    broadcast = said("ferry")
    broadcast.aired_on = dt.date(2020, 1, 1)
    broadcast.save()
    assert find("ferry date:2020", None).count == 1


def test_the_words_of_a_deleted_broadcast_leave_the_disk(said, data_dir):
    kept = [make_broadcast("ferry") for _ in range(4)]
    said("Lindqvist").delete()
    indexing.sync()
    assert not any(b"indqvist" in file.read_bytes() for file in (data_dir / "transcript-index").iterdir())
    assert find("ferry", None).count == len(kept)
