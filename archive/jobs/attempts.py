"""One worker's attempt at one job, from claiming it to its outcome."""

import contextlib
import datetime as dt
import logging
import time
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, close_old_connections
from django.db.models import F, Q
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.module_loading import import_string

from archive.jobs import faults
from archive.jobs.kinds import COMMAND, KINDS
from archive.models import Broadcast
from archive.models.jobs import Job, JobQuerySet, State, Worker
from retrieval.errors import AirdateError
from retrieval.progress import Progress, unwatched

logger = logging.getLogger(__name__)

REPORT_SECONDS = 0.5
PATIENCE = dt.timedelta(seconds=2)  # time for an idle worker to take an urgent job, before a busy one does
LONGEST_PAUSE_SECONDS = 900


class Interrupted(BaseException):
    """The job is this worker's no longer. No `Exception`, so that a task's own handlers let it pass."""


@dataclass
class Attempt:
    job: Job
    worker: Worker
    watch: Progress = unwatched
    reported_at: float = field(default=0, init=False)

    @property
    def mine(self) -> JobQuerySet:
        """Every write goes through this, so a cancelled or reassigned job stays untouched."""
        return Job.objects.filter(pk=self.job.pk, state=State.RUNNING, worker=self.worker)

    @property
    def broadcast(self) -> Broadcast:
        assert self.job.broadcast, "this kind of job is about a broadcast"
        return self.job.broadcast

    def progress(self, fraction: float) -> None:
        self.watch(fraction)
        if time.monotonic() - self.reported_at < REPORT_SECONDS:
            return
        self.reported_at = time.monotonic()
        if not self.mine.update(progress=Greatest("progress", min(float(fraction), 1.0))):
            raise Interrupted
        if self.should_give_way(fraction):
            self.mine.update(state=State.WAITING, worker=None)
            raise Interrupted

    def should_give_way(self, fraction: float) -> bool:
        if self.worker.lane == COMMAND or fraction >= KINDS[self.job.kind].gives_way_until:
            return False
        urgent = Job.objects.ready().filter(lane=self.job.lane, priority__lt=self.mine.values("priority"))
        return urgent.filter(not_before__lt=timezone.now() - PATIENCE).exists()

    def finish(self) -> None:
        """Call it in the transaction that publishes the result, and that happens exactly once."""
        if not self.end(State.DONE, progress=1, error=""):
            raise Interrupted

    def end(self, state: State, **fields: Any) -> bool:
        if not self.mine.update(state=state, finished_at=timezone.now(), worker=None, **fields):
            return False
        # Keep a broadcast's history; of recurring work, keep the last success and a failure after it.
        keep_done = self.job.broadcast_id or state != State.DONE
        earlier = Job.objects.filter(kind=self.job.kind, subject=self.job.subject, pk__lt=self.job.pk)
        earlier.filter(~Q(state=State.DONE) if keep_done else Q()).delete()
        return True

    def run(self) -> None:
        try:
            import_string(f"archive.jobs.tasks.{self.job.kind}")(self, **self.job.arguments)
            self.finish()
        except Interrupted:
            pass
        except Exception as error:
            self.record(error)

    def record(self, error: Exception) -> None:
        obstacle = faults.obstacle(error)
        if not obstacle and not isinstance(error, AirdateError | ObjectDoesNotExist):
            logger.error("%s failed", self.job, exc_info=error)
        if self.worker.lane == COMMAND:  # somebody is waiting for the answer
            self.end(State.FAILED, error=obstacle or faults.reason(error))
            return
        while True:  # the database may be the very thing that failed
            with contextlib.suppress(DatabaseError):
                close_old_connections()
                if obstacle:
                    self.postpone(obstacle)
                else:
                    self.end(State.FAILED, error=faults.reason(error))
                return
            time.sleep(1)

    def postpone(self, obstacle: str) -> None:
        pause = dt.timedelta(seconds=min(2 * 2**self.job.postponements, LONGEST_PAUSE_SECONDS))
        self.mine.update(
            state=State.WAITING,
            worker=None,
            error=obstacle,
            not_before=timezone.now() + pause,
            postponements=F("postponements") + 1,
        )


def claim(jobs: JobQuerySet, worker: Worker) -> Attempt | None:
    """Take the first of these that is ready. Of two workers that try at once, one update succeeds."""
    while job := jobs.ready().first():
        taken = {"state": State.RUNNING, "worker": worker, "started_at": timezone.now(), "error": ""}
        if Job.objects.ready().filter(pk=job.pk).update(**taken):
            return Attempt(job, worker)
    return None
