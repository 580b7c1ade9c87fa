"""The first pass: a stream of audio in, a `Hearing` out, in memory that does not grow with its length."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np

from recognizer.acoustic.cache import FrameCache
from recognizer.acoustic.cutting import Excerpt, cut
from recognizer.acoustic.hearing import SAMPLE_RATE, Heard, Hearing, Samples
from recognizer.acoustic.journal import Journal, temporary_journal
from recognizer.acoustic.listener import Listener
from recognizer.acoustic.model import load_model
from recognizer.acoustic.streams import in_parallel, usable_cores
from recognizer.acoustic.voice import VoiceDetector
from retrieval.progress import Progress, unwatched

DECODING_BATCH = 8
MAX_STREAMS = 8  # about as many as one thread can read ahead of and decode behind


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
            _fill(journal, audio_blocks, language, _Position(report, duration))
        report(1.0)
        return journal.hearing(language.code)


@dataclass
class _Position:
    """How far the encoder has come."""

    progress: Progress
    duration: float | None
    seconds: float = 0

    def report(self) -> None:
        self.progress(min(self.seconds / self.duration, 0.99) if self.duration else 0.0)

    def reporting(self, blocks: Iterable[Samples]) -> Iterator[Samples]:
        """Reports while audio is read, so that the work can be cancelled during hours without speech."""
        for block in blocks:
            self.report()
            yield block


def _fill(journal: Journal, blocks: Iterable[Samples], language: SpokenLanguage, position: _Position) -> None:
    listener = Listener(load_model(lambda _: position.report()), language.alphabet)
    detector = VoiceDetector()
    # Cutting is cheap and repeatable, so a resumed run cuts again and skips what it has.
    excerpts = islice(cut(detector.listen(position.reporting(blocks))), len(journal.entries), None)
    streams = min(usable_cores(), MAX_STREAMS)
    encoded = in_parallel(lambda excerpt: (excerpt, listener.encode(excerpt)), excerpts, streams)
    recovered = in_parallel(lambda pair: listener.recover(*pair), _read(encoded, listener, position), streams)
    with closing(encoded), closing(recovered):
        for heard in recovered:
            journal.add(heard)
    journal.finish(detector.samples_read / SAMPLE_RATE)


def _read(
    encoded: Iterator[tuple[Excerpt, np.ndarray]], listener: Listener, position: _Position
) -> Iterator[tuple[Excerpt, Heard]]:
    while batch := list(islice(encoded, DECODING_BATCH)):
        excerpts, frames = zip(*batch, strict=True)
        yield from zip(excerpts, listener.read(excerpts, frames), strict=True)
        position.seconds = excerpts[-1].end
        position.report()
