"""The archive's news, as the second pass reads it."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from django.conf import settings

from recognizer.adaptation import storage
from recognizer.adaptation.confusions import confusion_costs, count_confusions
from recognizer.adaptation.matching import glossary_entries
from recognizer.adaptation.sources import Report, Sources
from recognizer.adaptation.word_lists import current_lexicon, day_counts
from recognizer.ngram.news import background_model, days_around
from recognizer.transcript import GlossaryTerm
from retrieval.index.related import NewsSearcher
from retrieval.languages import Language
from retrieval.models import Article
from retrieval.progress import Progress, part, unwatched


def sources_for(
    language: Language,
    aired_on: dt.date | None,
    glossary: Sequence[GlossaryTerm] = (),
    progress: Progress = unwatched,
) -> Sources:
    """Without an air date, articles are retrieved from the whole archive and no day is topical."""
    days = days_around(aired_on) if aired_on else []
    searcher = NewsSearcher(language, min(days, default=None), max(days, default=None))

    def related(words: Sequence[str], limit: int) -> dict[int, float]:
        return {searcher.original(hit.id): hit.score for hit in searcher.related(words, limit)}

    lexicon = current_lexicon(language, part(progress, 0, 0.5))
    model = background_model(language, aired_on, part(progress, 0.5, 1))
    return Sources(
        language,
        lexicon,
        related,
        _reports,
        model,
        day_counts(language, days),
        glossary_entries(glossary, language, lexicon),
        confusion_costs(stored_confusions(language)),
    )


def store_confusions(language: Language, source: str, counts: np.ndarray) -> None:
    """Replaces what was learnt from this source before."""
    storage.save(_confusions_folder(language) / f"{source}.npy", {"counts": counts})


def stored_confusions(language: Language) -> np.ndarray:
    stored = filter(None, map(storage.load, _confusions_folder(language).glob("*.npy")))
    return sum((columns["counts"] for columns in stored), count_confusions([]))


def _confusions_folder(language: Language) -> Path:
    return Path(settings.DATA_DIR, "confusions", language.group)


def _reports(ids: Sequence[int]) -> list[Report]:
    rows = Article.objects.filter(pk__in=ids).values_list("pk", "title", "text", "url")
    return sorted((Report(*row) for row in rows), key=lambda report: ids.index(report.id))
