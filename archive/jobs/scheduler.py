"""The loop that queues what is due and wakes the workers. It does no work itself, so nothing holds it up."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from archive.jobs import lanes, presence
from archive.jobs.due import DUTIES
from archive.jobs.kinds import LANES
from archive.models.jobs import Job

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
DUTY_SECONDS = 1


def schedule(stopping: threading.Event) -> None:
    complaints: dict[Callable[[], None], str] = {}
    duties_at = 0.0
    while not stopping.wait(TICK_SECONDS):
        steps: list[Callable[[], None]] = [wake_workers]
        if time.monotonic() >= duties_at:
            duties_at = time.monotonic() + DUTY_SECONDS
            steps = [close_old_connections, presence.recover, *DUTIES, *steps]
        for step in steps:
            try:
                step()
                complaints.pop(step, None)
            except Exception as error:  # a full disk or an absent server passes; say so once
                if complaints.get(step) != str(error) and not stopping.is_set():
                    logger.warning("The scheduler's %s failed: %s", step.__name__, error)
                complaints[step] = str(error)


def wake_workers() -> None:
    for lane in LANES:
        if Job.objects.ready().filter(lane=lane).exists():
            lanes.call_worker(lane)
