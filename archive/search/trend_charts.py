"""Which charts show a trend: one for the broadcasts or for each channel, and one for the press."""

from collections import defaultdict
from dataclasses import replace
from urllib.parse import quote_plus

from archive.search.charts import Chart, Line, Point
from archive.search.links import counted_url
from archive.search.trends import Series, Trend
from retrieval.query.writing import write, write_days

MOST_CHANNELS = 12
SMALL_HEIGHT = 190


def charts_of(trend: Trend, as_rate: bool) -> list[Chart]:
    by_channel = defaultdict(list)
    for series in trend.series:
        by_channel[series.channel].append(series)
    largest = sorted(by_channel, key=lambda name: -max(sum(each.bases) for each in by_channel[name]))
    unit = "mentions per recorded hour" if as_rate else f"mentions per {trend.unit}"
    charts = [
        _chart(name or "On air", unit, by_channel[name], trend, as_rate) for name in largest[:MOST_CHANNELS]
    ]
    if len(charts) > 1:
        top = max(chart.top for chart in charts)
        charts = [replace(chart, top=top, height=SMALL_HEIGHT) for chart in charts]
    if trend.press:
        unit = "percent of articles" if as_rate else f"articles per {trend.unit}"
        charts.append(replace(_chart("In the press", unit, trend.press, trend, as_rate), height=SMALL_HEIGHT))
    return charts


def _chart(title: str, unit: str, series: list[Series], trend: Trend, as_rate: bool) -> Chart:
    days = [quote_plus(" " + write_days(period.first, period.last)) for period in trend.periods]
    lines = [
        Line(
            each.text,
            trend.texts.index(each.text),
            _points(each, trend, days, as_rate),
            f"{each.total:,} in all",
        )
        for each in series
    ]
    top = max(point.value or 0 for line in lines for point in line.points)
    return Chart(title, unit, [period.label for period in trend.periods], lines, top)


def _points(series: Series, trend: Trend, days: list[str], as_rate: bool) -> list[Point]:
    """A point's link is the series' link with its days added."""
    query = series.query
    if query.within(trend.periods[0].first, trend.periods[-1].last) == replace(
        query, first_day=trend.periods[0].first, last_day=trend.periods[-1].last
    ):
        query = replace(query, first_day=None, last_day=None)  # its own dates cut no period short
    start, _, end = counted_url(write(query), series.is_press).partition("&")
    return [
        Point(value, _written(value), f"{start}{dates}&{end}")
        for value, dates in zip(series.rates if as_rate else series.counts, days, strict=True)
    ]


def _written(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.3g}"
