"""Background, recent and story models as one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from recognizer.ngram.background import Background
from recognizer.ngram.corpus import token_of
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import MARKERS, Floats
from retrieval.languages import Language

MODELS = ("background", "general", "recent", "story")
RECENT_DAYS = timedelta(7)
# A model is trusted more when it has seen the last word, and more again the last two.
CONTEXTS = 3
DEFAULT_WEIGHTS = np.tile([0.55, 0.1, 0.1, 0.25], (CONTEXTS, 1))

Rows = Sequence[Sequence[str]]


class Predictions(NamedTuple):
    """What each model says of each word of some rows."""

    probabilities: Floats  # (models, words)
    contexts: np.ndarray  # how many of the words before it the story model has seen together
    is_known: np.ndarray  # whether the word is in the background's vocabulary

    def mixed(self, weights: Floats) -> Floats:
        return (weights[self.contexts].T * self.probabilities).sum(axis=0)

    def only(self, places: np.ndarray) -> "Predictions":
        return Predictions(self.probabilities[:, places], self.contexts[places], self.is_known[places])


@dataclass(frozen=True)
class NewsModel:
    language: Language
    background: Background
    recent: Scorer | None
    last_day: date  # of the news that it was built from
    weights: Floats  # (contexts, models)

    @classmethod
    def open(cls, language: Language, folder: Path) -> Self:
        facts = json.loads((folder / "model.json").read_text())
        last_day, weights = date.fromisoformat(facts["last_day"]), np.array(facts["weights"])
        return cls(language, Background(folder), Scorer(folder / "recent.klm"), last_day, weights)

    def for_day(self, day: date | None) -> Self:
        """Without the recent model, unless its week is near the day."""
        is_near = day is not None and abs(day - self.last_day) <= RECENT_DAYS
        return self if is_near else replace(self, recent=None)

    def log_probabilities(self, rows: Rows, story: Scorer | None = None) -> Floats:
        """The natural logarithm of each row's probability. Rows of words as written may hold "<s>", "</s>".

        To compare candidates, give each with the two words before and the two after it.
        """
        weights = self.weights * [1, 1, self.recent is not None, story is not None]
        logs = np.log(self.predictions(rows, story).mixed(weights / weights.sum(axis=1, keepdims=True)))
        return np.bincount(np.repeat(np.arange(len(rows)), [len(row) for row in rows]), logs, len(rows))

    def predictions(self, rows: Rows, story: Scorer | None = None) -> Predictions:
        words = [word for row in rows for word in row]
        token = {word: token_of(word, self.language) for word in dict.fromkeys(words)}
        tokens = [[token[word] for word in row] for row in rows]
        background = self.background.scores(rows, token)
        probabilities = np.zeros((len(MODELS), len(words)))
        probabilities[0] = np.maximum(background.in_context * background.spelled, 1e-90)
        probabilities[1] = [0 if word in MARKERS else self.language.frequency(word) for word in words]
        contexts = np.zeros(len(words), int)
        if self.recent:
            probabilities[2] = self.recent.scores(tokens).probabilities
        if story:
            probabilities[3], matched = story.scores(tokens)
            contexts[1:] = np.minimum(matched[:-1], CONTEXTS - 1)
            contexts[np.cumsum([0, *map(len, rows)])[:-1][[len(row) > 0 for row in rows]]] = 0
        probabilities[:, [word == "<s>" for word in words]] = 1
        return Predictions(probabilities, contexts, background.is_known)
