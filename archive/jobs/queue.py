"""Asking for work. This only writes rows, so it needs no server and commits with the caller."""

import json
from typing import Any

from django.db import transaction
from django.utils import timezone

from archive.jobs.kinds import KINDS
from archive.jobs.waiting import wait
from archive.models import Broadcast, User
from archive.models.jobs import LIVE, Job, Priority, State

__all__ = ["cancel", "enqueue", "renew", "retry", "wait"]

LONG_SECONDS = 90 * 60


def enqueue(
    kind: str,
    *,
    broadcast: Broadcast | None = None,
    user: User | None = None,
    bulk: bool = False,
    priority: Priority | None = None,
    **arguments: Any,
) -> Job:
    """The live job of this kind for the broadcast, or else for these arguments. Made if there is none."""
    if priority is None:
        priority = usual_priority(broadcast, bulk)
    job, _ = Job.objects.get_or_create(
        kind=kind,
        subject=subject_of(broadcast, arguments),
        state__in=LIVE,
        defaults={
            "lane": KINDS[kind].lane,
            "broadcast": broadcast,
            "user": user,
            "arguments": arguments,
            "priority": priority,
        },
    )
    if priority < job.priority:
        job.priority = priority
        job.save(update_fields=["priority"])
    return job


def subject_of(broadcast: Broadcast | None, arguments: dict[str, Any]) -> str:
    return str(broadcast.pk) if broadcast else json.dumps(arguments, sort_keys=True)


def usual_priority(broadcast: Broadcast | None, bulk: bool) -> Priority:
    if bulk:
        return Priority.BULK
    return Priority.LONG if broadcast and broadcast.duration > LONG_SECONDS else Priority.NORMAL


def cancel(job: Job) -> None:
    """A running job stops when it next reports progress, and publishes nothing. A failed one is put away."""
    Job.objects.filter(pk=job.pk, state__in=[*LIVE, State.FAILED]).cancel()
    job.refresh_from_db()


def renew(kind: str, broadcast: Broadcast, priority: Priority) -> None:
    """A job that is under way works from the old state, so it is replaced."""
    for live in broadcast.jobs.live().filter(kind=kind):
        cancel(live)
    enqueue(kind, broadcast=broadcast, priority=priority)


@transaction.atomic
def retry(job: Job) -> Job:
    """Ask for the same work again, now."""
    same = Job.objects.filter(kind=job.kind, subject=job.subject)
    same.filter(state=State.WAITING).update(not_before=timezone.now())
    same.filter(state=State.FAILED).update(state=State.CANCELLED)
    priority = Priority(job.priority)
    return enqueue(job.kind, broadcast=job.broadcast, user=job.user, priority=priority, **job.arguments)
