"""Asking the audio about offers."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from recognizer.acoustic import rescoring
from recognizer.adaptation.heard import Span
from recognizer.adaptation.offers import Offer


def acoustic_scores(offers: Sequence[Offer], floors: np.ndarray) -> np.ndarray:
    """Each offer's log-likelihood less that of the heard words, or -inf if that is below its floor."""
    numbers: defaultdict[Span, list[int]] = defaultdict(list)
    for number, offer in enumerate(offers):
        numbers[offer.span].append(number)
    asked = [
        rescoring.Span(
            span.places[0].segment,
            span.places[0].index,
            span.places[-1].index + 1,
            [offers[number].said_as for number in own],
            floors[own].tolist(),
        )
        for span, own in numbers.items()
    ]
    scores = np.zeros(len(offers))
    for own, results in zip(numbers.values(), rescoring.rescore(asked), strict=True):
        scores[own] = results
    return scores
