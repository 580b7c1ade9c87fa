"""From a language's news to its models, in a folder."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from recognizer.ngram.arpa import write_arpa
from recognizer.ngram.background import estimate_background
from recognizer.ngram.binary import write_binary
from recognizer.ngram.corpus import Cleaner, Corpus, CorpusBuilder, Document
from recognizer.ngram.endings import write_endings
from recognizer.ngram.fragments import estimate_fragments
from recognizer.ngram.held_out import HeldOut, Related, fit_mixture, predict
from recognizer.ngram.mixture import DEFAULT_WEIGHTS, RECENT_DAYS, NewsModel
from recognizer.ngram.pruning import prune
from recognizer.ngram.story import estimate_closed
from retrieval.languages import Language
from retrieval.progress import Progress, part, unwatched

MOST_TRAINING_WORDS = 10_000_000  # the newest
BACKGROUND_BUDGET, RECENT_BUDGET = 2_000_000, 500_000  # bigrams and trigrams
HELD_OUT_EVERY = 10
HELD_OUT_ARTICLES, HELD_OUT_CHARACTERS = 100, 300_000  # in each set, at most


@dataclass(frozen=True)
class News:
    corpus: Corpus
    recent_length: int  # the corpus starts with the last week's text
    last_day: date
    held_out: list[list[HeldOut]]

    @property
    def held_out_ids(self) -> set[int]:
        return {article.document.id for articles in self.held_out for article in articles}


def read_news(
    language: Language,
    documents: Iterable[Document],
    held_out_sets: int = 1,
    progress: Progress = unwatched,
    set_size: int = HELD_OUT_ARTICLES,
) -> News:
    """Reads documents, the newest first, and sets some of the newest aside."""
    cleaner, builder = Cleaner(language), CorpusBuilder()
    aside: list[Document] = []
    last_day, recent_length, room = None, 0, HELD_OUT_CHARACTERS * held_out_sets
    for number, document in enumerate(documents, 1):
        progress(min(builder.word_count / MOST_TRAINING_WORDS, 1))
        last_day = last_day or document.day
        if number % HELD_OUT_EVERY == 0 and len(aside) < set_size * held_out_sets and room > 0:
            aside.append(document)
            room -= len(document.text)
            continue
        builder.add(cleaner.sentences(document.text))
        recent_length = len(builder) if last_day - document.day < RECENT_DAYS else recent_length
        if builder.word_count >= MOST_TRAINING_WORDS:
            break
    # Cleaned last, so that no sentence of the training text is among them.
    held_out = [HeldOut(document, found) for document in aside if (found := cleaner.sentences(document.text))]
    sets = [held_out[index::held_out_sets] for index in range(held_out_sets)]
    return News(builder.corpus(), recent_length, last_day or date.min, sets)


def build(
    language: Language,
    news: News,
    related: Related,
    folder: Path,
    progress: Progress = unwatched,
    arpa: Path | None = None,
) -> NewsModel:
    """Writes the models. Their weights are fitted on the first held-out set."""
    background, words = estimate_background(news.corpus, language)
    progress(0.3)
    background = prune(background, BACKGROUND_BUDGET)
    write_binary(background, folder / "background.klm")
    if arpa:
        write_arpa(background, arpa)
    progress(0.45)
    recent = prune(estimate_closed(news.corpus.start(news.recent_length), language), RECENT_BUDGET)
    write_binary(recent, folder / "recent.klm")
    progress(0.6)
    write_binary(estimate_fragments(words), folder / "fragments.klm")
    write_endings(news.corpus, language, folder)

    model = NewsModel.weighted(language, folder, news.last_day, DEFAULT_WEIGHTS)
    tuning = predict(model, news.held_out[0], related, news.held_out_ids, part(progress, 0.75, 1))
    facts = {
        "last_day": news.last_day.isoformat(),
        "weights": fit_mixture(tuning).tolist(),
        "words": news.corpus.word_count,
        "vocabulary": len(background.words),
        "ngrams": len(background),
        "smoothing": background.smoothing,
    }
    (folder / "model.json").write_text(json.dumps(facts))
    return NewsModel.open(language, folder)
