import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from archive.jobs import health, queue
from archive.models import Visibility
from archive.models.jobs import Job, State
from archive.models.sources import ScheduledRecording, WatchedFolder
from retrieval.models import Feed
from tests.factories import make_broadcast

DAY = dt.timedelta(days=1)

pytestmark = pytest.mark.django_db


def failed_job(**fields):
    job = queue.enqueue("transcribe", broadcast=make_broadcast(**fields))
    Job.objects.filter(pk=job.pk).update(state=State.FAILED, error="The file has <no> sound.")
    return job


def feed(name, **fields):
    return Feed.objects.create(url=f"https://news.example/{name}", title=name, language="en", **fields)


def test_a_failed_job_shows_its_reason_and_can_be_retried(as_administrator):
    job = failed_job()
    page = as_administrator.get("/status/").text
    assert "The file has &lt;no&gt; sound." in page
    assert f"/jobs/{job.pk}/retry/" in page
    assert as_administrator.post(f"/jobs/{job.pk}/retry/", {"next": "/status/"}).url == "/status/"
    assert Job.objects.live().get().broadcast == job.broadcast
    assert "sound" not in as_administrator.get("/status/").text


def test_all_failures_are_retried_at_once(as_administrator):
    failed_job(), failed_job()
    as_administrator.post("/status/retry/")
    assert Job.objects.live().count() == 2


@pytest.mark.parametrize("target", ["https://elsewhere.example/", "//elsewhere.example/", "nonsense"])
def test_a_button_leads_to_no_other_site(as_administrator, target):
    job = failed_job()
    assert (
        as_administrator.post(f"/jobs/{job.pk}/cancel/", {"next": target}).url
        == job.broadcast.get_absolute_url()
    )


def test_failing_and_stale_feeds_are_listed_and_sound_or_paused_ones_are_not(as_administrator):
    long_ago, tomorrow = timezone.now() - dt.timedelta(days=30), timezone.now() + dt.timedelta(days=1)
    failing = feed("Failing", failures=3, error="The server answered 503.", next_poll_at=tomorrow)
    stale = feed("Stale", news_at=long_ago)
    feed("Sound", news_at=timezone.now()), feed("Paused", failures=1, paused=True)
    response = as_administrator.get("/status/")
    assert list(response.context["feeds"]) == [failing, stale]
    assert "The server answered 503." in response.text
    as_administrator.post(f"/status/feeds/{failing.pk}/retry/")
    assert Feed.objects.get(pk=failing.pk).next_poll_at <= timezone.now()


def test_missed_recordings_and_unread_folders_and_files_show_their_reasons(as_administrator):
    moment = timezone.now()
    times = {"starts_at": moment, "opens_at": moment, "closes_at": moment}
    recording = ScheduledRecording.objects.create(url="https://radio.example/live", schedule="0 20 * * *")
    recording.runs.create(state="missed", note="Airdate was not running.", **times)
    folder = WatchedFolder.objects.create(path="/drop", error="No such folder.", next_scan_at=moment + DAY)
    folder.files.create(name="news.mp4", error="It is cut short.")
    page = as_administrator.get("/status/").text
    assert all(
        reason in page for reason in ("Airdate was not running.", "No such folder.", "It is cut short.")
    )
    as_administrator.post(f"/status/folders/{folder.pk}/retry/")
    assert WatchedFolder.objects.get().next_scan_at <= timezone.now()


def test_corrected_names_are_counted_by_air_day():
    monday, tuesday = dt.date(2024, 7, 1), dt.date(2024, 7, 2)
    for day in (monday, tuesday, tuesday):
        make_broadcast("Mayor Halloumi spoke", heard={"Halloumi": "Halumi"}, aired_on=day)
    assert health.corrections_per_day() == [(tuesday, 2), (monday, 1)]


def test_a_withdrawn_broadcast_is_not_named(as_administrator):
    failed_job(title="Libel", visibility=Visibility.WITHDRAWN)
    assert "Libel" not in as_administrator.get("/status/").text


def test_the_page_takes_no_more_queries_with_more_failures(as_administrator):
    counts = []
    for _ in range(2):
        failed_job(), failed_job(), failed_job()
        with CaptureQueriesContext(connection) as queries:
            as_administrator.get("/status/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_monitor_learns_what_is_down_without_signing_in(client):
    response = client.get("/healthz")
    assert response.status_code == 503
    assert set(response.json()["faults"]) == {"queue", "scheduler", "recognition", "media", "chores"}
