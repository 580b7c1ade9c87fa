"""From a feed's items to articles: each once, with its page's text, and no text lost."""

import logging
from collections import Counter
from urllib.parse import urljoin

from django.db import transaction

from retrieval.articles.extraction import best_text, page_text
from retrieval.articles.identity import canonical, digest, share_kept
from retrieval.articles.storing import MAX_TEXT_CHARACTERS, new_article, store_new
from retrieval.errors import AirdateError
from retrieval.feeds import manners
from retrieval.feeds.parsing import Item
from retrieval.http import FetchError, fetch
from retrieval.models import Article, Feed, SeenEntry

MAX_PAGE_BYTES = 10 * 2**20
MAX_PAGES_A_POLL = 200
FAILED_PAGES_A_HOST = 3
FULL_TEXT_WORDS = 400  # a feed that gives as much needs no page
EPISODE_ARTICLE_WORDS = 200  # an episode with as much text is an article too
PODCAST_SHARE = 0.25  # of its items with media; below it, a feed's episodes are clips that come with articles
EARLIER_VERSIONS = 10
# Shares of one text that another has.
REVISED, UNCHANGED = 0.6, 0.9

logger = logging.getLogger(__name__)


class Pages:
    """The article pages of one poll."""

    def __init__(self, allowance: int, items: list[Item]) -> None:
        self.allowance = allowance
        self.titles_at = Counter(address for address, _ in {(canonical(i.url), i.title) for i in items})
        self.failures: Counter[str] = Counter()

    def text(self, item: Item) -> str:
        if not item.url or self.allowance <= 0 or len(item.text.split()) >= FULL_TEXT_WORDS:
            return item.text
        if self.titles_at[canonical(item.url)] > 1:  # a live blog or a front page
            return item.text
        self.allowance -= 1
        try:
            page = fetch(item.url, max_bytes=MAX_PAGE_BYTES, approve=manners.approve_page)
        except FetchError as error:
            self._note(item.url, error)
            return item.text
        if not page.headers.get("Content-Type", "text").lower().startswith(("text", "application/xhtml")):
            return item.text
        if _is_front_page(page.url) and not _is_front_page(item.url):  # where sites send what they withdrew
            return item.text
        return best_text(item.title, item.text, page_text(page.body))

    def _note(self, url: str, error: FetchError) -> None:
        logger.info("Kept the feed's text for %s: %s", url, error)
        origin = manners.host_of(url).origin
        self.failures[origin] += error.may_pass
        if (
            error.retry_after
            or error.status == 429
            or (error.may_pass and self.failures[origin] >= FAILED_PAGES_A_HOST)
        ):
            manners.rest(url, error.retry_after)


def _is_front_page(url: str) -> bool:
    return canonical(url) == canonical(urljoin(url, "/"))


def take_articles(feed: Feed, items: list[Item]) -> int:
    """Says how many were new. Each is stored as it comes, so an interrupted poll goes on where it was."""
    if sum(bool(item.media_url) for item in items) >= PODCAST_SHARE * len(items):
        items = [item for item in items if not _is_only_an_episode(feed, item, item.text)]
    versions = {
        digest(canonical(i.url), i.title, i.text, i.published and i.published.date()): i for i in items
    }
    seen = dict(feed.seen.filter(digest__in=list(versions)).values_list("digest", "article"))
    listed: set[int | None] = set(seen.values())  # articles that other items of this list stand for
    pages = Pages(MAX_PAGES_A_POLL if feed.fetch_pages else 0, items)
    added = 0
    for version, item in versions.items():
        if version in seen:
            continue
        entry = SeenEntry(feed=feed, digest=version, guid_digest=digest(item.guid or version))
        article = _article(feed, item, pages)
        with transaction.atomic():
            if article:
                entry.article, is_new = _store(article, entry.guid_digest, listed)
                added += is_new
            SeenEntry.objects.bulk_create([entry], ignore_conflicts=True)
        listed.add(entry.article_id)
    return added


def _is_only_an_episode(feed: Feed, item: Item, text: str) -> bool:
    return bool(feed.take_media and item.media_url) and len(text.split()) < EPISODE_ARTICLE_WORDS


def _store(article: Article, guid: str, listed: set[int | None]) -> tuple[Article, bool]:
    """The article as it is stored, and whether it is new."""
    if earlier := _earlier_version(article, guid, listed):
        _revise(earlier, article)
        return earlier, False
    added = store_new([article])
    return Article.objects.get(digest=article.digest), bool(added)


def _article(feed: Feed, item: Item, pages: Pages) -> Article | None:
    text = pages.text(item)[:MAX_TEXT_CHARACTERS]
    if _is_only_an_episode(feed, item, text):
        return None
    try:
        return new_article(
            item.title,
            text,
            url=item.url,
            source="" if item.url else feed.title,
            language=feed.language,
            published=item.published,
            feed=feed,
        ).completed()
    except AirdateError:  # nothing in it is printable
        return None


def _earlier_version(new: Article, guid: str, listed: set[int | None]) -> Article | None:
    latest = Article.objects.order_by("-pk")
    same_place = [
        *(latest.filter(url_digest=new.url_digest)[:EARLIER_VERSIONS] if new.url else ()),
        *latest.filter(entries__feed=new.feed, entries__guid_digest=guid)[:EARLIER_VERSIONS],
    ]
    for old in same_place:
        if (old.title == new.title or old.pk not in listed) and _is_version(old, new):
            return old
    # With the feed in the query, the database would read all of that feed's years.
    same_words = latest.filter(group=new.group, published_on=new.published_on, title=new.title, text=new.text)
    return next((old for old in same_words if old.feed_id == new.feed_id), None)


def _is_version(old: Article, new: Article) -> bool:
    """Publishers correct an article in place, but also give each day's lead story the same address."""
    same_day = old.published_on == new.published_on or old.date_is_guessed or new.date_is_guessed
    overlap = max(share_kept(old.text, new.text), share_kept(new.text, old.text))
    if old.title == new.title:
        return (
            overlap >= UNCHANGED
            or (old.published_on == new.published_on)
            or (same_day and overlap >= REVISED)
        )
    has_text = min(len(old.text), len(new.text)) > len(old.title)
    return same_day and has_text and overlap >= REVISED


def _revise(old: Article, new: Article) -> None:
    if len(new.text) < len(old.text) and share_kept(new.text, old.text) == 1:
        text = old.text  # only a teaser of it
    elif share_kept(old.text, new.text) >= REVISED:
        text = new.text
    else:
        text = f"{new.text}\n{old.text}"[:MAX_TEXT_CHARACTERS]
    if (old.title, old.text) != (new.title, text):
        old.title, old.text = new.title, text
        old.save()
