"""What the API returns. The OpenAPI description is made from these."""

import datetime as dt
from typing import Annotated

from django.urls import reverse
from ninja import Field, Schema
from pydantic import BeforeValidator

from archive.models import Broadcast

# By itself, pydantic would take a number for seconds since 1970.
Day = Annotated[dt.date, BeforeValidator(dt.date.fromisoformat)]


class Error(Schema):
    detail: str


REFUSALS = {frozenset({400, 401, 403, 404, 429}): Error}


class Hit(Schema):
    broadcast: int
    start: float = Field(description="Seconds on the player's timeline.")
    text: str
    url: str
    highlights: list[tuple[int, int]] = Field(description="Character ranges of `text`.")
    heard: str | None = Field(description="Set if only the first pass had the words.")
    title: str
    channel: str | None
    programme: str | None
    language: str
    aired_on: dt.date | None


class FacetValue(Schema):
    value: str
    count: int


class Hits(Schema):
    count: int
    hits: list[Hit]
    broadcasts: int
    hours_searched: float
    facets: dict[str, list[FacetValue]]
    suggestion: str | None
    notes: list[str]


class ArticleHit(Schema):
    id: int
    title: str
    published: str = Field(description="ISO 8601 with offset.")
    date_is_guessed: bool
    url: str | None
    source: str
    language: str
    excerpt: str


class ArticleHits(Schema):
    count: int
    hits: list[ArticleHit]


class Point(Schema):
    first_day: dt.date
    last_day: dt.date
    count: int | None = Field(description="Null where there is nothing to count in.")


class AirPoint(Point):
    hours: float | None
    per_hour: float | None


class PressPoint(Point):
    articles: float | None
    percent: float | None


class Series(Schema):
    query: str
    channel: str | None
    total: int


class AirSeries(Series):
    points: list[AirPoint]


class PressSeries(Series):
    points: list[PressPoint]


class Trend(Schema):
    unit: str
    series: list[AirSeries]
    press: list[PressSeries]
    undated: int = Field(description="Mentions left out because their broadcast has no date.")


class Word(Schema):
    text: str
    start: float
    end: float
    confidence: float


class Stretch(Schema):
    start: float
    end: float


class Change(Stretch):
    before: str
    after: str
    criterion: str
    source_url: str | None
    source_title: str | None
    article_id: int | None
    accepted: bool


class Story(Stretch):
    title: str
    article_ids: list[int]


class Transcript(Schema):
    language: str
    duration: float
    text: str
    first_pass_text: str
    words: list[Word]
    changes: list[Change]
    stories: list[Story]
    gaps: list[Stretch]


class Job(Schema):
    id: int
    kind: str
    broadcast: int | None
    state: str = Field(description="waiting, running, done, failed or cancelled.")
    progress: float
    error: str


class BroadcastSummary(Schema):
    id: int
    title: str
    channel: str | None = Field(None, validation_alias="channel.name")
    programme: str | None = Field(None, validation_alias="programme.name")
    language: str
    aired_on: dt.date | None
    aired_at: dt.datetime | None
    duration: float
    has_video: bool
    revision: int | None = Field(description="Null until there is a transcript.")
    url: str = Field(validation_alias="get_absolute_url")
    media_url: str | None

    @staticmethod
    def resolve_media_url(broadcast: Broadcast) -> str | None:
        return reverse("media", args=[broadcast.pk]) if broadcast.playback else None


class Broadcasts(Schema):
    count: int
    broadcasts: list[BroadcastSummary]
