"""Which phones the first pass takes for which, learnt from reference or corrected transcripts."""

from collections.abc import Iterable

import numpy as np
from rapidfuzz.distance import Levenshtein

from recognizer.adaptation.phones import CODE_COUNT, NOTHING, feature_costs

DISCOUNT = 0.75
FEATURE_STEEPNESS = 4  # unseen pairs share the discounted mass by their likeness


def count_confusions(pairs: Iterable[tuple[str, str]]) -> np.ndarray:
    """[heard, said]: how often each phone stood for each, in pairs of heard and said pronunciations."""
    counts = np.zeros((CODE_COUNT, CODE_COUNT), np.float32)
    for heard, said in pairs:
        for kind, heard_from, heard_to, said_from, said_to in Levenshtein.opcodes(heard, said).as_list():
            rows = NOTHING if kind == "insert" else [*map(ord, heard[heard_from:heard_to])]
            columns = NOTHING if kind == "delete" else [*map(ord, said[said_from:said_to])]
            np.add.at(counts, (rows, columns), 1)
        counts[NOTHING, NOTHING] += len(said)  # the places where nothing was inserted
    return counts


def heard_given_said(counts: np.ndarray) -> np.ndarray:
    """Absolute discounting, which backs off to phonetic features. Each column sums to one."""
    unseen = np.exp(-FEATURE_STEEPNESS * feature_costs())
    kept = np.maximum(counts - DISCOUNT, 0) / np.maximum(counts.sum(axis=0), 1)
    return kept + (1 - kept.sum(axis=0)) * unseen / unseen.sum(axis=0)


def confusion_costs(counts: np.ndarray) -> np.ndarray:
    """-log(P(heard | said) / P(said | said)), scaled so that with no counts it equals the feature costs."""
    probabilities = heard_given_said(counts)
    return np.clip(np.log(probabilities.diagonal() / probabilities) / FEATURE_STEEPNESS, 0, 1.5)
