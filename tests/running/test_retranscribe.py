import datetime as dt
import io
import json
import shutil
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from archive.intake.importing import import_recording
from archive.jobs import due, late_news, queue
from archive.jobs.retranscribe import retranscribe, retranscribe_all
from archive.models import Broadcast, Revision
from archive.models.jobs import Job, Priority, State
from archive.transcripts.revisions import publish
from retrieval.index import writing
from retrieval.models import Article
from tests.factories import make_broadcast, make_transcript

pytestmark = pytest.mark.django_db

SPEECH = Path(__file__).parents[1] / "fixtures" / "mayor.opus"
AIRED = dt.datetime(2024, 7, 1, 12, tzinfo=dt.UTC)
NAME = "Katharyn Lindqvist"


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def report(text=f"Mayor {NAME} has opened a library. It will lend bicycles as well as books, {NAME} said."):
    return Article.objects.create(title=text[:30], text=text, language="en", published=AIRED)


def let_news_settle(monkeypatch):
    monkeypatch.setattr(late_news, "QUIET", dt.timedelta())
    due.settled_news()
    queue.wait(Job.objects.live())
    queue.wait(Job.objects.live())


def current(broadcast):
    return Broadcast.objects.get(pk=broadcast.pk).current


@pytest.fixture
def bulletin():
    broadcast, _ = import_recording(SPEECH, aired=AIRED.date(), language="en")
    queue.wait(broadcast.jobs.live())
    assert NAME not in current(broadcast).transcript.text
    return broadcast


@pytest.mark.model
def test_transcribe_uses_the_news_and_adds_no_broadcast():
    report()
    result = json.loads(command("transcribe", SPEECH, "--date", "1 July 2024", "--language", "EN"))
    assert NAME in result["text"]
    assert NAME not in result["first_pass_text"]
    assert not Broadcast.objects.exists()


@pytest.mark.model
def test_the_second_pass_needs_only_cached_frames_and_works_without_them_too(bulletin, data_dir):
    report()
    original = (bulletin.folder / bulletin.original).rename(data_dir / "aside")
    command("retranscribe", bulletin.pk, "--wait")
    assert (current(bulletin).number, current(bulletin).kind) == (2, Revision.Kind.SECOND_PASS)
    assert NAME in current(bulletin).transcript.text

    original.rename(bulletin.folder / bulletin.original)
    shutil.rmtree(data_dir / "frames")
    command("retranscribe", bulletin.pk, "--wait")
    assert current(bulletin).number == 3
    assert NAME in current(bulletin).transcript.text


@pytest.mark.model
def test_a_failed_run_leaves_the_transcript_and_the_language_as_they_were(bulletin):
    with pytest.raises(CommandError, match="track"):
        command("retranscribe", bulletin.pk, "--language", "de", "--track", 7, "--wait")
    assert current(bulletin).number == 1
    assert Broadcast.objects.values_list("language", "audio_track").get() == ("en", None)


@pytest.mark.model
def test_late_news_makes_a_revision_only_if_it_changes_something(bulletin, monkeypatch):
    report("Growers picked many quinces.")
    let_news_settle(monkeypatch)
    assert bulletin.jobs.filter(kind="transcribe").count() == 1

    report()
    let_news_settle(monkeypatch)
    assert current(bulletin).number == 2
    assert NAME in current(bulletin).transcript.text

    report(f"Bicycles can be borrowed at the library that Mayor {NAME} opened.")
    let_news_settle(monkeypatch)
    assert bulletin.jobs.filter(kind="transcribe", state=State.DONE).count() == 3
    assert current(bulletin).number == 2


def test_news_is_followed_once_it_has_settled_or_has_kept_coming_for_long():
    first = report("Quinces are ripe.")
    assert not late_news.has_settled()
    Article.objects.update(created_at=timezone.now() - 2 * late_news.QUIET)
    assert late_news.has_settled()
    report("Pears are not.")
    assert not late_news.has_settled()
    Article.objects.filter(pk=first.pk).update(created_at=timezone.now() - 2 * late_news.LONGEST_WAIT)
    assert late_news.has_settled()


@pytest.mark.parametrize(
    ("kind", "is_run"),
    [(Revision.Kind.SECOND_PASS, True), (Revision.Kind.CAPTIONS, False), (Revision.Kind.RESTORE, False)],
)
def test_captions_and_restored_revisions_are_not_replaced_unasked(kind, is_run):
    broadcast = make_broadcast("The library lends bicycles", original="original.mp3")
    publish(broadcast, make_transcript("The library lends bicycles"), kind)
    report()
    queue.wait([queue.enqueue("follow_news")])
    assert broadcast.jobs.live().exists() == is_run


def test_a_double_click_starts_one_run_which_shows_and_can_be_cancelled(as_editor, as_reader):
    address = make_broadcast("The ferry sails").get_absolute_url()
    for _ in range(2):
        as_editor.post(f"{address}retranscribe/", {"again-scope": "second_pass", "again-language": "en"})
    job = Job.objects.get()
    assert job.priority == Priority.QUICK
    Job.objects.update(state=State.RUNNING, progress=0.42)
    assert 'value="42"' in as_reader.get(f"{address}progress/").text
    assert as_reader.post(f"/jobs/{job.pk}/cancel/").status_code == 403
    assert as_editor.post(f"/jobs/{job.pk}/cancel/").url == address
    assert Job.objects.get().state == State.CANCELLED
    assert "<progress" not in as_reader.get(f"{address}progress/").text


def test_asking_for_another_language_replaces_the_run_under_way(editor):
    broadcast = make_broadcast("The ferry sails", original="original.mp3")
    retranscribe(broadcast, editor)
    german = retranscribe(broadcast, editor, language="DE")
    assert retranscribe(broadcast, editor) == german
    assert Job.objects.live().get().arguments == {"language": "de"}


def test_a_selection_is_queued_behind_todays_news_and_no_run_is_doubled(editor):
    asked, waiting, _dropped = (make_broadcast("Ferry", original=name) for name in ("a.mp3", "b.mp3", ""))
    running = retranscribe(asked, editor)
    late_news.rerun(waiting, timezone.now())
    assert retranscribe_all(Broadcast.objects.all(), editor, everything=True) == 2
    assert asked.jobs.live().get() == running
    assert waiting.jobs.live().values_list("priority", "arguments").get() == (Priority.BULK, {"fresh": True})


def test_dropped_media_cannot_be_heard_again(as_editor):
    address = make_broadcast("The ferry sails").get_absolute_url()
    page = as_editor.post(f"{address}retranscribe/", {"again-scope": "everything"}, follow=True)
    assert "no longer kept" in page.text
    assert not Job.objects.exists()


@pytest.mark.parametrize("unknown", [999999, 10**20])
def test_an_unknown_id_starts_nothing(unknown):
    with pytest.raises(CommandError, match=f"no broadcast {unknown}"):
        command("retranscribe", make_broadcast().pk, unknown)
    assert not Job.objects.exists()


@pytest.mark.parametrize("track", [0, -1, 10**20])
def test_an_impossible_track_starts_nothing(track):
    with pytest.raises(CommandError, match="count from 1"):
        command("retranscribe", make_broadcast(original="original.mp3").pk, "--track", track)
    assert not Job.objects.exists()


@pytest.mark.parametrize(("arguments", "waits"), [({}, False), ({"unasked": True}, True)])
def test_only_earlier_runs_for_late_news_delay_the_next(arguments, waits):
    broadcast = make_broadcast("The library lends bicycles", original="original.mp3")
    for hours in (9, 1):
        queue.enqueue("transcribe", broadcast=broadcast, **arguments)
        Job.objects.live().update(state=State.DONE, started_at=timezone.now() - dt.timedelta(hours=hours))
    report()
    queue.wait([queue.enqueue("follow_news")])
    assert (broadcast.jobs.live().get().not_before > timezone.now()) == waits


def test_late_news_counts_although_the_index_had_yet_to_take_it():
    broadcast = make_broadcast("The library lends bicycles", original="original.mp3")
    report("Growers picked many quinces.")
    writing.sync()
    report()
    queue.wait([queue.enqueue("follow_news")])
    assert broadcast.jobs.live().exists()
