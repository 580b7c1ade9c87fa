"""Waiting for jobs from a command, which does the work itself when no worker will."""

import time
from collections.abc import Iterable

from django.db.models import Sum
from django.utils import timezone

from archive.jobs import presence
from archive.jobs.attempts import claim
from archive.jobs.kinds import COMMAND, LANES, SCHEDULER
from archive.models.jobs import Job, JobQuerySet, State, Worker
from retrieval.errors import AirdateError
from retrieval.progress import Progress, unwatched

POLL_SECONDS = 0.1
FOLLOWING = ["playback", "thumbnails"]
RESTART_SECONDS = 20  # time for a server to replace a worker


class JobFailed(AirdateError):
    pass


def wait(jobs: Iterable[Job], progress: Progress = unwatched) -> None:
    """Return when the jobs have ended and their transcripts are searchable. Raise if any did not succeed."""
    from archive.search import indexing

    awaited = Job.objects.filter(pk__in=[job.pk for job in jobs])
    awaited.filter(state=State.WAITING).update(not_before=timezone.now())
    with presence.enlisted(COMMAND) as worker:
        work_off(awaited, worker, progress)
        broadcasts = awaited.filter(broadcast__isnull=False).values("broadcast")
        if not server_runs():  # nobody else would do what these jobs set off
            work_off(Job.objects.filter(broadcast__in=broadcasts, kind__in=FOLLOWING), worker, unwatched)
    indexing.sync()  # also without a job: captions for a known broadcast need none
    if failures := awaited.exclude(state=State.DONE).select_related("broadcast"):
        raise JobFailed("\n".join(map(describe, failures)))


def server_runs() -> bool:
    return any(worker.lane == SCHEDULER for worker in presence.living())


def work_off(jobs: JobQuerySet, worker: Worker, progress: Progress) -> None:
    total, served_at = jobs.count(), dict.fromkeys(LANES, time.monotonic())
    while jobs.live().exists():
        presence.recover()
        lanes = {other.lane for other in presence.living()}
        served_at |= dict.fromkeys(lanes, time.monotonic())
        unserved = [lane for lane in LANES if time.monotonic() - served_at[lane] > RESTART_SECONDS]
        done = total - jobs.live().count()
        if attempt := claim(jobs.filter(lane__in=unserved) if SCHEDULER in lanes else jobs, worker):
            attempt.watch = lambda fraction, done=done: progress((done + fraction) / total)  # type: ignore[misc]
            attempt.run()
        else:
            progress((done + (jobs.live().aggregate(sum=Sum("progress"))["sum"] or 0)) / total)
            time.sleep(POLL_SECONDS)


def describe(job: Job) -> str:
    subject = f"Broadcast {job.broadcast_id} ({job.broadcast})" if job.broadcast else str(job)
    return f"{subject}: {job.error or 'Cancelled.'}"
