"""Workers. RQ hands each a ticket that says its lane has work; the database says which job is next.

So a ticket that is lost, doubled or left "started" by a killed worker does no harm.
"""

import contextlib
import logging
import os
import signal
import threading
import time

import django_rq
from django.db import DatabaseError, close_old_connections, connection
from django.db.models import Count
from redis import RedisError
from rq import SimpleWorker
from rq.serializers import JSONSerializer

from archive.jobs import faults, presence
from archive.jobs.attempts import Attempt, claim
from archive.jobs.kinds import CHORES, KINDS
from archive.models.jobs import Job, JobQuerySet, State, Worker

logger = logging.getLogger(__name__)


class TicketWorker(SimpleWorker):
    """Runs jobs in its own process, so the model stays loaded. Stopping and cancelling are not left to RQ."""

    row: Worker

    def _install_signal_handlers(self) -> None:
        pass

    def subscribe(self) -> None:
        pass


def call_worker(lane: str) -> None:
    """Leave a ticket, unless one is lying there."""
    queue = django_rq.get_queue(lane, serializer=JSONSerializer)
    if not queue.count:
        queue.enqueue(take_jobs, job_timeout=-1, result_ttl=0, failure_ttl=60)


def work(worker: Worker) -> None:
    TicketWorker.row = worker
    while True:
        try:
            queue = django_rq.get_queue(worker.lane, serializer=JSONSerializer)
            rq_worker = TicketWorker([queue], serializer=JSONSerializer, worker_ttl=60)
            rq_worker.max_connection_wait_time = 2
            rq_worker.work(logging_level="CRITICAL")
        except RedisError as error:
            logger.warning("The queue server does not answer: %s", error)
        time.sleep(1)


def leave_on_signal(worker: Worker) -> None:
    """Jobs survive a sudden end anyway, so an orderly one only has to hand them back."""

    def leave() -> None:
        with contextlib.suppress(DatabaseError):
            presence.dismiss(worker)
        os._exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        # In a thread of its own, since the interrupted one may be inside a transaction.
        signal.signal(number, lambda *_: threading.Thread(target=leave).start())


def take_jobs() -> None:
    worker = TicketWorker.row
    while True:
        close_old_connections()
        if not (attempt := claim(open_to(worker), worker)):
            return
        if worker.lane == CHORES:
            threading.Thread(target=run_aside, args=[attempt], daemon=True).start()
        else:
            attempt.run()


def open_to(worker: Worker) -> JobQuerySet:
    running = worker.jobs.filter(state=State.RUNNING).values_list("kind").annotate(Count("pk"))
    closed = [kind for kind, count in running if count >= KINDS[kind].at_once]
    if faults.disk_is_full():
        closed += [name for name, kind in KINDS.items() if kind.needs_room]
    return Job.objects.filter(lane=worker.lane).exclude(kind__in=closed)


def run_aside(attempt: Attempt) -> None:
    with contextlib.closing(connection):
        attempt.run()
