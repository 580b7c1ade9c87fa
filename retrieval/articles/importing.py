"""Importing a file of articles. A bad row is reported, and the others arrive."""

import contextlib
import functools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from retrieval.articles.rows import Row, read_article_rows
from retrieval.articles.storing import new_article, store_new
from retrieval.dates import AmbiguousDate, parse_when, shows_day_first
from retrieval.errors import AirdateError
from retrieval.languages import get_language
from retrieval.models import Article
from retrieval.progress import Progress, unwatched

BATCH_ARTICLES = 500
BATCH_CHARACTERS = 5_000_000
NO_VALUE = {"", "-", "n/a", "na", "nan", "nat", "none", "null", "\\n"}


@dataclass
class Tally:
    added: int = 0
    known: int = 0
    refused: int = 0


@dataclass
class ArticleFile:
    """A file, and what holds for rows that do not say."""

    path: Path
    language: str = ""
    zone: tzinfo = UTC
    day_first: bool | None = None

    def article(self, row: Row | str) -> Article:
        if isinstance(row, str):
            raise AirdateError(row)
        language = _value(row["language"]) or self.language
        if not language and (row["title"] or row["text"]):
            raise AirdateError("It names no language. Add one, or use --language.")
        return new_article(
            row["title"],
            row["text"],
            url=row["url"],
            source=row["source"],
            language=language and get_language(language).code,
            published=self._published(row),
        )

    def _published(self, row: Row) -> datetime | None:
        text = _value(row["published"])
        if not text:
            return None
        if ":" in row["time"] and ":" not in text:
            text += " " + row["time"]
        try:
            return parse_when(text, self.zone, self.day_first).moment
        except AmbiguousDate as error:
            if self._order_of_other_rows is None:
                raise AirdateError(f"{error} Or use --date-order.") from error
            return parse_when(text, self.zone, self._order_of_other_rows).moment

    @functools.cached_property
    def _order_of_other_rows(self) -> bool | None:
        orders = set()
        with contextlib.suppress(AirdateError):  # the import itself reports it, on getting there
            for _, row in read_article_rows(self.path) if self.path.is_file() else ():
                orders.add(None if isinstance(row, str) else shows_day_first(row["published"]))
        orders.discard(None)
        return orders.pop() if len(orders) == 1 else None


def _value(cell: str) -> str:
    return "" if cell.lower() in NO_VALUE else cell


def import_file(
    file: ArticleFile, tally: Tally, report: Callable[[str], None], progress: Progress = unwatched
) -> None:
    """Store the file's articles. The index takes them at its next `sync`."""
    batch: list[Article] = []
    characters = line = 0
    try:
        for line, row in read_article_rows(file.path, progress):
            try:
                batch.append(file.article(row))
                characters += len(batch[-1].text)
            except AirdateError as error:
                tally.refused += 1
                report(f"{file.path}, line {line}: {error}")
            if len(batch) >= BATCH_ARTICLES or characters >= BATCH_CHARACTERS:
                _store(batch, tally)
                batch, characters = [], 0
        if not line:
            raise AirdateError("The file has no articles in it.")
    except (AirdateError, OSError) as error:
        tally.refused += 1
        report(f"{file.path}: {getattr(error, 'strerror', None) or error}")
    _store(batch, tally)


def _store(batch: list[Article], tally: Tally) -> None:
    added = store_new(batch)
    tally.added += added
    tally.known += len(batch) - added
