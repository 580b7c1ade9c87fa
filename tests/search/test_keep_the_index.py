import os
import shutil

import pytest
from filelock import FileLock

from archive.models import Broadcast
from archive.search import indexing
from archive.search.finding import find
from archive.search.index import segment
from archive.search.index.folder import segment_paths
from archive.search.snapshot import index_folder
from archive.transcripts.revisions import publish
from tests.factories import make_broadcast, make_transcript
from tests.search.conftest import starts


def files():
    return segment_paths(index_folder())


def overwrite_the_middle(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size - 200)
        file.write(b"\xff" * 64)


def test_a_new_revision_replaces_the_old_one(said):
    broadcast = said("old ferry")
    publish(broadcast, make_transcript("the new ferry"))
    assert (indexing.pending_count(), starts("ferry")) == (1, [0.5])
    indexing.sync()
    assert (indexing.pending_count(), starts("ferry"), starts("old")) == (0, [1.0], [])
    assert len(files()) == 1


def test_a_new_title_rewrites_nothing(said):
    broadcast, before = said("ferry"), files()
    broadcast.save()
    indexing.sync()
    assert files() == before and not Broadcast.objects.unindexed().exists()


def test_a_new_language_is_analyzed_anew(said):
    Broadcast.objects.filter(pk=said("die Häuser").pk).change(language="de")
    indexing.sync()
    assert starts("Haus") == [0.5]


@pytest.mark.parametrize("text", [None, "", "♪ ♪"])
def test_a_broadcast_without_words_is_no_trouble(said, text):
    said(text)
    assert (indexing.pending_count(), starts("ferry"), indexing.check()) == (0, [], [])


def test_small_segments_are_merged(said):
    for _ in range(20):
        said("ferry")
    assert len(files()) <= indexing.MOST_SMALL_SEGMENTS
    assert find("ferry", None).count == 20


def test_a_full_segment_is_followed_by_another(db, monkeypatch):
    monkeypatch.setattr(segment, "MAX_POSITIONS", 8)
    for _ in range(5):
        make_broadcast("the old ferry")
    indexing.sync()
    assert (len(files()), find('"old ferry"', None).count) == (3, 5)


@pytest.mark.parametrize(
    "damage",
    [
        overwrite_the_middle,
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: path.write_bytes(b"12345678[1]\n"),
        lambda path: path.unlink(),
        lambda path: shutil.rmtree(path.parent),
    ],
    ids=["overwritten", "emptied", "cut", "replaced", "deleted", "folder deleted"],
)
def test_damage_is_admitted_and_repaired(said, damage):
    said("ferry")
    assert starts("ferry") == [0]
    damage(files()[0])
    assert "still being indexed: 1" in find("ferry", None).notes[0]
    assert indexing.pending_count() == 1 and indexing.check()
    indexing.sync()
    assert (starts("ferry"), indexing.check()) == ([0], [])


def test_silent_damage_is_found_by_a_check_and_mended_by_a_rebuild(said):
    said("ferry")
    state = files()[0].stat()
    overwrite_the_middle(files()[0])
    os.utime(files()[0], ns=(state.st_atime_ns, state.st_mtime_ns))
    assert "damaged file" in indexing.check()[0]
    indexing.rebuild()
    assert (starts("ferry"), indexing.check()) == ([0], [])


def test_a_copied_index_is_used_as_it_is(said):
    said("ferry")
    files()[0].touch()
    assert (indexing.pending_count(), starts("ferry")) == (0, [0])


@pytest.mark.parametrize(("version", "served_meanwhile"), [("CONTENT", [0]), ("FORMAT", [])])
def test_an_index_of_another_version_is_replaced(db, monkeypatch, version, served_meanwhile):
    make_broadcast("ferry")
    with monkeypatch.context() as earlier:
        earlier.setattr(segment, version, "0")
        indexing.sync()
    files()[0].touch()
    assert (indexing.pending_count(), starts("ferry")) == (1, served_meanwhile)
    indexing.sync()
    assert (indexing.pending_count(), starts("ferry")) == (0, [0])


def test_search_stays_up_during_a_rebuild_and_after_one_that_stops(said, monkeypatch):
    monkeypatch.setattr(segment, "MAX_POSITIONS", 2)
    for _ in range(4):
        said("ferry")
    counts = []

    def progress(fraction):
        counts.append(find("ferry", None).count)
        if len(counts) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        indexing.rebuild(progress)
    assert [*counts, find("ferry", None).count] == [4] * 4
    before = files()
    indexing.rebuild()
    assert not set(before) & set(files()) and find("ferry", None).count == 4


def test_there_is_one_writer(db):
    make_broadcast("ferry")
    with FileLock(index_folder().with_suffix(".lock")):
        indexing.sync_unless_busy()
    assert not files()
    indexing.sync_unless_busy()
    assert starts("ferry") == [0]
