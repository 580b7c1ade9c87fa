"""The job that transcribes a broadcast and publishes the result."""

from django.db import transaction

from archive.jobs.attempts import Attempt
from archive.jobs.late_news import follows_news
from archive.models import Revision
from archive.models.jobs import Priority
from archive.transcripts.revisions import follow_with_media, locked_current, publish
from recognizer.transcript import Transcript
from retrieval.errors import AirdateError


def transcribe(
    attempt: Attempt,
    fresh: bool = False,
    unasked: bool = False,
    language: str = "",
    audio_track: int | None = None,
) -> None:
    """The broadcast takes a new `language` or `audio_track` only with the new transcript."""
    job, broadcast = attempt.job, attempt.broadcast
    track = audio_track or broadcast.audio_track
    transcript = recognize(attempt, fresh, language or broadcast.language, track)
    with transaction.atomic():
        current = locked_current(broadcast)
        attempt.finish()
        if unasked and not (
            current and follows_news(broadcast) and improves(transcript, current.uncorrected())
        ):
            return
        is_heard_anew = (
            fresh or language or audio_track or not current or current.base.kind == Revision.Kind.CAPTIONS
        )
        kind = Revision.Kind.TRANSCRIPTION if is_heard_anew else Revision.Kind.SECOND_PASS
        details = {"track": track, "cause": "late news" if unasked else None}
        revision = publish(broadcast, transcript, kind, job.user, details)
        follow_with_media(revision, Priority(max(job.priority, Priority.NORMAL)))


def recognize(attempt: Attempt, fresh: bool, language: str, track: int | None) -> Transcript:
    from archive.transcripts.glossary import terms_for
    from recognizer import pipeline

    broadcast = attempt.broadcast
    try:
        return pipeline.transcribe(
            broadcast.folder / (broadcast.original or "dropped"),
            language,
            broadcast.aired_on,
            track=track,
            cache_key=broadcast.checksum,
            fresh=fresh and not attempt.job.progress,  # an interrupted run goes on from its last segment
            glossary=terms_for(language, broadcast.channel),
            progress=attempt.progress,
        )
    except AirdateError as error:
        if broadcast.original:
            raise
        raise AirdateError("Its media is no longer kept, and its first pass has left the cache.") from error


def improves(new: Transcript, old: Transcript) -> bool:
    """Other words, or news for a story that had none. Better-ranked articles alone are worth no revision."""
    return new.text != old.text or linked_stories(new) > linked_stories(old)


def linked_stories(transcript: Transcript) -> int:
    return sum(bool(story.article_ids) for story in transcript.stories)
