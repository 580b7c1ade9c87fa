"""The search page, and its hits as a spreadsheet."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from archive.exports.timing import clock
from archive.rates import limited
from archive.reading.places import whole_number
from archive.search import voice
from archive.search.finding import Group, Hit, Results, find
from archive.search.matches import View
from archive.search.options import SORTS
from archive.views.common import plain_text, site_address
from retrieval.errors import AirdateError
from retrieval.index.search import search_articles
from retrieval.query import Query, parse
from retrieval.query.days import check_order, period
from retrieval.query.writing import write, write_days, write_filter
from retrieval.spreadsheets import csv_lines

BROADCASTS_PER_PAGE, HITS_PER_PAGE, ARTICLES_PER_PAGE = 10, 50, 20
HITS_PER_BROADCAST = 3
MAX_EXPORTED_HITS = 100_000
EXPORTS_PER_MINUTE = 10
COLUMNS = ("broadcast", "title", "channel", "programme", "language", "aired_on", "start", "text", "heard")


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text, in_news = request.GET.get("q", "").strip(), request.GET.get("in") == "news"
    context: dict[str, Any] = {"text": text, "in_news": in_news, "sorts": SORTS, "sort": _sort(request)}
    try:
        if text and "from" in request.GET:
            return _with_dates(request, parse(text))
        if text:
            context["query"] = query = parse(text)
            context |= _articles(request, query) if in_news else _broadcasts(request, _find(request))
            context["filters"] = list(_removable_filters(query))
    except AirdateError as error:
        context["error"] = str(error)
    view = context["results"].view if "results" in context else View(request.user)
    context |= {"languages": view.languages(), "voice_seconds": voice.MAX_SECONDS}
    return render(request, "search/search.html", context)


def _sort(request: HttpRequest) -> str:
    return sort if (sort := request.GET.get("sort")) in SORTS else SORTS[0]


def _find(request: HttpRequest) -> Results:
    only = whole_number(request, "broadcast")
    heard, broadcasts = request.GET.get("heard") != "0", None if only is None else [only]
    return find(
        request.GET.get("q", ""), request.user, sort=_sort(request), heard=heard, broadcasts=broadcasts
    )


def _with_dates(request: HttpRequest, query: Query) -> HttpResponse:
    """The date fields go into the query, so that its text is all there is to save, chart or share."""
    parameters = request.GET.copy()
    first, last = (parameters.pop(name, [""])[-1].strip() for name in ("from", "to"))
    query = replace(
        query, first_day=period(first)[0] if first else None, last_day=period(last)[1] if last else None
    )
    check_order(query.first_day, query.last_day)
    parameters["q"] = write(query)
    return redirect(f"{request.path}?{parameters.urlencode()}")


def _page(request: HttpRequest, count: int, size: int) -> Page:
    return Paginator(range(count), size).get_page(request.GET.get("page"))


def _broadcasts(request: HttpRequest, results: Results) -> dict[str, Any]:
    in_one = whole_number(request, "broadcast") is not None
    if in_one:
        page = _page(request, results.count, HITS_PER_PAGE)
        groups = results.groups(skip=max(page.start_index() - 1, 0))
        shown = [(group, list(itertools.islice(group.hits, HITS_PER_PAGE))) for group in groups]
    else:
        page = _page(request, results.broadcast_count, BROADCASTS_PER_PAGE)
        groups = results.groups(max(page.start_index() - 1, 0), page.end_index())
        shown = [(group, _first_passages(group)) for group in groups]
    return {
        "results": results,
        "page": page,
        "groups": shown,
        "in_one": in_one,
        "max_exported": MAX_EXPORTED_HITS,
    }


def _first_passages(group: Group) -> list[Hit]:
    """A hit that is marked in the text of the one before needs no line of its own."""
    shown: list[Hit] = []
    for hit in itertools.islice(group.hits, 2 * HITS_PER_BROADCAST):
        if not shown or hit.start > shown[-1].snippet.end or hit.snippet.heard:
            shown.append(hit)
        if len(shown) == HITS_PER_BROADCAST:
            break
    return shown


def _articles(request: HttpRequest, query: Query) -> dict[str, Any]:
    number = max(whole_number(request, "page") or 1, 1)
    found = search_articles(
        query, sort=_sort(request), offset=(number - 1) * ARTICLES_PER_PAGE, limit=ARTICLES_PER_PAGE
    )
    return {"articles": found.articles, "page": _page(request, found.count, ARTICLES_PER_PAGE)}


def _removable_filters(query: Query) -> Iterator[tuple[str, str]]:
    """Each as text, with the query that is left without it."""
    for each in query.filters:
        others = tuple(other for other in query.filters if other != each)
        yield write_filter(each), write(replace(query, filters=others))
    if days := write_days(query.first_day, query.last_day):
        yield days, write(replace(query, first_day=None, last_day=None))


@require_safe
@limited(EXPORTS_PER_MINUTE)
def search_csv(request: HttpRequest) -> HttpResponseBase:
    try:
        results = _find(request)
        if results.count > MAX_EXPORTED_HITS:
            raise AirdateError(
                f"A file takes at most {MAX_EXPORTED_HITS:,} hits. Export it in parts, by date."
            )
    except AirdateError as error:
        return plain_text(error, 400)
    site = site_address(request)
    rows = itertools.chain([(*COLUMNS, "time", "url")], (_row(hit, site) for hit in results.hits()))
    headers = {"Content-Disposition": 'attachment; filename="hits.csv"'}
    return StreamingHttpResponse(csv_lines(rows), "text/csv; charset=utf-8", headers=headers)


def _row(hit: Hit, site: str) -> list[Any]:
    facts = hit.as_json()
    return [*(facts[column] for column in COLUMNS), clock(hit.start), site + hit.url]


urlpatterns = [path("search/", search, name="search"), path("search/hits.csv", search_csv, name="search-csv")]
