"""What the second pass reads, apart from the audio."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from recognizer.adaptation.days import DayCounts
from recognizer.adaptation.lexicon import Lexicon
from recognizer.adaptation.matching import Entry
from recognizer.adaptation.phones import feature_costs
from recognizer.ngram.mixture import NewsModel
from retrieval.languages import Language


@dataclass(frozen=True)
class Report:
    """An article."""

    id: int
    title: str
    text: str
    url: str


@dataclass(frozen=True)
class Sources:
    language: Language
    lexicon: Lexicon
    # Okapi scores by article id, the best first. Wire copies of an article share one id.
    related: Callable[[Sequence[str], int], Mapping[int, float]]
    reports: Callable[[Sequence[int]], Sequence[Report]]
    model: NewsModel
    days: Sequence[DayCounts] = ()  # around the air date
    terms: Sequence[Entry] = ()  # of the glossary
    confusions: np.ndarray = field(default_factory=feature_costs)
