"""RSS, Atom and RDF documents, as titles, texts, dates and media."""

import contextlib
import html
import io
import mimetypes
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urljoin, urlsplit
from zoneinfo import ZoneInfo

import feedparser

from retrieval.articles.extraction import plain_text
from retrieval.articles.identity import web_address
from retrieval.dates import DateError, parse_when, shows_day_first
from retrieval.errors import AirdateError

MAX_FEED_BYTES = 20 * 2**20
MAX_FEED_TAGS = 500_000
MAX_ITEMS = 10_000
MAX_PROLOG_BYTES = 16 * 1024  # before the first element: feedparser's time grows with its square
CLOCK_ERROR = timedelta(days=1)
PLACEHOLDER_YEARS = {1899, 1900, 1969, 1970}  # what programs print for "no date"
DATES = ("published", "created", "updated")
CAPTION_TYPES = ("vtt", "srt", "subrip", "ttml")


class FeedError(AirdateError):
    pass


class NotAFeed(FeedError):
    pass


class WebPage(NotAFeed):
    pass


@dataclass(frozen=True)
class Item:
    guid: str
    url: str
    title: str
    text: str
    published: datetime | None
    media_url: str = ""
    captions_url: str = ""


@dataclass(frozen=True)
class Contents:
    title: str
    language: str  # as the feed spells it
    items: list[Item]


def parse_feed(body: bytes, url: str, zone: ZoneInfo, content_type: str = "") -> Contents:
    body = body.lstrip(b" \t\r\n") if b"\0" not in body[:4] else body
    if _is_web_page(body):
        raise WebPage("This is a web page, not a feed.")
    _check_size(body.replace(b"\0", b""))  # of UTF-16 too
    charset = re.search(r"charset=[^;]+", content_type, re.IGNORECASE)
    # Servers stamp a default charset on everything, so the document's own word goes first.
    declared = f"; {charset[0]}" if charset and b"encoding=" not in body[:200] else ""
    try:
        parsed = feedparser.parse(
            io.BytesIO(body),
            response_headers={"content-type": f"application/xml{declared}"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # its lenient parser trips in many ways
        raise NotAFeed("The feed's XML is broken.") from error
    if not parsed.entries and (not parsed.get("version") or (parsed.bozo and not parsed.feed.get("title"))):
        raise NotAFeed(_what_it_is(body))
    day_first = _is_day_first(parsed.entries, zone)
    items = [_item(entry, url, zone, day_first) for entry in parsed.entries]
    title = _text(parsed.feed.get("title_detail"))
    return Contents(
        title, parsed.feed.get("language") or "", [i for i in items if i.title or i.text or i.media_url]
    )


def _check_size(body: bytes) -> None:
    """Counts in the bytes, since parsing is what takes the time."""
    if len(body) > MAX_PROLOG_BYTES and not re.search(rb"<\w", body[:MAX_PROLOG_BYTES]):
        raise NotAFeed(_what_it_is(body))
    if sum(1 for _ in re.finditer(rb"<(?:item|entry)[\s/>]", body, re.IGNORECASE)) > MAX_ITEMS:
        raise FeedError(f"The feed has more than the limit of {MAX_ITEMS:,} items.")
    longest_entity = max(map(len, re.findall(rb"<!ENTITY[^>]*", body)), default=0)
    if longest_entity * body.count(b"&") > MAX_FEED_BYTES or body.count(b"<") > 2 * MAX_FEED_TAGS:
        raise FeedError("The feed has too many tags, or entities that expand beyond the limit on its size.")


def _is_web_page(body: bytes) -> bool:
    """Some servers print a warning in HTML above a good feed."""
    start = body[:MAX_PROLOG_BYTES].lower()
    is_other = re.search(rb"^[{\[]|<(opml|rss|feed|rdf:rdf)[\s>]", start)
    return not is_other and bool(re.search(rb"<(!doctype html|html|head|body)\b", start))


def _what_it_is(body: bytes) -> str:
    start = body[:2000].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if not start:
        return "The server sent an empty page, not a feed."
    if start.startswith((b"{", b"[")):
        return "This is JSON, not an RSS, Atom or RDF feed. The site may offer one of those too."
    if b"<opml" in start:
        return "This is an OPML list of feeds. Save it, and import the file."
    if re.search(rb"<(rss|feed|rdf:rdf)\b", start):
        return "The feed's XML is broken."
    return "This is not an RSS, Atom or RDF feed."


def _item(entry: Any, base: str, zone: ZoneInfo, day_first: bool) -> Item:
    texts = [_text(each) for each in (entry.get("summary_detail"), *entry.get("content", ()))]
    media = [*entry.get("enclosures", ()), *entry.get("media_content", ())]
    captions = [entry.get("podcast_transcript") or {}, entry.get("media_subtitle") or {}]
    link = entry.get("feedburner_origlink") or entry.get("link") or ""
    return Item(
        guid=entry.get("id", ""),
        url=web_address(link)
        if entry.get("guidislink") and link == entry.get("id")
        else _absolute(base, link),
        title=" ".join(_text(entry.get("title_detail"), is_title=True).split()),
        text=max(texts, key=len),
        published=_published(entry, zone, day_first),
        media_url=next(
            (_address(base, each) for each in sorted(media, key=_not_default) if _is_media(each)), ""
        ),
        captions_url=next((_address(base, each) for each in captions if _is_captions(each)), ""),
    )


def _text(detail: Mapping[str, str] | None, is_title: bool = False) -> str:
    if not detail or not detail["type"].startswith(("text", "application/xhtml")):
        return ""
    value = detail["value"]
    # feedparser takes a title for plain text if it has any stray character, though its tags are meant.
    has_tags = re.search(r"</\w+>|<br ?/?>", value) if is_title else False
    return plain_text(value) if "html" in detail["type"] or has_tags else html.unescape(value).strip()


def _is_day_first(entries: list[Any], zone: ZoneInfo) -> bool:
    """For 01/02/2024: as the feed's other dates show, or else as is usual where it is published."""
    shown = {shows_day_first(dict.get(entry, name) or "") for entry in entries for name in DATES} - {None}
    return True in shown if len(shown) == 1 else not zone.key.startswith("America/")


def _published(entry: Any, zone: ZoneInfo, day_first: bool) -> datetime | None:
    for name in DATES:
        with contextlib.suppress(DateError):
            moment = parse_when(dict.get(entry, name) or "", zone, day_first).moment
            if moment.year not in PLACEHOLDER_YEARS and moment < datetime.now(UTC) + CLOCK_ERROR:
                # With no zone chosen for the feed, the item's own offset tells the local day best.
                return moment if zone.key == "UTC" else moment.astimezone(zone)
    return None


def _absolute(base: str, link: str) -> str:
    try:
        return web_address(urljoin(base, link.strip())) if link.strip() else ""
    except ValueError:
        return ""


def _address(base: str, media: Mapping[str, str]) -> str:
    return _absolute(base, media.get("href") or media.get("url") or "")


def _not_default(media: Mapping[str, str]) -> bool:
    return media.get("isdefault") != "true"


def _is_media(media: Mapping[str, str]) -> bool:
    address = _address("http://relative.invalid/", media)
    kind = (media.get("type") or "").lower()
    if kind in {"", "application/octet-stream", "binary/octet-stream"}:
        kind = mimetypes.guess_type(urlsplit(address).path)[0] or media.get("medium") or ""
    return bool(address) and kind.startswith(("audio", "video", "application/ogg", "application/mp4"))


def _is_captions(link: Any) -> bool:
    return isinstance(link, Mapping) and any(kind in (link.get("type") or "") for kind in CAPTION_TYPES)
