import shutil
from datetime import date, timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from archive.intake.due import due_folders
from archive.intake.folders import scan_folder
from archive.models import Broadcast
from archive.models.sources import WatchedFile, WatchedFolder
from tests.media import make_media


@pytest.fixture
def inbox(tmp_path, as_administrator):
    form = {"path": f"{tmp_path}/", "language": "de", "channel_name": "Hafen", "timezone": "europe/berlin"}
    assert as_administrator.post(reverse("add-folder"), form | {"settle_seconds": 60}).status_code == 302
    return tmp_path


def scan(minutes_later=0):
    WatchedFile.objects.update(steady_since=F("steady_since") - timedelta(minutes=minutes_later))
    scan_folder(WatchedFolder.objects.get().pk)


def settle():
    scan()
    scan(minutes_later=2)


def test_a_file_is_imported_only_when_it_has_stopped_growing_and_is_left_as_it_was(inbox):
    content = make_media(file := inbox / "news 2024-07-01 20-00.ts", {}).read_bytes()
    file.write_bytes(content[:5000])
    scan()
    file.write_bytes(content)
    scan(minutes_later=2)
    assert not Broadcast.objects.exists()
    scan(minutes_later=2)

    broadcast = Broadcast.objects.get()
    assert (broadcast.language, str(broadcast.channel)) == ("de", "Hafen")
    assert broadcast.aired_at.isoformat() == "2024-07-01T20:00:00+02:00"
    assert (broadcast.folder / broadcast.original).read_bytes() == file.read_bytes() == content
    assert list(inbox.iterdir()) == [file]


def test_the_first_part_of_a_stalled_copy_gives_way_to_the_whole(inbox):
    content = make_media(file := inbox / "news.ts", {}).read_bytes()
    for size in (len(content) // 2, len(content)):
        file.write_bytes(content[:size])
        settle()
    assert Broadcast.objects.visible_to(None).get().duration == pytest.approx(5, abs=0.1)


@pytest.mark.parametrize("visibility", ["restricted", "withdrawn"])
def test_a_hidden_broadcast_does_not_reappear_when_its_file_grows(inbox, visibility):
    content = make_media(file := inbox / "news.ts", {}).read_bytes()
    file.write_bytes(content[: len(content) // 2])
    settle()
    Broadcast.objects.change(visibility=visibility)
    file.write_bytes(content)
    settle()
    assert [each.visibility for each in Broadcast.objects.order_by("pk")] == ["withdrawn", visibility]


def test_a_file_that_is_overwritten_each_day_gives_a_broadcast_each_day(inbox):
    for day in (1, 2):
        make_media(inbox / "latest.ts", {"beeps": [day]})
        settle()
    assert Broadcast.objects.visible_to(None).count() == 2


def test_a_late_sidecar_dates_the_broadcast_that_had_no_date(inbox):
    make_media(inbox / "news.m4a", {}, seconds=1)
    settle()
    assert Broadcast.objects.get().aired_on is None
    (inbox / "news.json").write_text('{"date": "2024-07-01"}')
    settle()
    assert Broadcast.objects.get().aired_on == date(2024, 7, 1)


def test_unfinished_and_hidden_files_are_passed_over(inbox):
    (inbox / "@eaDir").mkdir()
    for name in ("news.ts.part", ".news.ts.X4f", "@eaDir/news.ts", "news.jpg"):
        make_media(inbox / name, {}, seconds=1, format="mpegts")
    settle()
    assert not WatchedFile.objects.exists()


def test_a_deleted_broadcast_does_not_come_back(inbox):
    make_media(inbox / "news.m4a", {}, seconds=1)
    settle()
    Broadcast.objects.all().delete()
    settle()
    assert not Broadcast.objects.exists()


def test_a_bad_file_is_shown_with_its_cause_and_holds_up_no_other(inbox, as_administrator):
    (inbox / "<b>.mp3").write_text("<html>Sign in</html>")
    make_media(inbox / "news.m4a", {}, seconds=1)
    settle()
    page = as_administrator.get(reverse("sources")).text
    assert "&lt;b&gt;.mp3" in page and "This is a web page" in page and "1 imported" in page

    as_administrator.post(reverse("retry-file", args=[WatchedFile.objects.exclude(error="").get().pk]))
    assert "1 waiting" in as_administrator.get(reverse("sources")).text


def test_a_folder_that_has_gone_is_reported(inbox):
    shutil.rmtree(inbox)
    scan()
    assert "No such file or directory" in WatchedFolder.objects.get().error


def test_a_paused_folder_is_not_scanned(inbox, as_administrator):
    as_administrator.post(reverse("pause-folder", args=[due_folders().get().pk]))
    assert not due_folders()


def test_the_archives_own_folder_and_a_missing_one_are_refused(as_administrator, data_dir):
    for path, cause in [(data_dir, "part of the archive"), (data_dir / "none", "no such folder")]:
        assert cause in as_administrator.post(reverse("add-folder"), {"path": path}).text
