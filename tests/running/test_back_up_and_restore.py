import io
import json
import threading
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from archive.keeping import backup, restore, tables
from archive.models import Broadcast, Channel, Token, User
from archive.models.jobs import Job, State
from benchmarks.installation import Installation
from retrieval.models import Article
from tests.factories import make_broadcast

# Made by `make_backup_fixture`. Never change one: add the next version's beside it.
FIXTURES = sorted((Path(__file__).parent / "backups").glob("*.zip"))
LATEST = FIXTURES[-1]

pytestmark = pytest.mark.django_db(transaction=True)


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def contents(path):
    """Every row and file but those that a restore renews, whichever database wrote them."""
    renewed = [backup.MANIFEST, *(f"tables/{table}.jsonl" for table in restore.BOOKKEEPING)]
    with zipfile.ZipFile(path) as bundle:
        members = {name: bundle.read(name) for name in bundle.namelist() if name not in renewed}
    return {
        name: list(map(json.loads, data.splitlines())) if name.startswith("tables/") else data
        for name, data in members.items()
    }


def rewritten(folder, change):
    with zipfile.ZipFile(LATEST) as old, zipfile.ZipFile(folder / "changed.zip", "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return folder / "changed.zip"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_backup_of_any_version_comes_back_whole_and_searchable(fixture, client):
    command("restore", fixture)
    broadcast = Broadcast.objects.get(title="Harbour news")
    assert "morning catamaran" in broadcast.current.transcript.text
    assert broadcast.corrections.get().author == User.objects.get(username="editor")
    assert broadcast.revisions.count() == 2
    assert Token.objects.get().user.is_editor
    assert json.loads(command("search", "catamaran", "--format", "json"))["count"] == 1
    assert json.loads(command("search", "Tarrowmere", "--articles", "--format", "json"))["count"] >= 2
    assert command("verify") == "All is in order.\n"
    assert Job.objects.live().get(kind="transcribe").state == State.WAITING
    assert make_broadcast("A new one").pk > broadcast.pk
    client.force_login(User.objects.get(username="editor"))
    assert client.get(f"/broadcasts/{broadcast.pk}/").status_code == 200


def test_nothing_changes_on_the_way_to_postgresql_and_back(tmp_path, new_postgres_database):
    source = LATEST
    for name, database in [("there", {"DATABASE_URL": new_postgres_database()}), ("back", {})]:
        installation = Installation(tmp_path / name, **database)
        installation.run("restore", source)
        installation.run("backup", source := tmp_path / f"{name}.zip")
        assert contents(source) == contents(LATEST)


def test_a_backup_shows_one_moment_and_holds_up_no_writer(tmp_path):
    def write():
        make_broadcast("Written meanwhile", channel=f"Channel {Channel.objects.count()}")
        connection.close()

    def between_tables(fraction):
        if 0 < fraction < 0.2:
            writer = threading.Thread(target=write)
            writer.start()
            writer.join()

    make_broadcast("Written before", channel="First")
    backup.back_up(tmp_path / "backup.zip", between_tables)
    saved = contents(tmp_path / "backup.zip")
    assert Broadcast.objects.count() > 10
    assert [
        len(saved[f"tables/archive.{table}.jsonl"]) for table in ("channel", "broadcast", "revision")
    ] == [2] * 3


def test_a_backup_replaces_no_file(tmp_path):
    (earlier := tmp_path / "backup.zip").write_text("last night's")
    with pytest.raises(CommandError, match="exists already"):
        command("backup", earlier)
    assert earlier.read_text() == "last night's"


def test_a_backup_that_lacks_an_original_is_written_but_fails(tmp_path):
    lost = make_broadcast("The ferry sails", original="original.mp3")
    with pytest.raises(CommandError, match=f"Broadcast {lost.pk}: its original is missing"):
        command("backup", tmp_path / "backup.zip")
    assert len(contents(tmp_path / "backup.zip")["tables/archive.revision.jsonl"]) == 2


def test_restore_never_overwrites_an_archive():
    Article.objects.create(title="Mine", language="en")
    with pytest.raises(CommandError, match="already holds an archive"):
        command("restore", LATEST)
    assert Article.objects.get().title == "Mine"


@pytest.mark.parametrize("damage", ["cut short", "flipped bit", "torn row", "newer version"])
def test_a_bad_backup_is_refused_and_leaves_room_for_a_good_one(damage, tmp_path, data_dir):
    whole, path = LATEST.read_bytes(), tmp_path / "bad.zip"
    if damage == "cut short":
        path.write_bytes(whole[: len(whole) // 2])
    elif damage == "flipped bit":
        place = whole.index(b"OggS") + 1000
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
    elif damage == "torn row":
        path = rewritten(tmp_path, lambda name, data: data[:-9] if "revision" in name else data)
    else:
        path = rewritten(tmp_path, lambda name, data: data.replace(b"0001_initial", b"9999_future"))
    with pytest.raises(CommandError, match="newer Airdate" if damage == "newer version" else "damaged"):
        command("restore", path)
    assert not User.objects.exists()
    assert not (data_dir / "media").exists()
    assert "Restored" in command("restore", LATEST)


def test_postgresql_takes_text_that_only_sqlite_could_hold():
    assert tables.without_nul({"title": ["a\0b", 1]}) == {"title": ["ab", 1]}


def test_verify_names_damaged_media_and_reindex_mends_unreadable_indexes(data_dir):
    command("restore", LATEST)
    broadcast = Broadcast.objects.get(title="Harbour news")
    original = broadcast.folder / broadcast.original
    sound = original.read_bytes()
    for file in [original, *data_dir.glob("*-index/**/*")]:
        if file.is_file():
            file.unlink()
            file.write_bytes(b"noise")
    report = io.StringIO()
    with pytest.raises(CommandError):
        call_command("verify", stdout=report)
    assert all(part in report.getvalue() for part in ("checksum", "transcript index", "News index"))

    original.write_bytes(sound)
    command("reindex")
    assert command("verify") == "All is in order.\n"
