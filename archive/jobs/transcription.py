"""The job that transcribes a broadcast and publishes the result."""

from dataclasses import replace

from archive.jobs import queue
from archive.jobs.attempts import Attempt
from archive.models import Broadcast, Revision
from archive.models.jobs import Priority
from archive.transcripts.revisions import locked_current, publish
from recognizer.transcript import Transcript


def transcribe(
    attempt: Attempt,
    fresh: bool = False,
    language: str | None = None,
    track: int | None = None,
    unasked: bool = False,
) -> None:
    from archive.transcripts.glossary import terms_for
    from recognizer import pipeline

    broadcast, job = attempt.broadcast, attempt.job
    changed = {"language": language, "audio_track": track}
    changed = {name: value for name, value in changed.items() if value is not None}
    language = language or broadcast.language
    transcript = pipeline.transcribe(
        broadcast.folder / broadcast.original,
        language,
        broadcast.aired_on,
        track=broadcast.audio_track if track is None else track,
        cache_key=broadcast.checksum,
        fresh=fresh and not job.progress,  # an interrupted run goes on
        glossary=terms_for(language, broadcast.channel),
        progress=attempt.progress,
    )
    with attempt.finishing():
        current = locked_current(broadcast)
        Broadcast.objects.filter(pk=broadcast.pk).change(**changed)
        publish(broadcast, transcript, Revision.Kind.TRANSCRIPTION, job.user)
