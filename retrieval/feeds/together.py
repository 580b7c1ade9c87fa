"""Working on many addresses at once, so that a stalled host holds up no other."""

import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from django.db import connection

AT_ONCE = 64
AT_ONCE_A_HOST = 6

Subject = TypeVar("Subject")
Result = TypeVar("Result")


def as_they_finish(
    work: Callable[[Subject], Result], subjects: Sequence[Subject], url_of: Callable[[Subject], str]
) -> Iterator[Result]:
    """The threads are daemons, unlike an executor's, so Ctrl-C does not wait for a stalled server."""
    results: queue.SimpleQueue[Result | BaseException] = queue.SimpleQueue()
    slots = threading.Semaphore(AT_ONCE)

    def drain(waiting: Iterator[Subject]) -> None:
        for subject in waiting:
            with slots:
                try:
                    result: Result | BaseException = work(subject)
                except BaseException as error:
                    result = error
                connection.close()
            results.put(result)

    by_host = defaultdict(list)
    for subject in subjects:
        by_host[url_of(subject).partition("//")[2].partition("/")[0]].append(subject)
    for of_host in by_host.values():
        shared = iter(of_host)
        for _ in of_host[:AT_ONCE_A_HOST]:
            threading.Thread(target=drain, args=[shared], daemon=True).start()
    for _ in subjects:
        if isinstance(result := results.get(), BaseException):
            raise result
        yield result
