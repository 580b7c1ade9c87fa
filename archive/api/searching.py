"""Search and trends."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from archive.api import schemas
from archive.api.authentication import limit_rate
from archive.search.articles import articles_as_json
from archive.search.finding import find
from archive.search.options import DEFAULT_LIMIT, MAX_LIMIT
from archive.search.trends import trend

SEARCHES_A_MINUTE = 6000
TRENDS_A_MINUTE = 300


class Paging(Schema):
    offset: int = Field(0, ge=0, le=10**9, description="How many to skip.")
    limit: int = Field(DEFAULT_LIMIT, ge=0, le=MAX_LIMIT, description="How many to return.")


class Search(Schema):
    q: str = Field(description="A query as typed on the search page.")
    sort: Literal["relevance", "newest", "oldest"] = "relevance"


router = Router()


@router.get("/search", response={200: schemas.Hits, **schemas.REFUSALS}, summary="Search transcripts")
def search(request: HttpRequest, asked: Query[Search], page: Query[Paging]) -> dict[str, Any]:
    """A hit is one mention."""
    limit_rate(request, "search", SEARCHES_A_MINUTE)
    return find(asked.q, request.user, sort=asked.sort).as_json(page.offset, page.limit)


@router.get("/articles", response={200: schemas.ArticleHits, **schemas.REFUSALS}, summary="Search articles")
def articles(request: HttpRequest, asked: Query[Search], page: Query[Paging]) -> dict[str, Any]:
    """The same queries, on the news that the archive has read."""
    limit_rate(request, "articles", TRENDS_A_MINUTE)
    return articles_as_json(asked.q, asked.sort, page.offset, page.limit)


@router.get("/trends", response={200: schemas.Trend, **schemas.REFUSALS}, summary="Count mentions over time")
def trends(
    request: HttpRequest,
    q: Query[list[str]],
    first: schemas.Day | None = None,
    last: schemas.Day | None = None,
    unit: Literal["day", "week", "month", "year"] | None = None,
    by_channel: bool = False,
) -> dict[str, Any]:
    """Repeat `q` for up to five queries. Without dates it covers every recording."""
    limit_rate(request, "trends", TRENDS_A_MINUTE)
    return trend(q, request.user, first=first, last=last, unit=unit or "", by_channel=by_channel).as_json()
