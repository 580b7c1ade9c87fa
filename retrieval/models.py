"""Feeds, what they bring, and the parts of the index that hold it."""

import time
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models, transaction
from django.utils.text import Truncator
from django.utils.timezone import now

from retrieval.languages import get_language
from retrieval.schedules import parse_schedule

MAX_URL = 2000
MAX_TITLE = 500
MAX_NAME = 200
EXCERPT_WORDS = 50


class Feed(models.Model):
    url = models.CharField("address", max_length=MAX_URL, unique=True)
    title = models.CharField(max_length=MAX_NAME, blank=True)
    language = models.CharField(max_length=8)
    timezone = models.CharField("time zone", max_length=64, default="UTC")
    schedule = models.CharField(max_length=100, default="every 30 minutes")
    paused = models.BooleanField(default=False)
    fetch_pages = models.BooleanField("fetch each article's page for its full text", default=True)
    take_media = models.BooleanField("make broadcasts of audio and video", default=True)
    back_catalogue = models.PositiveIntegerField("past episodes to take", default=5)
    channel = models.CharField(max_length=100, blank=True)

    next_poll_at = models.DateTimeField(default=now, editable=False)
    retry_at = models.DateTimeField("asked by its server to wait until", null=True, editable=False)
    polled_at = models.DateTimeField(null=True, editable=False)
    succeeded_at = models.DateTimeField(null=True, editable=False)
    news_at = models.DateTimeField("last new item", null=True, editable=False)
    failures = models.PositiveIntegerField("failures in a row", default=0, editable=False)
    error = models.TextField(blank=True, editable=False)
    etag = models.TextField(blank=True, editable=False)
    last_modified = models.TextField(blank=True, editable=False)

    def __str__(self) -> str:
        return self.title or self.url

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def language_name(self) -> str:
        return get_language(self.language).name

    @property
    def is_due(self) -> bool:
        return self.next_poll_at <= now()

    @property
    def schedule_in_words(self) -> str:
        return parse_schedule(self.schedule).describe()


class SeenEntry(models.Model):
    """One version of a feed's item that has been dealt with, so that its page is not fetched again."""

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="seen", db_index=False)
    digest = models.CharField(max_length=32)
    guid_digest = models.CharField(max_length=32)
    article = models.ForeignKey("Article", models.SET_NULL, null=True, related_name="entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "digest"], name="entry_seen_once")]
        indexes = [models.Index(fields=["feed", "guid_digest"])]

    def __str__(self) -> str:
        return self.digest


class Enclosure(models.Model):
    """An episode's audio or video. The archive fetches those that are waiting."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SKIPPED = "skipped"  # beyond the back catalogue
        DONE = "done"
        FAILED = "failed"

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="enclosures")
    url = models.CharField(max_length=MAX_URL)
    page_url = models.CharField(max_length=MAX_URL, blank=True)
    captions_url = models.CharField(max_length=MAX_URL, blank=True)
    title = models.CharField(max_length=MAX_TITLE)
    published = models.DateTimeField(null=True)
    is_back_catalogue = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    error = models.TextField(blank=True)
    guid_digest = models.CharField(max_length=32, db_index=True)
    file_digest = models.CharField(max_length=32, db_index=True)
    created_at = models.DateTimeField(default=now)

    def __str__(self) -> str:
        return self.title


class IndexPart(models.Model):
    """One month of news in one language group. Its index is behind while the two counts differ."""

    group = models.CharField(max_length=8)
    month = models.DateField()
    changes = models.BigIntegerField(default=0)
    indexed_changes = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "month"], name="one_part_a_month")]

    def __str__(self) -> str:
        return f"{self.group}-{self.month:%Y-%m}"

    @property
    def is_behind(self) -> bool:
        return self.changes != self.indexed_changes

    @property
    def articles(self) -> "models.QuerySet[Article]":
        next_month = (self.month + timedelta(days=31)).replace(day=1)
        return Article.objects.filter(
            group=self.group, published_on__gte=self.month, published_on__lt=next_month
        )


def note_changes(places: Iterable[tuple[str, date]]) -> None:
    """Tell the index that articles of these language groups and days were added, changed or removed."""
    for (group, month), count in sorted(Counter((g, day.replace(day=1)) for g, day in places).items()):
        part, _ = IndexPart.objects.get_or_create(group=group, month=month)
        IndexPart.objects.filter(pk=part.pk).update(changes=models.F("changes") + count)


class ArticleQuerySet(models.QuerySet["Article"]):
    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        articles = [article.completed() for article in objs]
        with transaction.atomic():
            note_changes((article.group, article.published_on) for article in articles)
            return super().bulk_create(articles, *args, **kwargs)

    @transaction.atomic
    def change_language(self, code: str) -> None:
        group, places = get_language(code).group, list(self.values_list("group", "published_on"))
        note_changes([*places, *((group, day) for _, day in places)])
        self.update(language=code, group=group)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        note_changes(self.values_list("group", "published_on"))
        return super(ArticleQuerySet, self.only("pk")).delete()  # their texts need not fit in memory

    delete.queryset_only = True  # type: ignore[attr-defined]


class Article(models.Model):
    """The index learns of `save`, `bulk_create` and `delete`, but not of a queryset's `update`."""

    title = models.CharField(max_length=MAX_TITLE)
    url = models.CharField(max_length=MAX_URL, blank=True)
    source = models.CharField(max_length=MAX_NAME, blank=True)
    language = models.CharField(max_length=8)
    published = models.DateTimeField(default=now, db_index=True)
    published_on = models.DateField("local date", editable=False)
    utc_offset = models.SmallIntegerField("minutes from UTC", null=True, editable=False)
    date_is_guessed = models.BooleanField("dated by when it was first seen", default=False)
    feed = models.ForeignKey(Feed, models.SET_NULL, null=True, blank=True, related_name="articles")
    created_at = models.DateTimeField(default=now, db_index=True, editable=False)

    group = models.CharField("language group", max_length=8, editable=False)
    stamp = models.BigIntegerField(default=time.time_ns, editable=False)  # tells its versions apart
    digest = models.CharField(max_length=32, unique=True, null=True, editable=False)  # noqa: DJ001
    url_digest = models.CharField(max_length=32, blank=True, db_index=True, editable=False)
    text = models.TextField(blank=True)  # last, so that SQLite reads the other columns without it

    objects = ArticleQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["group", "published_on", "stamp"])]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.stamp = time.time_ns()
        self.completed()
        with transaction.atomic():
            before = Article.objects.filter(pk=self.pk).values_list("group", "published_on")
            note_changes({*before, (self.group, self.published_on)})
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return Article.objects.filter(pk=self.pk).delete()

    def completed(self) -> "Article":
        """Fill in what follows from the language and from the zone that `published` came in."""
        self.group = get_language(self.language).group
        if self.utc_offset is None:
            self.utc_offset = (self.published.utcoffset() or timedelta()) // timedelta(minutes=1)
        self.published_on = self.published_on or self.published_local.date()
        return self

    @property
    def published_local(self) -> datetime:
        return self.published.astimezone(timezone(timedelta(minutes=self.utc_offset or 0)))

    @property
    def excerpt(self) -> str:
        """As much of the text as readers are shown."""
        return Truncator(self.text[: 20 * EXCERPT_WORDS]).words(EXCERPT_WORDS)
