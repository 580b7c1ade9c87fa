"""Everything that `serve` runs, from the first check to the last process ended."""

import contextlib
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator

from django.conf import settings

from archive.jobs import presence
from archive.jobs.kinds import CHORES, MEDIA, RECOGNITION, SCHEDULER
from archive.jobs.scheduler import schedule
from archive.server import broker
from archive.server.supervisor import Child, python, stop

WATCH_SECONDS = 0.2


def serve(listener: socket.socket, workers: int, announce: Callable[[], None]) -> None:
    """Run until Ctrl-C or SIGTERM."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda *_: stopping.set())
    children = [Child("site", python("archive.server.site", str(listener.fileno())), [listener.fileno()])]
    for lane in [*[RECOGNITION] * workers, MEDIA, CHORES]:
        children.append(Child(f"{lane} worker", python("archive.cli", "worker", "--lane", lane)))

    with queue_server() as embedded, presence.enlisted(SCHEDULER), contextlib.ExitStack() as ending:
        ending.callback(stop, children)
        ending.callback(stopping.set)
        announce()
        threading.Thread(target=schedule, args=[stopping], daemon=True).start()
        while not stopping.is_set():
            for child in [*embedded, *children]:
                child.keep_running()
            time.sleep(WATCH_SECONDS)


@contextlib.contextmanager
def queue_server() -> Iterator[list[Child]]:
    if settings.REDIS_URL:
        broker.require()
        yield []
        return
    with broker.private_socket():
        child = Child("queue server", broker.command(settings.QUEUE_SOCKET.resolve()))
        try:
            child.start()
            broker.require(seconds=30)
            yield [child]
        finally:
            stop([child])
