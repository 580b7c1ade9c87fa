"""Lexical coverage and perplexity on held-out news: the measures for a language without recordings."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from recognizer.ngram.background import token_counts
from recognizer.ngram.building import News, build, read_news
from recognizer.ngram.corpus import token_of
from recognizer.ngram.held_out import fit_mixture, predict
from recognizer.ngram.interpolation import perplexity
from recognizer.ngram.mixture import MODELS, NEWS_MODELS, Predictions
from recognizer.ngram.news import newest_documents, retriever
from retrieval.errors import AirdateError
from retrieval.languages import Language
from retrieval.progress import Progress, part, unwatched

VOCABULARY_SIZES = (5_000, 10_000, 20_000, 64_000, 150_000)
MOST_HELD_OUT = 500  # articles in each of the two sets


@dataclass(frozen=True)
class Coverage:
    vocabulary: int
    words: float  # the share of held-out words that the most frequent words cover
    decompounded: float  # the same, with compounds taken as their parts


@dataclass(frozen=True)
class Perplexity:
    models: str
    same_vocabulary: float  # over the words of the background's vocabulary
    open_vocabulary: float  # over all words


@dataclass(frozen=True)
class TextReport:
    language: str
    training_words: int
    held_out_articles: int
    held_out_words: int
    coverage: list[Coverage]
    perplexities: list[Perplexity]

    def __str__(self) -> str:
        alone = self.perplexities[0].same_vocabulary
        return "\n".join(
            [
                f"{self.language}: {self.training_words:,} words of training text, "
                f"{self.held_out_words:,} held out in {self.held_out_articles:,} articles",
                f"\n{'Vocabulary':>10}  {'Coverage':>8}  {'Decompounded':>12}",
                *(f"{r.vocabulary:>10,}  {r.words:>8.2%}  {r.decompounded:>12.2%}" for r in self.coverage),
                f"\n{'Perplexity':<56}{'Same vocabulary':>15}{'Change':>9}{'Open vocabulary':>17}",
                *(
                    f"{row.models:<56}{row.same_vocabulary:>15.1f}"
                    f"{row.same_vocabulary / alone - 1:>+9.1%}{row.open_vocabulary:>17.1f}"
                    for row in self.perplexities
                ),
            ]
        )


def evaluate_text(language: Language, progress: Progress = unwatched) -> TextReport:
    """Builds models aside from the archive's own. One held-out set fits weights, the other is measured."""
    news = read_news(language, newest_documents(language), 2, part(progress, 0, 0.4), MOST_HELD_OUT)
    if not all(news.held_out):
        raise AirdateError(
            f"There is too little {language.name} news to hold some out: "
            "import at least 20 different articles."
        )
    related = retriever(language)
    with TemporaryDirectory() as folder:
        model = build(language, news, related, Path(folder), part(progress, 0.4, 0.7))
        tuning, test = (
            predict(model, articles, related, news.held_out_ids, with_said=True) for articles in news.held_out
        )
    progress(0.85)
    words = [word for article in news.held_out[1] for sentence in article.sentences for word in sentence]
    mixtures = [MODELS[:1], *((MODELS[0], other) for other in MODELS[1:]), NEWS_MODELS, MODELS]
    return TextReport(
        language.name,
        news.corpus.word_count,
        len(news.held_out[1]),
        len(words),
        _coverage(language, news, words),
        [_perplexity(models, tuning, test) for models in mixtures],
    )


def _perplexity(models: Sequence[str], tuning: Predictions, test: Predictions) -> Perplexity:
    tuning, test = tuning.seen_by(models), test.seen_by(models)
    same = test.only(test.is_known).mixed(fit_mixture(tuning.only(tuning.is_known), models))
    return Perplexity(
        " + ".join(models), perplexity(same), perplexity(test.mixed(fit_mixture(tuning, models)))
    )


def _coverage(language: Language, news: News, held_out: Sequence[str]) -> list[Coverage]:
    counts = token_counts(news.corpus, [token_of(word, language) for word in news.corpus.written])
    tokens = [token_of(word, language) for word in held_out]

    @cache
    def parts(token: str) -> list[str]:
        return [
            language.key(part)
            for word in token.split("-")
            for part in language.compound_parts(word) or [word]
        ]

    whole, split = _ranks(counts, tokens, lambda token: [token]), _ranks(counts, tokens, parts)
    sizes = [*(size for size in VOCABULARY_SIZES if size < len(counts)), len(counts)]
    return [Coverage(size, float((whole < size).mean()), float((split < size).mean())) for size in sizes]


def _ranks(counts: Counter[str], tokens: Sequence[str], units: Callable[[str], list[str]]) -> np.ndarray:
    """For each token, the frequency rank of its rarest unit."""
    unit_counts: Counter[str] = Counter()
    for token, count in counts.items():
        for unit in units(token):
            unit_counts[unit] += count
    rank = {unit: index for index, (unit, _) in enumerate(unit_counts.most_common())}
    return np.array([max(rank.get(unit, np.inf) for unit in units(token)) for token in tokens])
