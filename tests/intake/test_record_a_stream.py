from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils.timezone import now

from archive.intake import due
from archive.intake.recordings import record
from archive.intake.streams import capture, spool
from archive.intake.streams.joining import takes
from archive.media.playback import make_playback
from archive.models import Broadcast
from archive.models.sources import RecordingRun, ScheduledRecording
from tests.intake.station import hls_segments, playlist
from tests.media import beeps_in, flashes_in, make_media

pytestmark = pytest.mark.django_db
FORM = {
    **{"programme": "News", "url": "http://127.0.0.1/live", "language": "en", "timezone": "Europe/Berlin"},
    **{"schedule": "0 20 * * *", "minutes": 30, "seconds_before": 60, "seconds_after": 120},
}


@pytest.fixture(autouse=True)
def _quick_reconnects(monkeypatch):
    monkeypatch.setattr(capture, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(capture, "LONGEST_PAUSE", 0.01)


def open_run(url, seconds=60):
    recording = ScheduledRecording.objects.create(**FORM | {"url": url, "minutes": 0.1})
    window = {"opens_at": now() - timedelta(seconds=60), "closes_at": now() + timedelta(seconds=seconds)}
    return recording.runs.create(starts_at=now(), **window)


def recorded(run):
    record(run.pk)
    run.refresh_from_db()
    if run.broadcast:
        make_playback(run.broadcast)
    return run


def played(run):
    return run.broadcast.folder / run.broadcast.playback


def offer_all(station, files):
    for path, content in files.items():
        station.offer(path, content)


def radio(folder, **sound):
    return make_media(folder / "radio.mp3", {"codec": "libmp3lame", **sound}).read_bytes()


def test_an_icecast_stream_that_breaks_off_is_joined_and_the_gap_noted(station, tmp_path, data_dir):
    live = station.offer("/live", radio(tmp_path), 503, radio(tmp_path), live=True)
    file = station.offer("/last", radio(tmp_path))
    run = recorded(
        open_run(station.offer("/radio.pls", *(f"[playlist]\nFile1={url}\n" for url in (live, live, file))))
    )

    ((start, end),) = run.broadcast.interruptions
    assert start == pytest.approx(5, abs=0.1)
    assert beeps_in(played(run)) == pytest.approx([1, 4, end + 1, end + 4], abs=0.15)
    assert "broke off 1×" in RecordingRun.objects.troubled().get().note
    assert not list((data_dir / "recordings").iterdir())


def test_a_live_hls_stream_is_followed_through_a_short_outage_without_loss(station, tmp_path):
    offer_all(station, hls_segments(tmp_path, "tv", {}, video={}))
    station.offer(
        "/low.m3u8",
        playlist("tv", [0, 1]),
        500,
        "#EXTM3U\n#EXT-X-TARGETDURATION:0",
        playlist("tv", [1, 2, 3]),
        playlist("tv", [3, 4], ended=True),
    )
    huge = "#EXT-X-STREAM-INF:BANDWIDTH=9,RESOLUTION=3840x2160\nhuge.m3u8"
    run = recorded(
        open_run(station.offer("/tv", f"#EXTM3U\n{huge}\n#EXT-X-STREAM-INF:BANDWIDTH=1\nlow.m3u8"))
    )

    assert beeps_in(played(run)) + flashes_in(played(run)) == pytest.approx([1, 4, 1, 4], abs=0.15)
    assert (run.state, run.note, run.broadcast.interruptions) == ("done", "", [])


def test_a_lost_segment_leaves_a_gap_and_later_times_hold(station, tmp_path):
    offer_all(station, hls_segments(tmp_path, "tv", {}, video={}) | {"/tv2.ts": 404})
    run = recorded(open_run(station.url("/tv.m3u8")))

    assert run.broadcast.interruptions == [pytest.approx([2.24, 3.4], abs=0.05)]
    assert beeps_in(played(run)) + flashes_in(played(run)) == pytest.approx([1, 4, 1, 4], abs=0.25)


@pytest.mark.parametrize("kind", ["mpegts", "fmp4"])
def test_sound_that_comes_apart_from_the_picture_is_joined_in_the_right_language(station, tmp_path, kind):
    offer_all(station, hls_segments(tmp_path, "picture", video={}, kind=kind))
    offer_all(station, hls_segments(tmp_path, "english", {}, kind=kind))
    master = (
        '#EXTM3U\n#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="a",NAME="d",LANGUAGE="de",DEFAULT=YES,URI="german.m3u8"\n'
        '#EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="a",NAME="e",LANGUAGE="en",URI="english.m3u8"\n'
        '#EXT-X-STREAM-INF:BANDWIDTH=1,AUDIO="a"\npicture.m3u8'
    )
    run = recorded(open_run(station.offer("/tv", master)))
    assert beeps_in(played(run)) + flashes_in(played(run)) == pytest.approx([1, 4, 1, 4], abs=0.25)


def test_an_interrupted_recording_is_finished_from_what_it_had(station, tmp_path):
    def stop_once_there_is_sound(_):
        if len(station.asked("/live")) > 1:
            raise KeyboardInterrupt

    run = open_run(station.offer("/live", radio(tmp_path), 503, live=True))
    with pytest.raises(KeyboardInterrupt):
        record(run.pk, stop_once_there_is_sound)
    RecordingRun.objects.update(closes_at=now())

    assert beeps_in(played(recorded(run)))[0] == pytest.approx(1, abs=0.15)
    assert recorded(run).state == "done" and Broadcast.objects.count() == 1


def spool_of(folder, *timed):
    pieces = spool.Spool(folder / "spool")
    for start, content in timed:
        pieces.append(pieces.begin(spool.SOUND, ".mp3", start), [content])
    return pieces


def test_a_long_outage_keeps_its_length_and_joining_again_gives_the_same_file(tmp_path):
    pieces = spool_of(tmp_path, (1000, radio(tmp_path)), (1100, radio(tmp_path)))
    (take,) = takes(pieces, "en")
    content = take.path.read_bytes()

    assert beeps_in(take.path) == pytest.approx([1, 4, 101, 104], abs=0.15)
    assert next(takes(pieces, "en")).path.read_bytes() == content


def test_a_stream_that_returns_in_another_format_loses_nothing(tmp_path):
    pieces = spool_of(
        tmp_path, (1000, radio(tmp_path)), (1005, b"noise"), (1010, radio(tmp_path, rate=22_050))
    )
    assert [beeps_in(take.path) for take in takes(pieces, "en")] == [pytest.approx([1, 4], abs=0.15)] * 2


def test_pieces_that_cannot_be_joined_are_kept_apart(tmp_path):
    content = make_media(tmp_path / "tuner.ts", {}, options={"mpegts_flags": "latm"}).read_bytes()
    assert len(list(takes(spool_of(tmp_path, (1000, content), (1010, content)), "en"))) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (403, "answered 403"),
        ("Nothing on air.", "nothing that could be played"),
        ('#EXTM3U\n#EXT-X-KEY:METHOD=SAMPLE-AES,URI="k"\n#EXTINF:1,\na.ts', "encrypted"),
    ],
)
def test_a_failed_recording_is_shown_with_its_cause(station, as_administrator, reply, cause):
    assert recorded(open_run(station.offer("/live", reply), seconds=1)).state == "failed"
    assert cause in as_administrator.get(reverse("sources")).text


def test_a_stream_over_the_size_limit_is_cut_off_and_kept(station, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "MAX_BYTES", 100_000)
    assert 5 < recorded(open_run(station.offer("/live", radio(tmp_path), live=True))).broadcast.duration < 15


def test_what_was_recorded_is_kept_if_it_cannot_be_imported(station, tmp_path, data_dir):
    run = open_run(station.offer("/last", radio(tmp_path)))
    ScheduledRecording.objects.update(timezone="Atlantis")

    assert recorded(run).state == "failed" and "is kept in" in run.note
    assert [file.read_bytes() for file in data_dir.glob("recordings/*/*")] == [radio(tmp_path)]


def tick(monkeypatch, *moment):
    monkeypatch.setattr(due, "now", lambda: datetime(*moment, tzinfo=UTC))
    return list(due.due_runs())


def test_runs_open_with_their_padding_at_the_local_time_across_a_clock_change(as_administrator, monkeypatch):
    as_administrator.post(reverse("add-recording"), FORM)
    ScheduledRecording.objects.update(next_start=None)
    assert not tick(monkeypatch, 2024, 3, 30, 18, 58)
    assert tick(monkeypatch, 2024, 3, 30, 18, 59) == tick(monkeypatch, 2024, 3, 30, 19, 0)
    tick(monkeypatch, 2024, 3, 31, 17, 59)

    windows = [
        f"{run.opens_at:%d %H:%M}-{run.closes_at:%H:%M}" for run in RecordingRun.objects.order_by("pk")
    ]
    assert windows == ["30 18:59-19:32", "31 17:59-18:32"]


def test_runs_that_passed_while_the_server_was_off_are_missed_and_one_under_way_is_joined(monkeypatch):
    ScheduledRecording.objects.create(**FORM, next_start=datetime(2024, 7, 1, 18, tzinfo=UTC))
    tick(monkeypatch, 2024, 7, 3, 18, 10)
    assert [run.state for run in RecordingRun.objects.order_by("pk")] == ["missed", "missed", "recording"]


def test_a_pause_leaves_no_missed_runs(as_administrator):
    recording = ScheduledRecording.objects.create(**FORM, paused=True, next_start=now() - timedelta(days=9))
    as_administrator.post(reverse("pause-recording", args=[recording.pk]), {"resume": ""})
    due.due_runs()

    assert not RecordingRun.objects.filter(state="missed")
    assert "At 20:00" in as_administrator.get(reverse("sources")).text


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("url", "rtmp://127.0.0.1/a", "http or https"),
        ("schedule", "often", "not a schedule"),
        ("schedule", "* 20 * * *", "before the last one ends"),
        ("timezone", "Mars", "not a time zone"),
    ],
)
def test_a_mistake_in_the_form_is_named(as_administrator, field, value, cause):
    assert cause in as_administrator.post(reverse("add-recording"), FORM | {field: value}).text
