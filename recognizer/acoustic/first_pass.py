"""The first pass: a stream of audio in, a `Hearing` out, in memory that does not grow with its length."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import Protocol

import numpy as np

from recognizer.acoustic.cache import FrameCache
from recognizer.acoustic.cutting import Excerpt, cut
from recognizer.acoustic.hearing import SAMPLE_RATE, Heard, Hearing, Samples
from recognizer.acoustic.journal import temporary_journal
from recognizer.acoustic.listener import Listener
from recognizer.acoustic.model import load_model
from recognizer.acoustic.runtime import usable_cores
from recognizer.acoustic.voice import WINDOW_SECONDS, VoiceDetector
from retrieval.progress import Progress, unwatched

DECODING_BATCH = 8


class SpokenLanguage(Protocol):
    @property
    def code(self) -> str: ...

    @property
    def alphabet(self) -> Iterable[str]: ...


def first_pass(
    audio_blocks: Iterable[Samples],
    language: SpokenLanguage,
    cache: FrameCache | None = None,
    progress: Progress | None = None,
    *,
    key: str = "",
    duration: float | None = None,
) -> Hearing:
    """Recognize 16 kHz mono audio. With a cache and a key, go on from where an earlier run stopped.

    `duration`, the expected length in seconds, serves only to report progress.
    """
    report = progress or unwatched
    with cache.writing(key, language.code) if cache and key else temporary_journal() as journal:
        if journal.duration is None:
            detector = VoiceDetector()
            listened = _reporting(detector.listen(audio_blocks), report, duration)
            # Cutting is cheap and repeatable, so a resumed run cuts again and skips what it has.
            excerpts = islice(cut(listened), len(journal.entries), None)
            with closing(_hear(excerpts, Listener(load_model(), language.alphabet))) as results:
                for heard in results:
                    journal.add(heard)
            journal.finish(detector.samples_read / SAMPLE_RATE)
        report(1.0)
        return journal.hearing(language.code)


def _reporting(
    listened: Iterable[tuple[np.ndarray, np.ndarray]], report: Progress, duration: float | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    seconds = 0.0
    for windows, speech in listened:
        report(min(seconds / duration, 0.99) if duration else 0.0)
        seconds += len(speech) * WINDOW_SECONDS
        yield windows, speech


def _hear(excerpts: Iterator[Excerpt], listener: Listener) -> Generator[Heard, None, None]:
    """Every core encodes a stream of excerpts, while this thread reads ahead and decodes behind."""
    streams = usable_cores()
    pool = ThreadPoolExecutor(streams, thread_name_prefix="encoder")
    queued: deque[tuple[Excerpt, Future[np.ndarray]]] = deque()
    batch: list[tuple[Excerpt, np.ndarray]] = []
    try:
        while True:
            for excerpt in islice(excerpts, 3 * streams - len(queued)):
                queued.append((excerpt, pool.submit(listener.encode, excerpt)))
            if not queued:
                return
            excerpt, encoding = queued.popleft()
            batch.append((excerpt, encoding.result()))
            if len(batch) == DECODING_BATCH or not queued:
                taken, frames = zip(*batch, strict=True)
                yield from map(listener.recover, taken, listener.read(taken, frames))
                batch.clear()
    finally:
        pool.shutdown(cancel_futures=True)
