"""Making a revision current. The old one is served until the transaction commits."""

from typing import Any

from django.db import transaction

from archive.models import Broadcast, Revision, User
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
            correction_ids=current.correction_ids if current else [],
        )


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
