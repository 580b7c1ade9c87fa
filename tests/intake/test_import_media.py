import errno
import io
import os
import shutil
from datetime import UTC, date, time
from zoneinfo import ZoneInfo

import av
import pytest
from django.core.management import CommandError, call_command
from django.utils.timezone import localdate

from archive.intake import air_dates
from archive.intake.importing import import_recording
from archive.intake.staging import staging_folder
from archive.models import Broadcast, Channel, Revision
from archive.models.jobs import Job
from archive.search.finding import find
from recognizer.audio import timeline
from retrieval.models import Article
from tests.intake.kinds import make_kind
from tests.media import make_media

pytestmark = pytest.mark.django_db
CAPTIONS = "1\n00:00:01,000 --> 00:00:03,000\nThe ferry is back.\n"


def import_media(*arguments):
    output = io.StringIO()
    call_command("import_media", *map(str, arguments), stdout=output, stderr=io.StringIO())
    return [Broadcast.objects.get(pk=pk) for pk in output.getvalue().split()]


@pytest.fixture
def news(tmp_path):
    return make_media(tmp_path / "evening_news.m4a", {}, seconds=2)


def test_a_recording_is_copied_catalogued_and_queued(news):
    content = news.read_bytes()
    (broadcast,) = import_media(
        news, "--date", "1.7.2024 20:00", "--language", "DE", "--channel", "Harbour TV"
    )
    news.write_bytes(b"the user reuses the file")

    assert (broadcast.folder / broadcast.original).read_bytes() == content
    assert (broadcast.title, broadcast.language, broadcast.channel.name) == (
        "evening news",
        "de",
        "Harbour TV",
    )
    assert (broadcast.aired_on, broadcast.aired_time) == (date(2024, 7, 1), time(20))
    assert {job.kind for job in broadcast.jobs.live()} == {"transcribe", "playback"}


def test_the_same_content_twice_is_one_broadcast_which_gains_what_it_lacked(news):
    (first,) = import_media(news)
    assert first.aired_on is None
    (second,) = import_media(shutil.copy(news, news.with_name("2024-07-01.m4a")))

    assert (second, second.aired_on, Job.objects.count()) == (first, date(2024, 7, 1), 2)


def test_importing_again_brings_back_a_lost_original(news):
    (broadcast,) = import_media(news)
    shutil.rmtree(broadcast.folder)
    import_media(news)
    assert (broadcast.folder / broadcast.original).read_bytes() == news.read_bytes()


def test_captions_are_the_transcript_and_searchable_at_once(news):
    news.with_name("text.srt").write_text(CAPTIONS)
    for _ in range(2):
        (broadcast,) = import_media(news, "--captions", news.with_name("text.srt"), "--wait")

    assert [revision.kind for revision in broadcast.revisions.all()] == [Revision.Kind.CAPTIONS]
    assert not broadcast.jobs.filter(kind="transcribe")
    assert find("ferry", None).as_json()["count"] == 1


def test_later_captions_set_the_language_only_if_one_is_given(news, tmp_path):
    import_media(news, "--language", "sk")
    languages = []
    for text, options in [("Trajekt", []), ("Fähre", ["--language", "de"])]:
        (tmp_path / "text.srt").write_text(CAPTIONS.replace("ferry", text))
        (broadcast,) = import_media(news, "--captions", tmp_path / "text.srt", *options)
        languages.append((broadcast.language, broadcast.current.transcript.language))
    assert languages == [("sk", "sk"), ("de", "de")]


def test_only_captions_in_the_recordings_language_are_taken_from_beside_it(news):
    news.with_suffix(".de.srt").write_text(CAPTIONS.replace("The ferry is back", "Die Fähre ist da"))
    news.with_suffix(".en-GB.SRT").write_text(CAPTIONS)
    assert import_media(news, "--language", "en")[0].current.transcript.text == "The ferry is back."


@pytest.mark.parametrize("content", ["", "<programme/>", CAPTIONS.replace("00:00:", "00:30:")])
def test_unusable_captions_beside_a_recording_leave_it_to_be_transcribed(news, content):
    news.with_suffix(".srt").write_text(content)
    assert import_media(news)[0].jobs.filter(kind="transcribe")


def test_a_pattern_that_names_the_sidecars_too_imports_the_recording(news):
    news.with_suffix(".srt").write_text(CAPTIONS)
    news.with_suffix(".json").write_text('{"title": "Ferry"}')
    (broadcast,) = import_media(*news.parent.iterdir())
    assert (broadcast.title, broadcast.current.transcript.text) == ("Ferry", "The ferry is back.")


def test_a_mistake_in_a_sidecar_is_named_unless_an_option_overrules_it(news):
    news.with_suffix(".txt").write_text("Date: 01/02/2024")
    with pytest.raises(CommandError, match=r"evening_news\.txt .* could be the month"):
        import_media(news)
    assert import_media(news, "--date", "2024-02-01")[0].aired_on == date(2024, 2, 1)


def test_the_label_of_a_track_is_no_title(tmp_path):
    assert import_media(make_media(tmp_path / "news.mkv", {"title": "Stereo"}, seconds=1))[0].title == "news"


@pytest.mark.parametrize(("tag", "language"), [("slk", "sk"), ("eng", "de"), ("und", "de")])
def test_a_german_archive_believes_a_tracks_language_unless_it_is_the_encoders_default(
    tmp_path, tag, language
):
    Article.objects.create(title="Die Fähre fährt", language="de")
    assert import_media(make_media(tmp_path / "a.mkv", {"language": tag}, seconds=1))[0].language == language


@pytest.mark.parametrize(
    ("ending", "content"),
    [
        (".json", '\ufeff{"Air Date": "2024-07-01T20:00", "Title": "Fähre", "Channel": "HTV"}'),
        (
            ".info.json",
            '{"upload_date": "20240702", "timestamp": 1719864000, "title": "Fähre", "channel": "HTV"}',
        ),
        (".txt", "Sender:  HTV\nTitel:\tFähre\n\nDatum:   01.07.2024\nZeit:    20:00:00\n\nDatum: bald"),
        (".m4a.txt", "Title: Fähre\r\nStation = HTV\r\nDate: 1 July 2024\r\nTime: 20:00\r\n"),
        (
            ".nfo",
            "<episode><title>F&#228;hre</title><aired>2024-07-01 20:00</aired>"
            "<channel>HTV</channel></episode>",
        ),
    ],
)
def test_a_sidecar_describes_the_recording(news, ending, content):
    news.with_suffix(ending).write_text(content)
    (broadcast,) = import_media(news)
    assert (broadcast.title, broadcast.channel.name) == ("Fähre", "HTV")
    assert broadcast.aired_at.isoformat() == "2024-07-01T20:00:00+00:00"


@pytest.mark.parametrize(
    ("name", "aired"),
    [
        ("news_2024-07-01_20-00.ts", "2024-07-01 20:00"),
        ("TV-20240701-2000-5100.webl.h264.mp4", "2024-07-01 20:00"),
        ("HTV_20240701_200015_News.mp4", "2024-07-01 20:00"),
        ("1051_20240701200000.ts", "2024-07-01 20:00"),
        ("Recording 2024-07-01 at 8.00.00 PM.mov", "2024-07-01 20:00"),
        ("2024-07-01T18:00Z.ts", "2024-07-01 20:00"),
        ("Dnevnik 1.7.2024.mp4", "2024-07-01"),
        ("Dnevnik 01.07.24.mp4", "2024-07-01"),
        ("news.2024.07.01.1080p.mkv", "2024-07-01"),
        ("news 2024-07-01 1920x1080.mkv", "2024-07-01"),
        ("News July 1, 2024.mp3", "2024-07-01"),
        ("news-01Jul2024.mp3", "2024-07-01"),
        ("Nachrichten vom 1. März 2024.mp3", "2024-03-01"),
        ("31-07-2024.mp3", "2024-07-31"),
        ("2024/07/01/news.mp3", "2024-07-01"),
        ("2024-07-05 backup/news 2024-07-01.mp3", "2024-07-01"),
        ("01-02-2024.mp3", None),
        ("episode 20241399.mp3", None),
        ("id-920240701123.mp3", None),
        ("review of 2024.mp3", None),
    ],
)
def test_the_air_date_is_read_from_the_file_name(name, aired):
    zone = ZoneInfo("Europe/Berlin")
    when = air_dates.from_path(name, zone)
    assert aired == (when and f"{when.moment.astimezone(zone):%F %H:%M}"[: 16 if when.has_time else 10])


@pytest.mark.parametrize(
    ("tags", "day"),
    [
        ({"date": "2024-07-01", "creation_time": "2025-01-01T00:00:00Z"}, date(2024, 7, 1)),
        ({"date": "2024:07:01", "creation_time": "20-00-00", "time_reference": "0"}, date(2024, 7, 1)),
        ({"date": "2024"}, None),
        ({"creation_time": "1970-01-01T00:00:00Z"}, None),
    ],
)
def test_the_air_date_is_read_from_tags_that_name_a_day(tags, day):
    when = air_dates.from_tags(tags, UTC)
    assert (when and when.moment.date()) == day


def test_the_channel_gives_the_language_and_the_local_day(tmp_path):
    Channel.objects.create(name="Hafen", language="de", timezone="Europe/Berlin")
    file = make_media(tmp_path / "a.m4a", {}, seconds=1, tags={"creation_time": "2024-06-30T22:30:00Z"})
    (broadcast,) = import_media(file, "--channel", "hafen")
    assert (broadcast.language, broadcast.aired_at.isoformat()) == ("de", "2024-07-01T00:30:00+02:00")


def test_a_date_with_an_offset_stays_on_its_own_day(news):
    (broadcast,) = import_media(news, "--date", "2024-07-01T00:30+02:00")
    assert broadcast.aired_at.isoformat() == "2024-07-01T00:30:00+02:00"


def test_todays_news_goes_ahead_of_a_bulk_import(tmp_path):
    days = ["2001-01-01", "2001-01-02", str(localdate())]
    *_, todays = import_media(
        *(make_media(tmp_path / f"{day}.m4a", {}, seconds=1, tags={"title": day}) for day in days)
    )
    assert Job.objects.ready().filter(kind="transcribe").first().broadcast == todays


def first_half(folder, kind="mp4", codec="aac", rest=b"", **options):
    sound = {"beeps": range(10), "codec": codec, "rate": 8000}
    data = make_media(folder / f"whole.{kind}", sound, seconds=10, options=options).read_bytes()
    return data[: len(data) // 2] + rest * len(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda _: b"", "is empty"),
        (lambda _: b"\n<!DOCTYPE html><title>Sign in</title>", "web page"),
        (lambda _: b'{"error": "expired"}', "text file"),
        (lambda _: b"ffconcat version 1.0\nfile evening_news.m4a\n", "playlist"),
        (
            lambda _: b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nevening_news.m4a\n#EXT-X-ENDLIST\n",
            "playlist",
        ),
        (lambda _: bytes(range(256)) * 20, "no audio or video"),
        (first_half, "cut short"),
        (lambda folder: first_half(folder, movflags="faststart"), r"cut short: it ends after \d of 10"),
        (lambda folder: first_half(folder, movflags="faststart", rest=b"\0"), "its end is blank"),
        (lambda folder: first_half(folder, "flac", "flac"), "cut short"),
        (lambda folder: first_half(folder, "mkv"), "cut short"),
        (lambda folder: make_media(folder / "mute.mp4", video={}).read_bytes(), "no audio track"),
    ],
)
@pytest.mark.parametrize("name", ["bad.mp4", "bad.mp3"])
def test_a_bad_file_gets_one_line_with_the_cause_and_the_others_arrive(news, content, cause, name):
    news.with_name(name).write_bytes(content(news.parent))
    with pytest.raises(CommandError, match=rf"\A.*{name}: .*{cause}.*\Z"):
        import_media(news.with_name(name), news)
    assert Broadcast.objects.get().title == "evening news"


def test_a_recording_that_states_a_length_over_the_limit_is_refused_unread(tmp_path):
    data = bytearray(make_media(file := tmp_path / "a.flac", {"codec": "flac", "rate": 8000}).read_bytes())
    data[22:26] = (26 * 3600 * 8000).to_bytes(4)  # the count of samples
    file.write_bytes(data)
    with pytest.raises(CommandError, match="longer than 25 hours"):
        import_media(file)


def test_a_recording_that_turns_out_to_be_over_the_limit_is_refused(tmp_path):
    tags = {timeline.TRUE_GAPS_TAG: "1"}
    file, long = make_media(tmp_path / "a.mkv", {}, seconds=1, tags=tags), tmp_path / "long.mkv"
    with timeline.open_media(file) as source, av.open(str(long), "w", options={"live": "1"}) as output:
        output.metadata.update(tags)
        stream = output.add_stream_from_template(source.streams.audio[0])
        for hour, packet in zip(range(0, 30, 2), source.demux(), strict=False):
            packet.stream, packet.pts, packet.dts = stream, hour * 3_600_000, hour * 3_600_000
            output.mux(packet)
    with pytest.raises(CommandError, match="longer than 25 hours"):
        import_media(long)


def test_a_name_that_is_no_text_is_stored_as_text(news):
    (broadcast,) = import_media(shutil.copy(news, news.with_name(os.fsdecode(b"concat:K\xf6ln\n.m4a"))))
    assert broadcast.title == "concat:K ln"


def test_a_full_disk_leaves_nothing_and_the_next_try_succeeds(news, data_dir, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(CommandError, match="No space"):
        patch.setattr(os, "fsync", fail)
        import_media(news)
    assert not Broadcast.objects.exists() and not list(data_dir.rglob("original*"))
    assert import_recording(make_kind(news.parent, "podcast.mp3"))[1]


def test_what_a_killed_import_left_is_cleared_and_a_running_one_is_not(news, data_dir):
    with staging_folder() as running:
        (left := data_dir / "incoming" / "left").mkdir()
        for folder in (left, running):
            os.utime(folder, (0, 0))
        import_media(news)
        assert list((data_dir / "incoming").iterdir()) == [running]
