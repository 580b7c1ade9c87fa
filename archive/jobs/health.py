"""What a monitor and the status page want to know."""

import shutil
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from archive.jobs import faults, presence
from archive.jobs.kinds import LANES, SCHEDULER
from archive.models import Broadcast
from archive.models.jobs import Job, State, Worker
from retrieval.errors import AirdateError
from retrieval.models import Feed

STALE = timedelta(days=7)
CHART_DAYS = 14


def faults_now() -> dict[str, str]:
    """What keeps the archive from working, by part. A failed job or feed does not."""
    from archive.server import broker

    found = {"disk": faults.DISK_FULL} if faults.disk_is_full() else {}
    try:
        broker.require()
    except AirdateError:
        found["queue"] = "The queue server does not answer."
    try:
        lanes = {worker.lane for worker in presence.living()}
    except DatabaseError:
        return {**found, "database": "The database does not answer."}
    if SCHEDULER not in lanes:
        found[SCHEDULER] = "The scheduler is not running. Start it with “airdate serve”."
    return found | {lane: f"No {lane} worker is running." for lane in LANES if lane not in lanes}


@dataclass
class Lane:
    name: str
    workers: list[Worker]
    waiting: int
    waiting_since: datetime | None


def lanes() -> list[Lane]:
    workers = presence.living()
    queued = Job.objects.ready().order_by().values_list("lane").annotate(Count("pk"), Min("not_before"))
    waiting = {lane: (count, since) for lane, count, since in queued}
    return [
        Lane(name, [worker for worker in workers if worker.lane == name], *waiting.get(name, (0, None)))
        for name in LANES
    ]


def troubled_jobs() -> QuerySet[Job]:
    """Those that failed, and those that wait for an obstacle to go."""
    return Job.objects.filter(Q(state=State.FAILED) | Q(state=State.WAITING, postponements__gt=0))


def troubled_feeds() -> QuerySet[Feed]:
    silent = Q(news_at__lt=timezone.now() - STALE)
    return Feed.objects.filter(Q(failures__gt=0) | silent, paused=False).order_by("-failures", "pk")


def disk() -> dict[str, int]:
    return shutil.disk_usage(settings.DATA_DIR)._asdict()


def corrections_per_day() -> list[tuple[date, int]]:
    """The second pass's changes in the current transcripts, for the latest days on air."""
    aired = Broadcast.objects.filter(aired_on__lte=timezone.localdate() + timedelta(days=1))
    if not (last := aired.aggregate(day=Max("aired_on"))["day"]):
        return []
    changes = Sum(Coalesce("current__run__change_count", "current__change_count"), default=0)
    recent = aired.filter(aired_on__gt=last - timedelta(days=CHART_DAYS))
    return list(recent.values_list("aired_on").annotate(changes=changes).order_by("-aired_on"))
