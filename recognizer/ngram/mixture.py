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
from recognizer.ngram.endings import Endings
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import MARKERS, Floats
from retrieval.languages import Language

# All the news; its word endings; general word frequencies; the last week; the story's articles.
NEWS_MODELS = ("background", "endings", "general", "recent", "story")
# And the story's own earlier sentences, where they are known to be right.
MODELS = (*NEWS_MODELS, "said")
RECENT_DAYS = timedelta(7)
# A model deserves more weight where it knows the words before. So there are weights for each length of
# history (none, one word, two) that the background, the story and what was said have seen.
_GUIDES = ("background", "story", "said")
CONTEXTS = 3**3
DEFAULT_WEIGHTS = np.tile([0.4, 0.1, 0.1, 0.05, 0.25, 0.1], (CONTEXTS, 1))
_SMALLEST = 1e-90

Rows = Sequence[Sequence[str]]


class Predictions(NamedTuple):
    """What each model says of each word of some rows."""

    probabilities: Floats  # (models, words)
    contexts: np.ndarray
    is_known: np.ndarray  # whether the word is in the background's vocabulary

    def mixed(self, weights: Floats) -> Floats:
        return (weights[self.contexts].T * self.probabilities).sum(axis=0)

    def seen_by(self, models: Sequence[str]) -> "Predictions":
        """With the contexts that these models can tell apart on their own."""
        lengths = np.array(np.unravel_index(self.contexts, (3, 3, 3))) * np.isin(_GUIDES, models)[:, None]
        return self._replace(contexts=np.ravel_multi_index(tuple(lengths), (3, 3, 3)))

    def only(self, places: np.ndarray | slice) -> "Predictions":
        return Predictions(self.probabilities[:, places], self.contexts[places], self.is_known[places])


@dataclass(frozen=True)
class NewsModel:
    language: Language
    background: Background
    endings: Endings
    recent: Scorer | None
    last_day: date  # of the news that it was built from
    weights: Floats  # (contexts, models)

    @classmethod
    def open(cls, language: Language, folder: Path) -> Self:
        facts = json.loads((folder / "model.json").read_text())
        last_day, weights = date.fromisoformat(facts["last_day"]), np.array(facts["weights"])
        return cls.weighted(language, folder, last_day, weights)

    @classmethod
    def weighted(cls, language: Language, folder: Path, last_day: date, weights: Floats) -> Self:
        recent = Scorer(folder / "recent.klm")
        return cls(language, Background(folder), Endings(folder), recent, last_day, weights)

    def for_day(self, day: date | None) -> Self:
        """Without the recent model, unless its week is near the day."""
        is_near = day is not None and abs(day - self.last_day) <= RECENT_DAYS
        return self if is_near else replace(self, recent=None)

    def log_probabilities(self, rows: Rows, story: Scorer | None = None) -> Floats:
        """The natural logarithm of each row's probability. Rows of words as written may hold "<s>", "</s>".

        To compare candidates, give each with the two words before and the two after it.
        """
        logs = np.log(self.predictions(rows, story).mixed(self.weights))
        owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        return np.bincount(owners, logs, len(rows)).astype(float)

    def predictions(self, rows: Rows, story: Scorer | None = None, said: Scorer | None = None) -> Predictions:
        """The background stands in for a model that is missing."""
        words = [word for row in rows for word in row]
        token = {word: token_of(word, self.language) for word in dict.fromkeys(words)}
        tokens = [[token[word] for word in row] for row in rows]
        in_context, spelled, is_known = self.background.scores(rows, token)
        probabilities = np.tile(np.maximum(in_context.probabilities * spelled, _SMALLEST), (len(MODELS), 1))
        matched = np.tile(in_context.matched, (len(MODELS), 1))
        probabilities[1] = self.endings.probabilities(rows, token)
        probabilities[2] = [0 if word in MARKERS else self.language.frequency(word) for word in words]
        for index, model in enumerate((self.recent, story, said), 3):
            probabilities[index], matched[index] = model.scores(tokens) if model else (probabilities[0], 0)
        probabilities[:, [word == "<s>" for word in words]] = 1
        return Predictions(probabilities, _contexts(matched[np.isin(MODELS, _GUIDES)], rows), is_known)


def _contexts(matched: np.ndarray, rows: Rows) -> np.ndarray:
    """Each word's kind of context, from the n-grams that the word before it matched."""
    contexts = np.roll(np.ravel_multi_index(tuple(np.minimum(matched, 2)), (3, 3, 3)), 1)
    contexts[[index == 0 for row in rows for index in range(len(row))]] = 0
    return contexts
