"""Mixture weights by expectation maximization, and perplexity."""

import numpy as np

from recognizer.ngram.trigrams import Floats

_SETTLED = 1e-5


def fit_weights(
    probabilities: Floats, prior: Floats | None = None, prior_words: float = 0, most_rounds: int = 200
) -> Floats:
    """The weights under which held-out words are likeliest. `probabilities` is (models, words).

    A prior counts as `prior_words` more words, and so decides where the held-out text is short.
    """
    weights = np.full(len(probabilities), 1 / len(probabilities)) if prior is None else prior
    pseudo_counts = weights * prior_words
    for _ in range(most_rounds):
        shares = weights * (probabilities @ (1 / (weights @ probabilities))) + pseudo_counts
        weights, before = shares / shares.sum(), weights
        if np.abs(weights - before).max() < _SETTLED:
            break
    return weights


def perplexity(probabilities: Floats) -> float:
    return float(np.exp(-np.log(probabilities).mean()))
