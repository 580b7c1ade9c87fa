"""Write this version's backup fixture: `python -m tests.running.make_backup_fixture`.

Run it once for each release that changes a model, and keep the earlier fixtures.
"""

import os
from importlib.metadata import version
from pathlib import Path

import django

TESTS = Path(__file__).parents[1]
SAID = "The morning ferry returned to the harbor today."


def fill_the_archive():
    from django.conf import settings
    from django.core.management import call_command

    from archive.intake.importing import import_recording
    from archive.jobs import queue
    from archive.models import GlossaryEntry, Role, Token, User
    from archive.server.demo import FOLDER
    from archive.transcripts import corrections

    call_command("import_articles", FOLDER / "articles.jsonl")
    User.objects.create_user("administrator", role=Role.ADMINISTRATOR)
    editor = User.objects.create_user("editor", role=Role.EDITOR)
    Token.issue(editor, "Scripts")
    captions = settings.DATA_DIR / "ferry.srt"
    captions.write_text(f"1\n00:00:00,200 --> 00:00:03,000\n{SAID}\n")
    described = {
        "aired": "2026-03-12 18:00",
        "language": "en",
        "channel": "Skerry Coast",
        "programme": "News",
    }
    broadcast, _ = import_recording(
        TESTS / "fixtures" / "ferry.opus", title="Harbour news", captions=captions, **described
    )
    queue.wait(broadcast.jobs.live())
    broadcast.refresh_from_db()
    corrections.edit_words(broadcast.current, editor, 2, 2, "catamaran")
    call_command("reindex")
    GlossaryEntry.objects.create(term="Đoković", sounds_like="Jokovich", language="en")
    add_sources(broadcast.channel)
    return queue.enqueue("transcribe", broadcast=broadcast, user=editor)


def add_sources(channel):
    from archive.models.sources import ScheduledRecording, WatchedFolder
    from retrieval.models import Feed

    common = {"language": "en", "paused": True}
    Feed.objects.create(url="https://harbour-gazette.example/feed", **common)
    WatchedFolder.objects.create(path="/srv/recordings", channel=channel, **common)
    ScheduledRecording.objects.create(url="https://radio.example/live", schedule="0 18 * * *", **common)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from archive.models.jobs import Job, State

    job = fill_the_archive()
    Job.objects.filter(pk=job.pk).update(state=State.RUNNING)
    call_command("backup", TESTS / "running" / "backups" / f"{version('airdate')}.zip")


if __name__ == "__main__":
    main()
