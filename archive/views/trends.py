"""The trends page, and its figures and charts as files."""

import itertools
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from archive.search.charts import as_file
from archive.search.periods import UNITS
from archive.search.rising import rising_names
from archive.search.trend_charts import MOST_CHANNELS, charts_of
from archive.search.trends import COLUMNS, MAX_QUERIES, Trend, trend
from archive.views.common import cleaned, plain_text
from retrieval.errors import AirdateError
from retrieval.spreadsheets import csv_lines


class TrendForm(forms.Form):
    first = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
    unit = forms.ChoiceField(
        label="Step", required=False, choices=[("", "Automatic"), *((unit, unit.title()) for unit in UNITS)]
    )
    measure = forms.ChoiceField(
        label="Show", required=False, choices=[("count", "Mentions"), ("rate", "Per recorded hour")]
    )
    by_channel = forms.BooleanField(label="By channel", required=False)


def _asked(request: HttpRequest, form: TrendForm) -> tuple[Trend, bool]:
    """The trend, and whether to show it as a rate."""
    options = cleaned(form)
    as_rate = options.pop("measure") == "rate"
    return trend(request.GET.getlist("q"), request.user, **options), as_rate


@require_safe
def trends(request: HttpRequest) -> HttpResponse:
    texts, form = [text for text in request.GET.getlist("q") if text.strip()], TrendForm(request.GET)
    context: dict[str, Any] = {
        "form": form,
        "texts": texts,
        "fields": [*texts, *[""] * MAX_QUERIES][:MAX_QUERIES],
    }
    if not texts:
        context["rising"] = rising_names(request.user, limit=3)
        return render(request, "search/trends.html", context)
    try:
        found, as_rate = _asked(request, form)
    except AirdateError as error:
        context["error"] = str(error)
    else:
        context |= {"trend": found, "charts": charts_of(found, as_rate), "most_channels": MOST_CHANNELS}
        context["channel_count"] = len({series.channel for series in found.series})
    return render(request, "search/trends.html", context)


@require_safe
def trend_file(request: HttpRequest, kind: str) -> HttpResponse:
    try:
        found, as_rate = _asked(request, TrendForm(request.GET))
    except AirdateError as error:
        return plain_text(error, 400)
    headers = {"Content-Disposition": f'attachment; filename="trend.{kind}"'}
    if kind == "svg":
        return HttpResponse(as_file(charts_of(found, as_rate)), "image/svg+xml", headers=headers)
    lines = csv_lines(itertools.chain([COLUMNS], found.rows()))
    return HttpResponse(lines, "text/csv; charset=utf-8", headers=headers)


urlpatterns = [
    path("trends/", trends, name="trends"),
    path("trends/trend.csv", trend_file, {"kind": "csv"}, name="trend-csv"),
    path("trends/trend.svg", trend_file, {"kind": "svg"}, name="trend-svg"),
]
