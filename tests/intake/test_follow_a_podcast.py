from datetime import UTC, datetime

import pytest
from django.urls import reverse

from archive.intake.due import due_enclosures
from archive.intake.podcasts import fetch_enclosure
from archive.models import Broadcast
from retrieval.errors import AirdateError
from retrieval.models import Enclosure, Feed
from tests.media import make_media


@pytest.fixture
def episode(db, station, tmp_path):
    feed = Feed.objects.create(title="Hafenfunk", language="de", timezone="Europe/Berlin", channel="Hafen")
    url = station.offer("/1.mp3", make_media(tmp_path / "1.mp3", {"codec": "libmp3lame"}).read_bytes())
    published = datetime(2024, 6, 30, 22, 30, tzinfo=UTC)
    return feed.enclosures.create(url=f"{url}?key=secret", title="Folge 1", published=published)


def test_an_episode_becomes_a_broadcast_of_its_local_day(episode, station):
    fetch_enclosure(episode.pk)

    broadcast = Broadcast.objects.get()
    assert list(map(str, (broadcast, broadcast.channel, broadcast.programme))) == [
        "Folge 1",
        "Hafen",
        "Hafenfunk",
    ]
    assert (str(broadcast.aired_on), broadcast.source) == ("2024-07-01", station.url("/1.mp3"))
    assert not due_enclosures()


@pytest.mark.parametrize(
    ("captions", "is_used"), [("WEBVTT\n\n00:01.000 --> 00:02.000\nMoin", True), ("{}", False), (404, False)]
)
def test_published_captions_are_used_if_they_can_be(episode, station, captions, is_used):
    Enclosure.objects.update(captions_url=station.offer("/1.vtt", captions))
    fetch_enclosure(episode.pk)

    broadcast = Broadcast.objects.get()
    assert (bool(broadcast.current), broadcast.jobs.filter(kind="transcribe").exists()) == (
        is_used,
        not is_used,
    )


@pytest.mark.parametrize(
    ("reply", "cause", "goes_on"), [(503, "503", True), (403, "403", False), ("<html>", "web page", False)]
)
def test_a_failure_is_shown_and_tried_again_only_if_it_may_pass(
    episode, station, as_administrator, tmp_path, reply, cause, goes_on
):
    station.offer("/1.mp3", reply, (tmp_path / "1.mp3").read_bytes())
    with pytest.raises(AirdateError, match=cause):
        fetch_enclosure(episode.pk)
    assert due_enclosures().exists() == goes_on
    assert cause in as_administrator.get(reverse("sources")).text

    as_administrator.post(reverse("retry-episode", args=[episode.pk]))
    fetch_enclosure(due_enclosures().get().pk)
    assert Broadcast.objects.count() == 1
