"""Predicting articles that the models have not seen, as if each were a story of a broadcast."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from recognizer.ngram.corpus import Cleaner, Document
from recognizer.ngram.interpolation import fit_weights
from recognizer.ngram.mixture import CONTEXTS, DEFAULT_WEIGHTS, MODELS, NewsModel, Predictions
from recognizer.ngram.story import story_model
from recognizer.ngram.trigrams import Floats
from retrieval.progress import Progress, unwatched

STEEPNESS = 3  # an article weighs its share of the best score to this power
_PRIOR_WORDS = 50

# The articles that a document's words retrieve from the days around its own, with their scores.
Related = Callable[[Document, list[str]], list[tuple[Document, float]]]


@dataclass(frozen=True)
class HeldOut:
    document: Document
    sentences: list[list[str]]  # those that the training text lacks


def predict(
    model: NewsModel,
    articles: Sequence[HeldOut],
    related: Related,
    excluded: set[int],
    progress: Progress = unwatched,
) -> Predictions:
    """For every word and sentence end of the articles. The `excluded` ids feed no story model."""
    sentences_of = lru_cache(500)(lambda document: Cleaner(model.language).sentences(document.text))
    parts = [model.predictions([])]
    for done, article in enumerate(articles):
        progress(done / len(articles))
        found = related(article.document, [word for sentence in article.sentences for word in sentence])
        sources = [
            (sentences_of(source), score**STEEPNESS) for source, score in found if source.id not in excluded
        ]
        parts += _by_sentence(model.for_day(article.document.day), article.sentences, sources)
    return Predictions(*(np.concatenate(field, axis=-1) for field in zip(*parts, strict=True)))


def _by_sentence(
    model: NewsModel, sentences: list[list[str]], sources: list[tuple[list[list[str]], float]]
) -> Iterator[Predictions]:
    story = story_model(model.language, sources)
    for index, sentence in enumerate(sentences):
        said = story_model(model.language, [(sentences[:index], 1)])
        yield model.predictions([["<s>", *sentence, "</s>"]], story, said).only(slice(1, None))


def fit_mixture(predictions: Predictions, models: Sequence[str] = MODELS) -> Floats:
    """Weights for each kind of context, with none for the models left out. Rare kinds stay near the mean."""
    prior = DEFAULT_WEIGHTS[0] * np.isin(MODELS, models)
    overall = fit_weights(predictions.probabilities, prior / prior.sum(), _PRIOR_WORDS)
    by_context = (predictions.probabilities[:, predictions.contexts == kind] for kind in range(CONTEXTS))
    return np.array([fit_weights(probabilities, overall, _PRIOR_WORDS) for probabilities in by_context])
