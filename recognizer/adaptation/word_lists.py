"""Keeping a language's lexicon and day counts in step with the archive's articles."""

import datetime as dt
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from django.conf import settings
from django.db.models import QuerySet
from filelock import BaseFileLock, FileLock

from recognizer.adaptation import storage
from recognizer.adaptation.days import DayCounts
from recognizer.adaptation.lexicon import Lexicon, Sighting, general_lexicon
from recognizer.adaptation.tally import Spellings, sentences_of
from retrieval.languages import ANALYZER_VERSION, Language
from retrieval.languages.tables import cached_file
from retrieval.models import Article
from retrieval.progress import Progress, unwatched

VERSION = f"v1.{ANALYZER_VERSION}"  # raise it when the columns or the phone codes change
BATCH = 2_000  # articles in memory at once


def current_lexicon(language: Language, progress: Progress = unwatched) -> Lexicon:
    """The lexicon with every article in it. It reads only those that are new to it."""
    latest = _articles(language).order_by("-pk").values_list("pk", flat=True).first() or 0
    lexicon, read_up_to = _stored(language)
    return lexicon if lexicon and read_up_to == latest else _update(language, progress, anew=False)


def build_lexicon(language: Language, progress: Progress = unwatched) -> Lexicon:
    """Read all articles again, which forgets those that were deleted or rewritten."""
    return _update(language, progress, anew=True)


def day_counts(language: Language, days: Sequence[dt.date]) -> list[DayCounts]:
    """Call `current_lexicon` first: it counts the new articles."""
    printed = _articles(language).filter(published_on__in=days).values_list("published_on", flat=True)
    return [_stored_day(language, day) or _recount(language, day) for day in printed.order_by().distinct()]


def _update(language: Language, progress: Progress, anew: bool) -> Lexicon:
    with _lock(language):
        lexicon, read_up_to = _stored(language)
        articles = _articles(language)
        if anew or not lexicon or (read_up_to and not articles.filter(pk__gte=read_up_to).exists()):
            _clear(language)
            lexicon, read_up_to = cached_general_lexicon(language), 0
        done, total = 0, articles.filter(pk__gt=read_up_to).count()
        while batch := list(articles.filter(pk__gt=read_up_to).order_by("pk")[:BATCH]):
            sightings, days = _read(_reporting(batch, progress, done, total), language)
            lexicon = lexicon.with_news(sightings, language)
            for day, counts in days.items():
                _add_to_day(language, day, counts, read_up_to, batch[-1].pk)
            done, read_up_to = done + len(batch), batch[-1].pk
        storage.save(_lexicon_path(language), {"read_up_to": np.array([read_up_to]), **lexicon.columns()})
        return lexicon


def _reporting(batch: list[Article], progress: Progress, done: int, total: int) -> Iterator[Article]:
    for number, article in enumerate(batch, start=done):
        progress(number / max(total, number + 1))
        yield article


def _read(
    articles: Iterator[Article], language: Language
) -> tuple[dict[str, Sighting], dict[dt.date, Counter[str]]]:
    spellings, sources = Spellings(language), {}
    days: defaultdict[dt.date, Counter[str]] = defaultdict(Counter)
    for article in articles:
        title, body = sentences_of(article.title, language), sentences_of(article.text, language)
        spellings.add(title, is_headline=True)
        spellings.add(body)
        keys = [language.key(word) for sentence in title + body for word in sentence]
        days[article.published_on].update(keys)
        sources.update(dict.fromkeys(keys, article.pk))
    counts: Counter[str] = Counter()
    for day in days.values():
        counts.update(day)
    sightings = {
        key: Sighting(spelling, votes, counts[key], sources[key])
        for key, (spelling, votes) in spellings.winners().items()
        if not any(map(str.isdigit, key))
    }
    return sightings, days


def _add_to_day(language: Language, day: dt.date, counts: Counter[str], after: int, up_to: int) -> None:
    """A day whose file is damaged, or ahead after an interrupted update, is recounted when it is needed."""
    path = _day_path(language, day)
    stored = storage.load(path)
    if stored and stored.pop("read_up_to")[0] <= after:
        _save_day(path, DayCounts(**stored).plus(counts), up_to)
    elif not _articles(language).filter(published_on=day, pk__lte=after).exists():
        _save_day(path, DayCounts().plus(counts), up_to)
    else:
        path.unlink(missing_ok=True)


def _recount(language: Language, day: dt.date) -> DayCounts:
    with _lock(language):
        read_up_to = _stored(language)[1]
        articles = _articles(language).filter(published_on=day, pk__lte=read_up_to)
        counts = DayCounts().plus(_read(articles.iterator(), language)[1][day])
        _save_day(_day_path(language, day), counts, read_up_to)
        return counts


def _save_day(path: Path, counts: DayCounts, read_up_to: int) -> None:
    storage.save(path, {"read_up_to": np.array([read_up_to]), **asdict(counts)})


def _stored_day(language: Language, day: dt.date) -> DayCounts | None:
    stored = storage.load(_day_path(language, day))
    return DayCounts(stored["hashes"], stored["counts"]) if stored else None


def _stored(language: Language) -> tuple[Lexicon | None, int]:
    """The lexicon, and the id of the last article in it."""
    if not (columns := storage.load(_lexicon_path(language))):
        return None, 0
    read_up_to = int(columns.pop("read_up_to")[0])
    return Lexicon(**columns), read_up_to


def cached_general_lexicon(language: Language) -> Lexicon:
    """The general word list is the same for every archive, so it is pronounced once a user."""
    name = f"{language.group}-lexicon-{VERSION}.npy"
    while True:
        path = cached_file(name, lambda path: storage.save(path, general_lexicon(language).columns()))
        if columns := storage.load(path):
            return Lexicon(**columns)
        path.unlink(missing_ok=True)


def _clear(language: Language) -> None:
    for folder in _folder(language).parent.glob("v*"):
        if folder != _folder(language):
            shutil.rmtree(folder)


def _lock(language: Language) -> BaseFileLock:
    _folder(language).mkdir(parents=True, exist_ok=True)
    return FileLock(_folder(language).with_name("lock"))


def _articles(language: Language) -> QuerySet[Article]:
    return Article.objects.filter(group=language.group).only("title", "text", "published_on")


def _folder(language: Language) -> Path:
    return Path(settings.DATA_DIR, "lexicons", language.group, VERSION)


def _lexicon_path(language: Language) -> Path:
    return _folder(language) / "lexicon.npy"


def _day_path(language: Language, day: dt.date) -> Path:
    return _folder(language) / "days" / f"{day}.npy"
