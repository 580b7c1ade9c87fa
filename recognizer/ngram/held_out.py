"""Predicting articles that the models have not seen, as if each were a story of a broadcast."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np

from recognizer.ngram.corpus import Cleaner, Document
from recognizer.ngram.interpolation import fit_weights
from recognizer.ngram.mixture import CONTEXTS, DEFAULT_WEIGHTS, MODELS, NEWS_MODELS, NewsModel, Predictions
from recognizer.ngram.story import story_model
from recognizer.ngram.trigrams import Floats
from retrieval.languages import Language
from retrieval.progress import Progress, unwatched

# The second pass's own, so that the mixture's weights are fitted to story models like those that it makes.
STORY_ARTICLES = 12
ARTICLE_ROUNDS = 12  # of expectation maximization
_RAREST = 1e-8
_PRIOR_WORDS = 50

# The articles that a document's words retrieve from the days around its own.
Related = Callable[[Document, list[str]], list[Document]]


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
    *,
    with_said: bool = False,
) -> Predictions:
    """For every word and sentence end of the articles. The `excluded` ids feed no story model."""
    language = model.language
    sentences_of = lru_cache(500)(lambda document: Cleaner(language).sentences(document.text))
    parts = [model.predictions([])]
    for done, article in enumerate(articles):
        progress(done / len(articles))
        words = [word for sentence in article.sentences for word in sentence]
        sources = [
            sentences_of(found) for found in related(article.document, words) if found.id not in excluded
        ]
        story = story_model(language, zip(sources, _word_weights(language, sources, words), strict=True))
        of_day = model.for_day(article.document.day)
        for index, sentence in enumerate(article.sentences):
            said = story_model(language, [(article.sentences[:index], 1)]) if with_said else None
            parts.append(of_day.predictions([["<s>", *sentence, "</s>"]], story, said).only(slice(1, None)))
    return Predictions(*(np.concatenate(field, axis=-1) for field in zip(*parts, strict=True)))


def _word_weights(language: Language, sources: list[list[list[str]]], words: list[str]) -> Floats:
    """As in the second pass, an article weighs as much as it explains of the story's words."""
    keys = list(map(language.key, words))
    counts = [Counter(map(language.key, chain.from_iterable(sentences))) for sentences in sources]
    lengths = np.array([count.total() or 1 for count in counts])
    shares = [[count[key] / length for key in keys] for count, length in zip(counts, lengths, strict=True)]
    usual = [language.frequency(word) or _RAREST for word in words]
    return fit_weights(np.array([*shares, usual]), most_rounds=ARTICLE_ROUNDS)[:-1] / lengths


def fit_mixture(predictions: Predictions, models: Sequence[str] = NEWS_MODELS) -> Floats:
    """Weights for each kind of context, with none for the models left out. Rare kinds stay near the mean."""
    prior = DEFAULT_WEIGHTS[0] * np.isin(MODELS, models)
    overall = fit_weights(predictions.probabilities, prior / prior.sum(), _PRIOR_WORDS)
    by_context = (predictions.probabilities[:, predictions.contexts == kind] for kind in range(CONTEXTS))
    return np.array([fit_weights(probabilities, overall, _PRIOR_WORDS) for probabilities in by_context])
