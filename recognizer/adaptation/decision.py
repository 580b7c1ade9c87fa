"""The one rule that accepts or refuses an offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from recognizer.adaptation.offers import Offer

WEIGHTS = {"context": 0.8, "days": 1.5, "distance": -1.5}
THRESHOLD = 3.0


@dataclass(frozen=True, slots=True)
class Verdict:
    offer: Offer
    margin: float  # above 0, the offer beats the heard words


def priors(evidence: Mapping[str, np.ndarray]) -> np.ndarray:
    return sum((weight * evidence[name] for name, weight in WEIGHTS.items()), np.array(-THRESHOLD))


def winners(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The best verdicts whose spans do not overlap, in order."""
    taken: set[int] = set()
    accepted = []
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.margin):
        places = range(verdict.offer.span.first, verdict.offer.span.last)
        if verdict.margin > 0 and taken.isdisjoint(places):
            taken.update(places)
            accepted.append(verdict)
    return sorted(accepted, key=lambda verdict: verdict.offer.span.first)
