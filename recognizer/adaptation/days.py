"""How often the news of single days printed each word."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

WORDS_A_DAY = 50_000


@dataclass(frozen=True)
class DayCounts:
    """Words stand as sorted hashes. The rare collision only makes a word seem a little more topical."""

    hashes: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))
    counts: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))

    def plus(self, counts: Mapping[str, int]) -> Self:
        hashes, places = np.unique(np.append(self.hashes, _hashes(counts)), return_inverse=True)
        totals = np.bincount(places, np.append(self.counts, list(counts.values()))).astype(np.float32)
        kept = np.sort(np.argsort(-totals)[:WORDS_A_DAY])
        return type(self)(hashes[kept], totals[kept])


def counts_on(days: Sequence[DayCounts], keys: Iterable[str]) -> np.ndarray:
    hashes = _hashes(keys)
    totals = np.zeros(len(hashes))
    for day in days:
        if len(day.hashes):
            places = np.searchsorted(day.hashes, hashes).clip(max=len(day.hashes) - 1)
            totals += day.counts[places] * (day.hashes[places] == hashes)
    return totals


def _hashes(keys: Iterable[str]) -> np.ndarray:
    return np.array([zlib.crc32(key.encode()) for key in keys], np.uint32)
