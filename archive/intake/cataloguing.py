"""A new broadcast's title, date, language and place, from what was stated and what its file says."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Count

from archive.intake import air_dates
from archive.models import Broadcast, Channel, Programme
from recognizer.audio import MediaInfo
from retrieval.articles.storing import one_line
from retrieval.dates import When, parse_when, parse_zone
from retrieval.languages import get_language
from retrieval.models import Article

ENCODERS_LANGUAGE = "en"


@dataclass(frozen=True)
class Stated:
    """What a person, a sidecar or a source says about a recording. Empty means nothing was said."""

    name: str
    aired: str = ""
    language: str = ""
    title: str = ""
    channel: str = ""
    programme: str = ""
    timezone: str = ""


def without_secrets(url: str) -> str:
    """A password or a query may hold a subscriber's key."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def known_channel(stated: Stated) -> Channel | None:
    return Channel.objects.named(one_line(stated.channel, 200)).first()


def stated_language(stated: Stated) -> str | None:
    channel = known_channel(stated)
    code = stated.language or (channel.language if channel else "")
    return get_language(code).code if code else None


def likely_language(media: MediaInfo) -> str:
    """The track's. Many encoders tag any sound as English, so that counts only with English news at hand."""
    tagged = media.language
    if tagged == ENCODERS_LANGUAGE and not Article.objects.filter(group=get_language(tagged).group).exists():
        tagged = None
    return tagged or _usual_language()


def _usual_language() -> str:
    """That of most of the latest news, or else of the latest broadcast."""
    latest = Article.objects.filter(
        pk__in=list(Article.objects.order_by("-pk").values_list("pk", flat=True)[:500])
    )
    by_share = latest.values("language").annotate(count=Count("pk")).order_by("-count")
    return by_share.values_list("language", flat=True).first() or Broadcast.objects.usual_language()


def air_fields(stated: Stated, media: MediaInfo) -> dict[str, Any]:
    channel = known_channel(stated)
    zone = parse_zone(stated.timezone or (channel.timezone if channel else settings.TIME_ZONE))
    when = parse_when(stated.aired, zone) if stated.aired else None
    when = when or air_dates.from_path(stated.name, zone) or air_dates.from_tags(media.tags, zone)
    if when is None:
        return {"timezone": zone.key}
    if zone.key == "UTC" and not stated.timezone:
        zone = _zone_of(when) or zone
    local = when.moment.astimezone(zone) if when.has_time else when.moment
    time = local.time().replace(microsecond=0) if when.has_time else None
    return {"aired_on": local.date(), "aired_time": time, "timezone": zone.key}


def _zone_of(when: When) -> ZoneInfo | None:
    """Where no zone is set, a date's own offset keeps 00:30+02:00 on its day. POSIX turns the sign round."""
    hours, rest = divmod(when.moment.utcoffset() or timedelta(), timedelta(hours=1))
    return ZoneInfo(f"Etc/GMT{-hours:+}") if hours and not rest and -12 <= hours <= 14 else None


def title_of(stated: Stated, media: MediaInfo) -> str:
    titles = (stated.title, media.tags.get("title", ""), PurePath(stated.name).stem.replace("_", " "))
    return next(filter(None, (one_line(title, 300) for title in titles)), "Untitled")


def place_fields(stated: Stated) -> dict[str, Any]:
    """The channel and the programme, which are made on first mention."""
    channel, programme = known_channel(stated), None
    if channel is None and (name := one_line(stated.channel, 200)):
        defaults = {"timezone": parse_zone(stated.timezone or settings.TIME_ZONE).key}
        channel, _ = Channel.objects.get_or_create(name=name, defaults=defaults)
    if name := one_line(stated.programme, 200):
        known = Programme.objects.filter(channel=channel).named(name).first()
        programme = known or Programme.objects.get_or_create(channel=channel, name=name)[0]
    return {"channel": channel, "programme": programme}


def summary(broadcast: Broadcast) -> str:
    """What was worked out for a new broadcast, so that whoever added it can see a mistake."""
    aired = f"aired {broadcast.aired_on}" if broadcast.aired_on else "air date unknown"
    text = "with its captions" if broadcast.current_id else "to be transcribed"
    return f"{aired}, {get_language(broadcast.language).name}, {text}"
