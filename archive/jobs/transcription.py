"""The job that transcribes a broadcast and publishes the result."""

from typing import Any

from django.db import transaction

from archive.jobs import queue
from archive.jobs.attempts import Attempt
from archive.jobs.late_news import follows_news
from archive.models import Broadcast, Revision
from archive.models.jobs import Job, Priority
from archive.transcripts.revisions import locked_current, publish
from recognizer.transcript import Transcript
from retrieval.errors import AirdateError


def transcribe(attempt: Attempt, fresh: bool = False, unasked: bool = False, **choices: Any) -> None:
    """`choices` are a new language or audio track, which the broadcast takes with the new transcript."""
    job, broadcast = attempt.job, attempt.broadcast
    try:
        transcript = recognize(attempt, fresh, **choices)
    except AirdateError as error:
        if broadcast.original:
            raise
        raise AirdateError("Its media is no longer kept, and its first pass has left the cache.") from error
    with transaction.atomic():
        current = locked_current(broadcast)
        attempt.finish()
        run = current and (current.run or current)
        if unasked and not (run and follows_news(broadcast) and improves(transcript, run)):
            return
        heard_before = run and run.kind != Revision.Kind.CAPTIONS and not (fresh or choices)
        kind = Revision.Kind.SECOND_PASS if heard_before else Revision.Kind.TRANSCRIPTION
        publish(broadcast, transcript, kind, job.user, {"unasked": True} if unasked else None)
        if choices:
            Broadcast.objects.filter(pk=broadcast.pk).change(**choices)
            renew("playback", job)
        if broadcast.has_video and broadcast.original:
            renew("thumbnails", job)


def recognize(
    attempt: Attempt, fresh: bool, language: str = "", audio_track: int | None = None
) -> Transcript:
    from archive.transcripts.glossary import terms_for
    from recognizer import pipeline

    broadcast = attempt.broadcast
    language = language or broadcast.language
    return pipeline.transcribe(
        broadcast.folder / (broadcast.original or "dropped"),
        language,
        broadcast.aired_on,
        track=audio_track or broadcast.audio_track,
        cache_key=broadcast.checksum,
        fresh=fresh and not attempt.job.progress,  # an interrupted run goes on from its last segment
        glossary=terms_for(language, broadcast.channel),
        progress=attempt.progress,
    )


def improves(new: Transcript, run: Revision) -> bool:
    """Other words, or news for a story that had none. Better-ranked articles alone are worth no revision."""
    old = Transcript.unpack(bytes(run.data))
    return new.text != old.text or linked_stories(new) > linked_stories(old)


def linked_stories(transcript: Transcript) -> int:
    return sum(bool(story.article_ids) for story in transcript.stories)


def renew(kind: str, cause: Job) -> None:
    """A run that is under way works from the old state, so it is replaced."""
    for live in Job.objects.live().filter(kind=kind, broadcast=cause.broadcast):
        queue.cancel(live)
    queue.enqueue(kind, broadcast=cause.broadcast, priority=Priority(max(cause.priority, Priority.NORMAL)))
