"""Which workers are alive, and what becomes of a dead one's jobs.

On this machine a file lock tells at once, since the system frees it when its holder dies.
A worker on another machine counts as dead when its heartbeat stops.
"""

import contextlib
import datetime as dt
import os
import socket
import threading
import uuid
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models.functions import Now
from django.utils import timezone

from archive.jobs import locks
from archive.models.jobs import Job, State, Worker

HEARTBEAT_SECONDS = 10
SILENCE = dt.timedelta(seconds=60)
MOST_CRASHES = 10
HEADWAY = 0.01  # a job that came this much further since its last crash is not the cause


@contextlib.contextmanager
def enlisted(lane: str) -> Iterator[Worker]:
    """Be a worker for the length of the block, and hand back unfinished jobs at its end."""
    worker, left = Worker(uuid.uuid4(), lane, socket.gethostname(), os.getpid()), threading.Event()
    with locks.held(lock_of(worker)):
        worker.save()
        threading.Thread(target=beat, args=[worker, left], daemon=True).start()
        try:
            yield worker
        finally:
            left.set()
            dismiss(worker)


def lock_of(worker: Worker) -> Path:
    return settings.DATA_DIR / "run" / f"{worker.pk}.lock"


def beat(worker: Worker, left: threading.Event) -> None:
    while not left.wait(HEARTBEAT_SECONDS):
        with contextlib.suppress(DatabaseError), contextlib.closing(connection):
            worker.seen_at = Now()  # the database's clock, as machines disagree
            worker.save()  # brings the row back if a long silence had it removed


def living() -> list[Worker]:
    heard = set(Worker.objects.filter(seen_at__gt=Now() - SILENCE).values_list("pk", flat=True))
    return [
        worker
        for worker in Worker.objects.order_by("lane", "started_at")
        if (locks.is_held(lock_of(worker)) if is_here(worker) else worker.pk in heard)
    ]


def is_here(worker: Worker) -> bool:
    return worker.host == socket.gethostname() and lock_of(worker).exists()


def dismiss(worker: Worker) -> None:
    """An orderly end, which counts against no job."""
    with transaction.atomic():
        worker.jobs.filter(state=State.RUNNING).update(state=State.WAITING, worker=None)
        Worker.objects.filter(pk=worker.pk).delete()
    lock_of(worker).unlink(missing_ok=True)


def recover() -> None:
    """Put the jobs of dead workers back in the queue."""
    # Read these first: whoever starts meanwhile is then not taken for dead.
    running, known = list(Job.objects.filter(state=State.RUNNING)), list(Worker.objects.all())
    alive = {worker.pk for worker in living()}
    for job in running:
        if job.worker_id not in alive:
            count_crash(job)
    for worker in known:
        if worker.pk not in alive:
            dismiss(worker)


def count_crash(job: Job) -> None:
    crashes = 1 if job.progress >= job.crashed_at_progress + HEADWAY else job.crashes + 1
    outcome: dict[str, object] = {"state": State.WAITING}
    if crashes >= MOST_CRASHES:
        error = (
            f"The worker died {crashes} times at the same place. "
            "The file may be damaged, or the machine short of memory."
        )
        outcome = {"state": State.FAILED, "error": error, "finished_at": timezone.now()}
    Job.objects.filter(pk=job.pk, state=State.RUNNING, worker=job.worker_id).update(
        worker=None, crashes=crashes, crashed_at_progress=job.progress, **outcome
    )
