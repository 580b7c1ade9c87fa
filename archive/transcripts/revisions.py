"""Making a revision current. The old one is served until the transaction commits."""

from typing import Any

from django.db import transaction

from archive.jobs import queue
from archive.models import Broadcast, Correction, Revision, User
from archive.models.jobs import Priority
from archive.transcripts.anchoring import relocated
from archive.transcripts.doubts import refresh_doubts
from recognizer.transcript import Transcript


def publish(
    broadcast: Broadcast,
    transcript: Transcript,
    kind: Revision.Kind = Revision.Kind.TRANSCRIPTION,
    author: User | None = None,
    details: dict[str, Any] | None = None,
) -> Revision:
    """Add a run's transcript. The editors' corrections carry over."""
    data = transcript.pack()
    with transaction.atomic():
        current = locked_current(broadcast)
        return advance(
            broadcast,
            kind=kind,
            author=author,
            data=data,
            details={**transcript.details, **(details or {})},
            change_count=len(transcript.changes),
            correction_ids=_carried(current, transcript),
        )


@transaction.atomic
def restore(revision: Revision, author: User, keep_corrections: bool) -> Revision:
    """Make an old revision current again, as it was or with today's corrections."""
    current, run = locked_current(revision.broadcast), revision.base
    restored = advance(
        revision.broadcast,
        kind=Revision.Kind.RESTORE,
        author=author,
        run=run,
        correction_ids=_carried(current, run.uncorrected()) if keep_corrections else revision.correction_ids,
        details={"restored": revision.number},
    )
    follow_with_media(restored)
    return restored


def _carried(current: Revision | None, run: Transcript) -> list[int]:
    """The current corrections for another run. One that has to move is copied, as revisions never change."""
    if not (current and current.correction_ids):
        return []
    corrections = current.corrections()
    of_words = [each for each in corrections if each.kind != Correction.Kind.STORIES]
    pins = relocated([each.pin for each in of_words], current.uncorrected().first_pass, run.first_pass)
    for correction, pin in zip(of_words, pins, strict=True):
        if pin != correction.pin:
            correction.pk, correction.pin = None, pin
            correction.save(force_insert=True)
    return [correction.pk for correction in corrections]


def follow_with_media(revision: Revision, priority: Priority = Priority.NORMAL) -> None:
    """Give the broadcast the revision's language and audio track, and stills of its stories."""
    broadcast, row = revision.broadcast, Broadcast.objects.filter(pk=revision.broadcast_id)
    sound = {"language": revision.transcript.language, "audio_track": revision.base.details.get("track")}
    if row.exclude(**sound).change(**sound):
        queue.renew("playback", broadcast, priority)
    elif row.filter(has_video=True).exclude(playback="").exists():  # a playback job ends with the stills
        queue.renew("thumbnails", broadcast, priority)


def locked_current(broadcast: Broadcast) -> Revision | None:
    """The current revision, which stays current until the transaction ends."""
    return Broadcast.objects.select_for_update().get(pk=broadcast.pk).current


def advance(broadcast: Broadcast, **fields: Any) -> Revision:
    """Add the next revision. Call `locked_current` first."""
    revision = broadcast.revisions.create(number=broadcast.revisions.count() + 1, **fields)
    Broadcast.objects.filter(pk=broadcast.pk).change(current=revision)
    broadcast.current = revision
    refresh_doubts(revision)
    return revision
