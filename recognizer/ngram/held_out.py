"""Predicting articles that the models have not seen, each with a story model of the news that it retrieves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from recognizer.ngram.corpus import Cleaner, Document
from recognizer.ngram.interpolation import fit_weights
from recognizer.ngram.mixture import CONTEXTS, DEFAULT_WEIGHTS, MODELS, NewsModel, Predictions
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.story import story_model
from recognizer.ngram.trigrams import Floats
from retrieval.languages import Language
from retrieval.progress import Progress, unwatched

STEEPNESS = 3  # an article weighs its share of the best score to this power
_PRIOR_WORDS = 200

# The articles that a document's words retrieve from the week up to its day, with their scores.
Related = Callable[[Document, list[str]], list[tuple[Document, float]]]


@dataclass(frozen=True)
class HeldOut:
    document: Document
    sentences: list[list[str]]  # those that the training text lacks


def story_for(held_out: HeldOut, language: Language, related: Related, excluded: set[int]) -> Scorer | None:
    words = [word for sentence in held_out.sentences for word in sentence]
    found = [
        (article, score) for article, score in related(held_out.document, words) if article.id not in excluded
    ]
    cleaner = Cleaner(language)
    return story_model(
        language, [(cleaner.sentences(article.text), score**STEEPNESS) for article, score in found]
    )


def predict(
    model: NewsModel,
    articles: Sequence[HeldOut],
    related: Related,
    excluded: set[int],
    progress: Progress = unwatched,
) -> Predictions:
    """For every word and sentence end of the articles. The `excluded` ids feed no story model."""
    parts = [Predictions(np.empty((len(MODELS), 0)), np.empty(0, int), np.empty(0, bool))]
    for done, article in enumerate(articles):
        progress(done / len(articles))
        rows = [["<s>", *sentence, "</s>"] for sentence in article.sentences]
        predictions = model.predictions(rows, story_for(article, model.language, related, excluded))
        parts.append(predictions.only(np.array([word != "<s>" for row in rows for word in row], bool)))
    return Predictions(*(np.concatenate(field, axis=-1) for field in zip(*parts, strict=True)))


def fit_mixture(predictions: Predictions, models: Sequence[str] = MODELS) -> Floats:
    """Weights for each kind of context, with none for the models left out."""
    prior = DEFAULT_WEIGHTS[0] * np.isin(MODELS, models)
    contexts = predictions.contexts
    chosen = (contexts == kind if "story" in models else contexts >= 0 for kind in range(CONTEXTS))
    return np.array(
        [
            fit_weights(predictions.probabilities[:, places], prior / prior.sum(), _PRIOR_WORDS)
            for places in chosen
        ]
    )
