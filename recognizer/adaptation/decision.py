"""The one rule that accepts or refuses an offer.

An offer's margin is the log-odds that it is right, less those at which it is accepted. The weights come
from a logistic regression; docs/second-pass.md explains each, and what they were chosen on.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from recognizer.adaptation.evidence import Evidence
from recognizer.adaptation.offers import Offer

# Each offer's acoustic score, or -inf if that is below its floor.
Listener = Callable[[Sequence[Offer], np.ndarray], np.ndarray]

WEIGHTS = {
    "context": 0.23,
    "days": 0.21,
    "story": 0.13,
    "familiarity": -0.22,
    "story_name": 1.5,
    "other_name": -0.4,
    "renaming": -1.5,
    "rewording": -0.8,
    "made_form": -2.0,
    "other_ending": -4.0,
    "glossary": 1.0,
    "distance": -0.44,
    "length": 0.5,
    "clear_words": -1.3,
}
AUDIO_WEIGHT = 1.85
HOMOPHONE_DISCOUNT = 0.5  # of that weight: the audio then mostly objects to the spelling
THRESHOLD = 0.6
ACCEPTED_ODDS = -0.5
LEAST_AUDIO = -25.0  # no evidence outweighs a worse acoustic score


@dataclass(frozen=True, slots=True)
class Verdict:
    offer: Offer
    prior: float  # its margin before the audio is asked
    audio: float = -np.inf
    support: float = 0.0  # from the rest of the broadcast
    audio_weight: float = AUDIO_WEIGHT

    @property
    def margin(self) -> float:
        """The root tempers the acoustic model, which is far too sure that an unfamiliar spelling is wrong."""
        tempered = np.copysign(np.sqrt(1 + abs(self.audio)) - 1, self.audio)
        return self.prior + self.support + self.audio_weight * float(tempered)

    @property
    def confidence(self) -> float:
        return round(float(1 / (1 + np.exp(-self.margin - ACCEPTED_ODDS))), 3)


def unheard(offers: Sequence[Offer], evidence: Evidence) -> list[Verdict]:
    """The verdicts before the audio is asked."""
    priors = sum((weight * evidence[name] for name, weight in WEIGHTS.items()), np.array(-THRESHOLD))
    weights = AUDIO_WEIGHT * (1 - HOMOPHONE_DISCOUNT * evidence["homophone"])
    return [
        Verdict(offer, prior, audio_weight=weight)
        for offer, prior, weight in zip(offers, priors.tolist(), weights.tolist(), strict=True)
    ]


def heard_out(verdicts: Sequence[Verdict], listen: Listener) -> list[Verdict]:
    """With their acoustic scores. The audio is asked only for as long as an offer can still win."""
    needed = 1 - (1 + np.array([max(v.prior + v.support, 0) / v.audio_weight for v in verdicts])) ** 2
    scores = listen([verdict.offer for verdict in verdicts], needed.clip(min=LEAST_AUDIO))
    return [replace(verdict, audio=score) for verdict, score in zip(verdicts, scores, strict=True)]


def winners(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The best verdicts whose spans do not overlap, in order."""
    taken: set[int] = set()
    accepted = []
    for verdict in sorted(verdicts, key=lambda verdict: -verdict.margin):
        places = range(verdict.offer.span.first, verdict.offer.span.last)
        if verdict.margin > 0 and taken.isdisjoint(places):
            taken.update(places)
            accepted.append(verdict)
    return sorted(accepted, key=lambda verdict: verdict.offer.span.first)
