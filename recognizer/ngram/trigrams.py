"""A back-off trigram model as sorted arrays. An n-gram is its word ids packed into one integer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
BITS = 21
MOST_WORDS = 1 << BITS
LOG_ZERO = -99.0


def history_of(grams: Ints) -> Ints:
    return grams >> BITS


def ending_of(grams: Ints, length: int) -> Ints:
    return grams & ((1 << BITS * length) - 1)


def log10(probabilities: Floats) -> Floats:
    return np.log10(np.maximum(probabilities, 10**LOG_ZERO))


@dataclass(frozen=True)
class Order:
    """The n-grams of one length."""

    grams: Ints
    counts: Floats  # in the training text
    probabilities: Floats  # of the last word after the others
    backoffs: Floats  # the weight of the shorter history, for words never seen after this n-gram

    def rows(self, grams: Ints) -> Ints:
        """Where n-grams stand that are known to be here."""
        return np.searchsorted(self.grams, grams)

    def lookup(self, values: Floats, grams: Ints, missing: Floats | float) -> Floats:
        if not len(self.grams):
            return np.zeros(len(grams)) + missing
        rows = np.minimum(self.rows(grams), len(self.grams) - 1)
        return np.where(self.grams[rows] == grams, values[rows], missing)


@dataclass(frozen=True)
class Trigrams:
    words: Sequence[str]  # by id, the markers first
    orders: tuple[Order, ...]
    smoothing: str

    def __len__(self) -> int:
        return sum(len(order.grams) for order in self.orders)

    def probabilities(self, grams: Ints, length: int = 3) -> Floats:
        """The probability of each n-gram's last word after its others."""
        order = self.orders[length - 1]
        if length == 1:
            return order.probabilities[grams]
        histories = self.orders[length - 2]
        backoff = histories.lookup(histories.backoffs, history_of(grams), 1.0)
        shorter = self.probabilities(ending_of(grams, length - 1), length - 1)
        return order.lookup(order.probabilities, grams, backoff * shorter)
