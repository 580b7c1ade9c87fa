"""Finding the feed behind an address that somebody typed."""

import functools
import re
from dataclasses import dataclass
from urllib.parse import urljoin
from zoneinfo import ZoneInfo

import lxml.etree
import lxml.html

from retrieval.articles.storing import usable_url
from retrieval.errors import AirdateError
from retrieval.feeds.language import feed_language
from retrieval.feeds.parsing import MAX_FEED_BYTES, Contents, FeedError, NotAFeed, WebPage, parse_feed
from retrieval.http import Page, fetch
from retrieval.models import MAX_URL

LOOK_SECONDS = 15
MAX_OFFERS = 30
OFFERS_TRIED = 3
FEED_TYPE = re.compile(r"\s*(application/(rss|atom|rdf)\+xml|(text|application)/xml)", re.IGNORECASE)
FEED_PATH = re.compile(r"(\.(rss|atom|rdf)|/(rss|atom|feed)2?(\.xml|/)?)$", re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    url: str
    contents: Contents
    site_language: str
    others: dict[str, str]  # the titles of the page's other feeds, by address

    @functools.cached_property
    def language(self) -> str:
        return feed_language(self.contents.language or self.site_language, self.contents.items)


def feed_address(typed: str) -> str:
    """Takes example.org, and the feed: and podcast schemes that "subscribe" buttons use."""
    url = re.sub(r"^(feed|itpc|pcast|podcast):(//)?", "", typed.strip().strip("<>"), flags=re.IGNORECASE)
    if re.match(r"[\w.-]+\.[\w-]+(:\d+)?([/?]|$)", url[:MAX_URL]):
        url = f"https://{url}"
    if not usable_url(url):
        raise FeedError(f"“{typed[:100]}” is not an http or https address.")
    return url


def look(url: str, zone: ZoneInfo) -> Found:
    """The feed at an address, or else the first that the page there offers."""
    page = _fetch(url)
    try:
        return _found(page, zone, "", {})
    except WebPage:
        language, offers = _offers(page)
    failure = "This is a web page that names no feed. Look on it for a link called RSS."
    for offer in list(offers)[:OFFERS_TRIED]:
        try:
            return _found(
                _fetch(offer), zone, language, {u: title for u, title in offers.items() if u != offer}
            )
        except AirdateError as error:
            failure = f"The page names the feed {offer}, which failed: {error}"
    raise NotAFeed(failure)


def _fetch(url: str) -> Page:
    return fetch(url, max_bytes=MAX_FEED_BYTES, seconds=LOOK_SECONDS)


def _found(page: Page, zone: ZoneInfo, site_language: str, others: dict[str, str]) -> Found:
    contents = parse_feed(page.body, page.url, zone, page.headers.get("Content-Type", ""))
    return Found(feed_address(page.permanent_url), contents, site_language, others)


def _offers(page: Page) -> tuple[str, dict[str, str]]:
    """The page's language, and the feeds that it names in its head or links to."""
    root = lxml.etree.fromstring(page.body, lxml.html.HTMLParser())
    if root is None:
        return "", {}
    links = [link for link in root.iter("link") if FEED_TYPE.match(link.get("type", ""))]
    links = [link for link in links if {"alternate", "feed"} & set(link.get("rel", "").lower().split())]
    links += [link for link in root.iter("a") if FEED_PATH.search(link.get("href", ""))]
    offers: dict[str, str] = {}
    for link in links[:MAX_OFFERS]:
        try:
            base = urljoin(page.url, root.xpath("string(//base/@href)"))
            url = feed_address(urljoin(base, link.get("href", "").strip()))
        except (FeedError, ValueError):
            continue
        offers.setdefault(url, " ".join((link.get("title") or link.text_content()).split())[:100] or url)
    return root.get("lang", ""), offers
