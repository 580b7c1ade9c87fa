from datetime import timedelta

import av
import pytest
from django.urls import reverse
from django.utils.timezone import now

from archive.media import serving
from archive.media.retention import drop_expired_media
from archive.media.thumbnails import make_thumbnails
from archive.models import Broadcast, Channel, Visibility
from archive.models.jobs import Job
from archive.transcripts.revisions import publish
from recognizer.transcript import Story
from tests.factories import make_broadcast, make_transcript
from tests.media import beeps_in, flashes_in

CONTENT = bytes(range(100))


@pytest.fixture
def url(db):
    broadcast = make_broadcast(playback="a.mp4")
    broadcast.folder.mkdir(parents=True)
    (broadcast.folder / "a.mp4").write_bytes(CONTENT)
    return reverse("media", args=[broadcast.pk])


@pytest.fixture
def video(playable):
    broadcast = playable("web.mp4", title='Ferry "back"\n/ <b>', channel="Harbour TV")
    stories = [Story(0, 3, "First"), Story(3, 5, "Second")]
    publish(
        broadcast, make_transcript("one two three four five six <b>{\\an8} eight. Nine ten", stories=stories)
    )
    Job.objects.all().delete()
    return broadcast


@pytest.mark.parametrize(
    ("asked", "status", "sent"),
    [
        ("bytes=10-19", 206, slice(10, 20)),
        ("bytes=90-", 206, slice(90, 100)),
        ("bytes=90-5000", 206, slice(90, 100)),
        ("bytes=-5", 206, slice(95, 100)),
        ("bytes=0-0", 206, slice(0, 1)),
        *(
            (odd, 200, slice(0, 100))
            for odd in ("", "bytes=20-10", "bytes=0-1,5-6", "bytes=" + "9" * 5000 + "-")
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_range_of_the_file_is_sent(as_reader, url, asked, status, sent):
    response = as_reader.get(url, headers={"Range": asked})

    assert (response.status_code, response.getvalue()) == (status, CONTENT[sent])
    assert int(response["Content-Length"]) == len(CONTENT[sent])
    assert response.get("Content-Range") == (
        f"bytes {sent.start}-{sent.stop - 1}/100" if status == 206 else None
    )


def test_a_range_past_the_end_is_refused(as_reader, url):
    response = as_reader.get(url, headers={"Range": "bytes=100-"})
    assert (response.status_code, response["Content-Range"]) == (416, "bytes */100")


def test_an_open_range_is_capped(as_reader, url, monkeypatch):
    monkeypatch.setattr(serving, "OPEN_RANGE_BYTES", 30)
    assert as_reader.get(url, headers={"Range": "bytes=5-"}).getvalue() == CONTENT[5:35]


def test_a_browser_keeps_its_copy_only_while_the_file_is_the_same(as_reader, url):
    first = as_reader.head(url)
    assert "no-cache" in first["Cache-Control"]
    assert as_reader.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert as_reader.get(url, headers={"Range": "bytes=5-", "If-Range": '"old"'}).getvalue() == CONTENT


def test_media_is_behind_the_same_checks_as_pages(client, as_reader, as_editor, video):
    urls = [reverse(name, args=[video.pk]) + "?start=0&end=1" for name in ("media", "poster", "clip")]
    urls.append(reverse("thumbnail", args=[video.pk, 0]))
    seen = {}
    for visibility in Visibility:
        Broadcast.objects.update(visibility=visibility)
        seen[visibility] = [
            {each.get(url).status_code for url in urls} for each in (client, as_reader, as_editor)
        ]

    assert seen == {
        "open": [{302}, {200}, {200}],
        "restricted": [{302}, {404}, {200}],
        "withdrawn": [{302}, {404}, {404}],
    }


def test_each_story_has_its_own_thumbnail(as_reader, video):
    make_thumbnails(video)
    stills = [
        as_reader.get(reverse("thumbnail", args=[video.pk, second])).getvalue() for second in (2, 3, 999)
    ]

    assert stills == [(video.folder / "stills" / f"{second}.jpg").read_bytes() for second in (0, 3, 3)]


def test_a_clip_starts_on_time_and_carries_its_subtitles(as_reader, video, tmp_path):
    response = as_reader.get(reverse("clip", args=[video.pk]), {"start": 2.5, "end": 4.9})
    (clip := tmp_path / "clip.mp4").write_bytes(response.getvalue())
    with av.open(str(clip)) as media:
        subtitles = [
            (float(p.pts * p.time_base), bytes(p)[2:]) for p in media.demux(subtitles=0) if p.size > 2
        ]

    assert beeps_in(clip) + flashes_in(clip) == pytest.approx([1.5, 1.5], abs=0.11)
    assert subtitles == [(0, b"six <b>{\\an8} eight."), (1.5, b"Nine ten")]
    assert response["Content-Disposition"] == 'attachment; filename="ferry-back-b-2-5.mp4"'


def test_a_clips_subtitles_come_as_a_file_too_from_the_revision_cited(as_reader, video):
    publish(video, make_transcript("something else"))
    response = as_reader.get(
        reverse("clip", args=[video.pk]), {"start": 4, "end": 5, "format": "srt", "revision": 1}
    )
    assert response.text == "1\n00:00:00,000 --> 00:00:01,000\nNine ten\n\n"


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        (0, 601, "at most 10 minutes"),
        (5, 5, "before its end"),
        (9000, 9001, "before the end"),
        ("nan", 5, "seconds"),
    ],
)
def test_a_clip_that_cannot_be_cut_is_refused_with_the_cause(as_reader, start, end, cause):
    url = reverse("clip", args=[make_broadcast(duration=3600).pk])
    response = as_reader.get(url, {"start": start, "end": end})
    assert response.status_code == 400 and cause in response.text


def age(days, keep):
    Broadcast.objects.update(created_at=now() - timedelta(days=days))
    Channel.objects.update(keep_media_days=keep)
    drop_expired_media()


def test_retention_drops_the_media_and_keeps_the_text(as_reader, video, tmp_path):
    age(31, keep=30)
    video.refresh_from_db()

    assert video.media_dropped_at and not video.folder.exists() and (tmp_path / "web.mp4").exists()
    assert as_reader.get(reverse("media", args=[video.pk])).status_code == 404
    assert "three" in as_reader.get(video.get_absolute_url()).text


def test_retention_is_off_by_default_and_spares_what_is_young_or_not_transcribed(video):
    age(9000, keep=Channel().keep_media_days)
    age(29, keep=30)
    Broadcast.objects.update(current=None)
    age(31, keep=30)
    assert (video.folder / video.original).exists()
