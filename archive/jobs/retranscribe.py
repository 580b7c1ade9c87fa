"""Asking for a new revision of a transcript."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from archive.jobs import queue
from archive.jobs.kinds import RECOGNITION
from archive.models import Broadcast, User
from archive.models.jobs import Job, Priority
from retrieval.errors import AirdateError
from retrieval.languages import get_language

MAX_TRACK = 99


def retranscribe(
    broadcast: Broadcast,
    user: User | None,
    *,
    everything: bool = False,
    language: str | None = None,
    track: int | None = None,
    bulk: bool = False,
) -> Job:
    """Asking twice gives the same job. Asking for something else replaces the run under way."""
    arguments = requested(broadcast, everything, language, track)
    if arguments and not broadcast.original:
        raise AirdateError(f"The media of “{broadcast}” is no longer kept, so it cannot be heard again.")
    is_quick = not (arguments or bulk) and broadcast.current_id is not None
    with transaction.atomic():
        Broadcast.objects.select_for_update().get(pk=broadcast.pk)  # a second click waits here
        live = broadcast.jobs.live().filter(kind="transcribe").first()
        if live and live.arguments != arguments and (arguments or live.is_unasked):
            queue.cancel(live)
        if everything and not broadcast.playback:
            queue.enqueue("playback", broadcast=broadcast, bulk=bulk)
        priority = Priority.QUICK if is_quick else None
        return queue.enqueue(
            "transcribe", broadcast=broadcast, user=user, bulk=bulk, priority=priority, **arguments
        )


@transaction.atomic
def retranscribe_all(broadcasts: QuerySet[Broadcast], user: User | None, everything: bool = False) -> int:
    """Queue any number behind today's news, and count them. A run that was asked for already stays."""
    chosen = broadcasts.exclude(original="") if everything else broadcasts
    unasked = Job.objects.live().filter(kind="transcribe", arguments__unasked=True)
    unasked.filter(broadcast__in=chosen.values("pk")).cancel()
    ids = list(chosen.values_list("pk", flat=True))
    common = {"kind": "transcribe", "lane": RECOGNITION, "user": user, "priority": Priority.BULK}
    arguments = {"fresh": True} if everything else {}
    jobs = (Job(subject=str(pk), broadcast_id=pk, arguments=arguments, **common) for pk in ids)
    Job.objects.bulk_create(jobs, batch_size=1000, ignore_conflicts=True)
    return len(ids)


def requested(
    broadcast: Broadcast, everything: bool, language: str | None, track: int | None
) -> dict[str, Any]:
    """The job's arguments. The broadcast takes the new language and track only with the new transcript."""
    arguments: dict[str, Any] = {"fresh": True} if everything else {}
    if language and (code := get_language(language).code) != broadcast.language:
        arguments["language"] = code
    if track is not None and track != broadcast.audio_track:
        if not 1 <= track <= MAX_TRACK:
            raise AirdateError(f"Audio tracks count from 1 to {MAX_TRACK}.")
        arguments["audio_track"] = track
    return arguments
