"""Recognising the copies that many outlets print of one agency's report."""

import numpy as np
from numpy.typing import NDArray

from retrieval.index.codec import SKETCH_SIZE

SHINGLE_WORDS = 4
COPY_SHARES = 0.5  # of its runs of words


def sketch(word_hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The smallest hashes of a text's runs of words, padded with zeros: a sample that its copies share."""
    runs = word_hashes
    for _ in range(min(SHINGLE_WORDS, len(runs)) - 1):
        runs = runs[:-1] * np.uint32(0x9E3779B1) + word_hashes[len(word_hashes) - len(runs) + 1 :]
    runs = np.sort(runs)
    smallest = np.zeros(SKETCH_SIZE, np.uint32)
    distinct = list(dict.fromkeys(runs[: 4 * SKETCH_SIZE].tolist()))[:SKETCH_SIZE]
    smallest[: len(distinct)] = distinct
    return smallest


class Originals:
    """Sorts articles into sets of copies. The first that it is shown of each set stands for the set."""

    def __init__(self) -> None:
        self._originals: dict[int, int] = {}
        self._samples: dict[int, set[int]] = {}
        self._holders: dict[int, list[int]] = {}

    def __getitem__(self, article: int) -> int:
        return self._originals.get(article, article)

    def place(self, article: int, its_sketch: NDArray[np.uint32]) -> int:
        if article not in self._originals:
            sample = set(its_sketch.tolist()) - {0}
            others = sorted({other for run in sample for other in self._holders.get(run, ())})
            original = next((other for other in others if _alike(sample, self._samples[other])), article)
            self._originals[article] = original
            if original == article:
                self._samples[article] = sample
                for run in sample:
                    self._holders.setdefault(run, []).append(article)
        return self._originals[article]


def _alike(one: set[int], other: set[int]) -> bool:
    return len(one & other) > COPY_SHARES * max(len(one), len(other))
