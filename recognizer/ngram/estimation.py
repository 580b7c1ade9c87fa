"""Counting and smoothing: interpolated modified Kneser-Ney, or Witten-Bell where counts are too few."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from recognizer.ngram.trigrams import BITS, START, Floats, Ints, Order, Trigrams, ending_of, history_of

KNESER_NEY, WITTEN_BELL = "modified Kneser-Ney", "Witten-Bell"
# The discounts come from how many n-grams were seen once to four times: each needs so many.
_FEWEST_OF_A_COUNT = 5

Counts = tuple[Ints, Floats]


def estimate(
    words: Sequence[str], text: np.ndarray, weights: Floats | None = None, *, closed: bool = False
) -> Trigrams:
    """A model of `text`: ids into `words`, each sentence between START and END.

    `weights` says how much each place in the text counts. A `closed` model leaves no probability
    to the words that the text lacks, which suits one that will be mixed with a larger model.
    """
    counted = _count(len(words), text, weights)
    adjusted = _continuation_counts(counted) if weights is None else []
    discounts = [found for counts in adjusted if (found := _discounts(counts)) is not None]
    is_kneser_ney = len(discounts) == len(counted)

    orders: list[Order] = []
    for index, (grams, raw) in enumerate(counted):
        if is_kneser_ney:
            reserved = discounts[index][np.minimum(adjusted[index], 3).astype(int)]
            kept = adjusted[index] - reserved
        else:
            kept, reserved = raw, np.minimum(raw, 1)
        orders.append(_interpolate(orders, grams, raw, kept, reserved, closed))
    return Trigrams(words, tuple(orders), KNESER_NEY if is_kneser_ney else WITTEN_BELL)


def _count(word_count: int, text: np.ndarray, weights: Floats | None) -> list[Counts]:
    is_predicted = text != START
    unigram_weights = is_predicted if weights is None else weights * is_predicted
    counted = [(np.arange(word_count), np.bincount(text, unigram_weights, word_count).astype(float))]
    grams, is_whole = text.astype(np.int64), np.ones(len(text), bool)
    for shift in (1, 2):
        grams = grams[:-1] << BITS | text[shift:]
        is_whole = is_whole[:-1] & is_predicted[shift:]
        if weights is None:
            distinct, counts = np.unique(grams[is_whole], return_counts=True)
            counted.append((distinct, counts.astype(float)))
        else:
            distinct, rows = np.unique(grams[is_whole], return_inverse=True)
            counted.append((distinct, np.bincount(rows, weights[shift:][is_whole]).astype(float)))
    return counted


def _continuation_counts(counted: list[Counts]) -> list[Floats]:
    """Below the top order, an n-gram counts once for each word seen before it, if one can be."""
    adjusted = []
    for length, ((grams, raw), (longer, _)) in enumerate(pairwise(counted), 1):
        predecessors = np.bincount(np.searchsorted(grams, ending_of(longer, length)), minlength=len(grams))
        adjusted.append(np.where(grams >> BITS * (length - 1) == START, raw, predecessors))
    return [*adjusted, counted[-1][1]]


def _discounts(counts: Floats) -> Floats | None:
    """What counts of 0, 1, 2 and 3 or more give up (Chen and Goodman), if the text is large enough."""
    seen = np.bincount(np.minimum(counts, 5).astype(int), minlength=6)[1:5]
    if seen.min() < _FEWEST_OF_A_COUNT:
        return None
    count = np.arange(1, 4)
    discounts = count - (count + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:3]
    return np.append(0.0, discounts) if discounts.min() > 0 else None


def _interpolate(
    shorter: list[Order], grams: Ints, raw: Floats, kept: Floats, reserved: Floats, closed: bool
) -> Order:
    """The next order. What its n-grams reserve goes to the order below, whose back-offs are set here."""
    if not shorter:
        spread = kept * 0.0 if closed else (grams != START) * max(reserved.sum(), 1) / (len(grams) - 1)
        return Order(grams, raw, (kept + spread) / ((kept + spread).sum() or 1), np.ones(len(grams)))
    lower = shorter[-1]
    histories = lower.rows(history_of(grams))
    totals = np.bincount(histories, kept + reserved, len(lower.grams))
    np.divide(np.bincount(histories, reserved, len(totals)), totals, out=lower.backoffs, where=totals > 0)
    backed_off = lower.backoffs[histories] * lower.probabilities[lower.rows(ending_of(grams, len(shorter)))]
    return Order(grams, raw, kept / totals[histories] + backed_off, np.ones(len(grams)))
