"""Subscribing to addresses and to lists of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.conf import settings
from django.forms import model_to_dict

from retrieval.articles.storing import one_line
from retrieval.dates import parse_zone
from retrieval.errors import AirdateError
from retrieval.feeds.discovery import feed_address, look
from retrieval.feeds.forms import FeedForm
from retrieval.feeds.language import known_language
from retrieval.feeds.opml import SETTINGS, Outline
from retrieval.feeds.parsing import FeedError
from retrieval.feeds.together import as_they_finish
from retrieval.http import FetchError
from retrieval.models import MAX_NAME, Feed

NO_LANGUAGE = "Its language is unclear, or not one of Airdate's. Choose one for it (--language)."


class Subscription(NamedTuple):
    outline: Outline
    feed: Feed | None = None
    is_new: bool = False
    problem: str = ""  # why there is no feed, or why it could not be looked at


@dataclass(frozen=True)
class Subscriber:
    """Holds the settings for feeds that bring none of their own."""

    defaults: dict[str, Any]

    def subscribe(self, outlines: Sequence[Outline]) -> Iterator[Subscription]:
        known = set(Feed.objects.values_list("url", flat=True))
        for looked in as_they_finish(lambda each: self._look(each, known), outlines, lambda each: each.url):
            yield self._save(looked) if looked.is_new else looked

    def count_without_language(self, outlines: Sequence[Outline]) -> int:
        """Those that have to be fetched to learn it."""
        return sum(not self._values(outline)["language"] for outline in outlines)

    def _values(self, outline: Outline) -> dict[str, Any]:
        own = {"url": outline.url, "title": one_line(outline.title, MAX_NAME), **dict(outline.settings)}
        own["language"] = known_language(outline.language)
        given = {
            name: value
            for each in (self.defaults, own)
            for name, value in each.items()
            if value not in ("", None)
        }
        return model_to_dict(Feed(timezone=settings.TIME_ZONE)) | given

    def _look(self, outline: Outline, known: set[str]) -> Subscription:
        """A list's feeds are taken on trust, unless only the feed itself can tell its language."""
        values = self._values(outline)
        try:
            outline = replace(outline, url=feed_address(outline.url))
            if outline.url not in known and not (outline.line and values["language"]):
                found = look(outline.url, parse_zone(values["timezone"]))
                title, language = outline.title or found.contents.title, values["language"] or found.language
                if not language:
                    raise FeedError(NO_LANGUAGE)
                outline = replace(outline, url=found.url, title=title, language=language)
        except AirdateError as error:
            may_pass = isinstance(error, FetchError) and error.may_pass and bool(values["language"])
            return Subscription(outline, is_new=may_pass, problem=str(error))
        return Subscription(outline, is_new=True)

    def _save(self, looked: Subscription) -> Subscription:
        if feed := Feed.objects.filter(url=looked.outline.url).first():
            return Subscription(looked.outline, feed)
        form = FeedForm(self._values(looked.outline))
        if form.is_valid():
            return looked._replace(feed=form.save())
        return Subscription(
            looked.outline, problem=" ".join(str(errors[0]) for errors in form.errors.values())
        )


def outline_of(feed: Feed) -> Outline:
    values = tuple((name, str(getattr(feed, name))) for name in SETTINGS)
    return Outline(feed.url, feed.title, feed.language, values)
