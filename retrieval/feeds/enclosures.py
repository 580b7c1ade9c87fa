"""A feed's episodes, each noted once, with a limit on the back catalogue."""

from datetime import timedelta
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from django.db import transaction

from retrieval.articles.identity import digest
from retrieval.articles.storing import one_line, usable_url
from retrieval.feeds.parsing import Item
from retrieval.models import MAX_TITLE, Enclosure, Feed

LATE_LISTING = timedelta(days=7)  # an episode that was older than this at the last poll is no news


@transaction.atomic
def take_enclosures(feed: Feed, items: list[Item]) -> int:
    """Says how many were new."""
    Feed.objects.select_for_update().get(pk=feed.pk)  # two polls of one feed take turns
    known: dict[str, Enclosure] = {}
    for enclosure in feed.enclosures.only("feed", "url", "state", "guid_digest", "file_digest"):
        known[enclosure.guid_digest] = known[enclosure.file_digest] = enclosure
    new = []
    for item in sorted(items, key=lambda item: -item.published.timestamp() if item.published else 0):
        enclosure = _enclosure(feed, item)
        if earlier := known.get(enclosure.guid_digest) or known.get(enclosure.file_digest):
            _renew_address(earlier, enclosure.url)
        elif enclosure.url:
            known[enclosure.guid_digest] = known[enclosure.file_digest] = enclosure
            new.append(enclosure)
    for enclosure in [each for each in new if each.is_back_catalogue][feed.back_catalogue :]:
        enclosure.state = Enclosure.State.SKIPPED
    Enclosure.objects.bulk_create(new)
    return sum(enclosure.state == Enclosure.State.WAITING for enclosure in new)


def _enclosure(feed: Feed, item: Item) -> Enclosure:
    """Hosts change an address's token at every poll, and put each hour's bulletin under one name and GUID."""
    address = urlsplit(item.media_url)
    path = PurePosixPath(address.path)
    moment = item.published and item.published.timestamp()
    file = (
        (path.name,)
        if moment
        else (address.path, "" if path.suffix[1:] not in {"", "php"} else address.query)
    )
    file_digest = digest("file", file, item.title, moment)
    is_old = not feed.succeeded_at or bool(
        item.published and item.published < feed.succeeded_at - LATE_LISTING
    )
    return Enclosure(
        feed=feed,
        url=usable_url(item.media_url),
        page_url=usable_url(item.url),
        captions_url=usable_url(item.captions_url),
        title=one_line(item.title or path.stem, MAX_TITLE),
        published=item.published,
        is_back_catalogue=is_old,
        guid_digest=digest("guid", item.guid, moment or path.name) if item.guid else file_digest,
        file_digest=file_digest,
    )


def _renew_address(enclosure: Enclosure, url: str) -> None:
    """A token may expire before the episode is fetched."""
    if url and url != enclosure.url and enclosure.state in {Enclosure.State.WAITING, Enclosure.State.FAILED}:
        Enclosure.objects.filter(pk=enclosure.pk).update(url=url)
