"""The language models of the archive's news."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.db.models import QuerySet
from django.utils.timezone import localdate

from recognizer.ngram.building import build, read_news
from recognizer.ngram.corpus import Document
from recognizer.ngram.held_out import STORY_ARTICLES, Related
from recognizer.ngram.mixture import NewsModel
from recognizer.ngram.store import Store
from retrieval.index.related import NewsSearcher
from retrieval.languages import Language
from retrieval.models import Article
from retrieval.progress import Progress, part, unwatched

DAYS_BEFORE, DAYS_AFTER = 7, 1
LONGEST_ARTICLE = 30_000  # characters
# A model of a young archive is rebuilt on demand each time its news doubles, up to this many articles.
_YOUNG = 20_000
_BATCH = 500


def _articles(language: Language) -> QuerySet[Article]:
    """Without those dated in the future, of which one would pass for the whole of the last week."""
    return Article.objects.filter(group=language.group, published_on__lte=localdate() + timedelta(DAYS_AFTER))


def _store(language: Language) -> Store:
    return Store(settings.DATA_DIR / "language-models" / language.group)


def _documents(ids: list[int]) -> list[Document]:
    rows = Article.objects.filter(pk__in=ids).values_list("pk", "published_on", "title", "text")
    found = {pk: Document(pk, day, f"{title}\n{text[:LONGEST_ARTICLE]}") for pk, day, title, text in rows}
    return [found[pk] for pk in ids if pk in found]


def newest_documents(language: Language) -> Iterator[Document]:
    """In batches, so that no query stays open while the text is worked on."""
    ids = list(
        _articles(language).order_by("-published_on", "-stamp").values_list("pk", flat=True)[:1_000_000]
    )
    for start in range(0, len(ids), _BATCH):
        yield from _documents(ids[start : start + _BATCH])


def days_around(day: date) -> list[date]:
    """The days whose news may be about the same events."""
    ordinals = range(day.toordinal() - DAYS_BEFORE, day.toordinal() + DAYS_AFTER + 1)
    return [date.fromordinal(ordinal) for ordinal in ordinals if 0 < ordinal <= date.max.toordinal()]


def retriever(language: Language) -> Related:
    @lru_cache(2)
    def searcher(day: date) -> NewsSearcher:
        days = days_around(day)
        return NewsSearcher(language, days[0], days[-1])

    def related(document: Document, words: list[str]) -> list[Document]:
        return _documents([hit.id for hit in searcher(document.day).related(words, STORY_ARTICLES)])

    return related


def build_model(language: Language, progress: Progress = unwatched, arpa: Path | None = None) -> NewsModel:
    return _build_in(_store(language), language, progress, arpa)


def _build_in(store: Store, language: Language, progress: Progress, arpa: Path | None = None) -> NewsModel:
    with store.replacement(_articles(language).count()) as folder:
        news = read_news(language, newest_documents(language), progress=part(progress, 0, 0.5))
        return build(language, news, retriever(language), folder, part(progress, 0.5, 1), arpa)


def background_model(
    language: Language, aired_on: date | None = None, progress: Progress = unwatched
) -> NewsModel:
    """The current model, built first if it is missing, damaged or outgrown."""
    store = _store(language)
    if (model := _usable(store, language)) is None:
        with store.lock:
            model = _usable(store, language) or _build_in(store, language, progress)
    return model.for_day(aired_on)


def _usable(store: Store, language: Language) -> NewsModel | None:
    current = store.current()
    if current is None or _articles(language)[:_YOUNG].count() > 2 * current.articles:
        return None
    return NewsModel.open(language, current.folder)
