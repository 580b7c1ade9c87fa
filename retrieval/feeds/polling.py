"""Polling a feed, and deciding when to come back."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils.timezone import now

from retrieval.errors import AirdateError
from retrieval.models import MAX_NAME, Feed
from retrieval.schedules import parse_schedule

FEED_SECONDS = 60
LONGEST_BACK_OFF = timedelta(hours=6)
LONGEST_RETRY_AFTER = timedelta(days=2)
NOT_MODIFIED, GONE = 304, 410

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    feed: Feed
    articles: int = 0
    episodes: int = 0
    error: str = ""


def due_feeds() -> QuerySet[Feed]:
    return Feed.objects.filter(paused=False, next_poll_at__lte=now()).order_by("next_poll_at")


def next_poll(feed: Feed, after: datetime) -> datetime:
    """By the schedule, but twice as late after each further failure, and not before the server allows."""
    scheduled = parse_schedule(feed.schedule).next_run(after, feed.zone)
    back_off = min((scheduled - after) * 2 ** min(max(feed.failures - 1, 0), 16), LONGEST_BACK_OFF)
    return max(scheduled, after + back_off, feed.retry_at or after)


def poll(feed: Feed) -> Outcome:
    """A fault of the feed's is recorded on it, not raised. New articles wait for the index's next `sync`."""
    if feed.retry_at and feed.retry_at > now():
        _record(feed)
        return Outcome(feed, error=f"Its server asked to be left until {feed.retry_at:%Y-%m-%d %H:%M} UTC.")
    try:
        return _poll(feed)
    except AirdateError as error:
        return _failed(feed, error)
    except (OSError, OperationalError):  # a full disk or a lost database is no fault of the feed's
        raise
    except Exception as error:
        if Feed.objects.filter(pk=feed.pk).exists():
            logger.exception("Polling %s failed", feed)
        return _failed(feed, AirdateError(f"It could not be read ({type(error).__name__}): see the log."))


def _poll(feed: Feed) -> Outcome:
    from retrieval.articles.storing import one_line, usable_url
    from retrieval.feeds.articles import take_articles
    from retrieval.feeds.enclosures import take_enclosures
    from retrieval.feeds.manners import wait_for_turn
    from retrieval.feeds.parsing import MAX_FEED_BYTES, parse_feed
    from retrieval.http import fetch

    conditions = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
    headers = {name: value for name, value in conditions.items() if value}
    wait_for_turn(feed.url)
    page = fetch(feed.url, max_bytes=MAX_FEED_BYTES, seconds=FEED_SECONDS, headers=headers)
    outcome, learnt = Outcome(feed), dict[str, Any]()
    if page.status != NOT_MODIFIED:
        contents = parse_feed(page.body, page.url, feed.zone, page.headers.get("Content-Type", ""))
        if not feed.title:
            learnt["title"] = feed.title = one_line(contents.title, MAX_NAME)
        episodes = [item for item in contents.items if item.media_url and feed.take_media]
        outcome = Outcome(
            feed, episodes=take_enclosures(feed, episodes), articles=take_articles(feed, contents.items)
        )
        learnt["etag"] = one_line(page.headers.get("ETag", ""), 1000)
        learnt["last_modified"] = one_line(page.headers.get("Last-Modified", ""), 100)
    if outcome.articles or outcome.episodes:
        learnt["news_at"] = now()
    _record(feed, polled_at=now(), succeeded_at=now(), failures=0, error="", retry_at=None, **learnt)
    _move(feed, usable_url(page.permanent_url))
    return outcome


def _move(feed: Feed, url: str) -> None:
    if not url or url == feed.url:
        return
    if twin := Feed.objects.filter(url=url).first():
        _record(feed, paused=True, error=f"It has moved to the address of the feed “{twin}”, and was paused.")
    else:
        _record(feed, url=url)


def _failed(feed: Feed, error: AirdateError) -> Outcome:
    wait = min(getattr(error, "retry_after", None) or 0, LONGEST_RETRY_AFTER.total_seconds())
    gone = {"paused": True} if getattr(error, "status", None) == GONE else {}
    message = f"{error}{' The feed was paused.' if gone else ''}".replace("\0", "")
    retry_at = now() + timedelta(seconds=wait) if wait else None
    _record(feed, polled_at=now(), failures=feed.failures + 1, error=message, retry_at=retry_at, **gone)
    return Outcome(feed, error=message)


def _record(feed: Feed, **changes: Any) -> None:
    """Writes these columns only, and reads the schedule again: the feed may have been edited meanwhile."""
    row = Feed.objects.filter(pk=feed.pk)
    vars(feed).update(row.values("schedule", "timezone").first() or {}, **changes)
    feed.next_poll_at = next_poll(feed, now())
    row.update(next_poll_at=feed.next_poll_at, **changes)
