"""Small models of a few articles, which know only their own words and are mixed with the background."""

from collections.abc import Iterable, Sequence

import numpy as np

from recognizer.ngram.corpus import Corpus, corpus_of, token_of
from recognizer.ngram.estimation import estimate
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import Floats, Trigrams
from retrieval.languages import Language

Sentences = Sequence[Sequence[str]]

_LEAST_WEIGHT = 1e-4


def estimate_closed(corpus: Corpus, language: Language, weights: Floats | None = None) -> Trigrams:
    return estimate(
        *corpus.mapped([token_of(word, language) for word in corpus.written]), weights, closed=True
    )


def story_model(language: Language, articles: Iterable[tuple[Sentences, float]]) -> Scorer | None:
    """A model of some articles' sentences, each article with a weight. None if they have no words."""
    weighted = [
        (words, weight) for sentences, weight in articles if weight > 0 for words in sentences if words
    ]
    if not weighted:
        return None
    weights = np.repeat([weight for _, weight in weighted], [len(words) + 2 for words, _ in weighted])
    corpus = corpus_of(words for words, _ in weighted)
    return Scorer.of(estimate_closed(corpus, language, np.maximum(weights / weights.max(), _LEAST_WEIGHT)))
