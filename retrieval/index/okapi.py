"""The Okapi formula of Geutner (1999), for N articles of which f_t hold the term t:

score(q, d) = Σ_t  f_dt / (f_dt + sqrt(f_d / mean f_d)) · log((N − f_t) / f_t)
"""

import math

import numpy as np
from numpy.typing import NDArray


def rarity(articles: int, holding: int) -> float:
    """The logarithm is not positive for a term in half the articles, as is usual in a new archive.

    Such a term gets a small weight instead, below that of every rarer term.
    """
    if 0 < 2 * holding < articles:
        return math.log((articles - holding) / holding)
    return 0.5 / holding if holding else 0.0


def saturation(counts: NDArray, lengths: NDArray, mean_length: float) -> NDArray[np.float64]:
    return counts / (counts + np.sqrt(lengths / mean_length))
