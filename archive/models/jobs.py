"""Jobs, and the processes that do them."""

from typing import Any, Self

from django.db import models
from django.utils import timezone

from archive.jobs.kinds import KINDS
from archive.models.accounts import User
from archive.models.broadcasts import Broadcast


class Worker(models.Model):
    """A process that takes jobs, or the scheduler."""

    id = models.UUIDField(primary_key=True)
    lane = models.CharField(max_length=20)
    host = models.CharField(max_length=255)
    pid = models.PositiveIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.host}:{self.pid}"


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Priority(models.IntegerChoices):
    """Lower goes first."""

    QUICK = 0
    NORMAL = 1
    LONG = 2
    UNASKED = 3  # the second pass after late news
    BULK = 4


LIVE = [State.WAITING, State.RUNNING]


class JobQuerySet(models.QuerySet["Job"]):
    def live(self) -> Self:
        return self.filter(state__in=LIVE)

    def cancel(self) -> int:
        return self.update(state=State.CANCELLED, worker=None, finished_at=timezone.now())

    def ready(self) -> Self:
        """Those that may start now, in their turn."""
        return self.filter(state=State.WAITING, not_before__lte=timezone.now()).order_by("priority", "pk")


class Job(models.Model):
    kind = models.CharField(max_length=30)
    subject = models.CharField(max_length=255, blank=True)
    broadcast = models.ForeignKey(Broadcast, models.CASCADE, null=True, blank=True, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    arguments = models.JSONField(default=dict, blank=True)
    lane = models.CharField(max_length=20)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.NORMAL)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    worker = models.ForeignKey(Worker, models.SET_NULL, null=True, blank=True, related_name="jobs")
    progress = models.FloatField(default=0)  # the furthest that any attempt has come
    error = models.TextField(blank=True)  # why it failed, or why it waits
    crashes = models.PositiveSmallIntegerField(default=0)  # in a row at about the same place
    crashed_at_progress = models.FloatField(default=0)
    postponements = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state", "lane", "priority", "id"]),
            models.Index(fields=["kind", "subject"]),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject"], condition=models.Q(state__in=LIVE), name="one_live_job"
            )
        ]

    def __str__(self) -> str:
        return KINDS[self.kind].label

    @property
    def is_live(self) -> bool:
        return self.state in LIVE

    @property
    def is_unasked(self) -> bool:
        return bool(self.arguments.get("unasked"))

    @property
    def percent(self) -> int:
        return int(self.progress * 100)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.pk,
            "kind": self.kind,
            "broadcast": self.broadcast_id,
            "state": self.state,
            "progress": round(self.progress, 3),
            "error": self.error,
        }
