"""Lists of broadcasts, and the counts that lead to them. Each takes a fixed number of queries."""

import calendar
import datetime as dt
from dataclasses import dataclass

from django.db.models import Count, F, Model, QuerySet

from archive.models import Broadcast

Broadcasts = QuerySet[Broadcast]


@dataclass(frozen=True)
class Month:
    first_day: dt.date
    weeks: list[list[tuple[dt.date | None, int]]]  # each day and its broadcasts; None pads the weeks
    earlier: dt.date | None  # the nearest days with a broadcast
    later: dt.date | None


def newest_first(broadcasts: Broadcasts) -> Broadcasts:
    return broadcasts.order_by(
        F("aired_on").desc(nulls_last=True), F("aired_time").desc(nulls_last=True), "-pk"
    )


def for_display(pks: list[int]) -> Broadcasts:
    """Paging over keys alone, and fetching the rows after, keeps far pages quick."""
    chosen = Broadcast.objects.filter(pk__in=pks)
    return newest_first(chosen).select_related("channel", "programme").prefetch_related("headlines")


def counted(broadcasts: Broadcasts, model: type[Model]) -> list[tuple[Model, int]]:
    """The channels or programmes of these broadcasts, by name."""
    counts = dict(broadcasts.values_list(model.__name__.lower()).annotate(Count("pk")).order_by())
    return [(each, counts[each.pk]) for each in model._default_manager.all() if each.pk in counts]


def month_days(day: dt.date) -> tuple[dt.date, dt.date]:
    return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])


def month_of(broadcasts: Broadcasts, day: dt.date) -> Month:
    first, last = month_days(day)
    days = broadcasts.values_list("aired_on", flat=True)
    inside = broadcasts.filter(aired_on__range=(first, last))
    counts = dict(inside.values_list("aired_on").annotate(Count("pk")).order_by())
    weeks: list[list[tuple[dt.date | None, int]]] = [
        [(first.replace(day=n), counts.get(first.replace(day=n), 0)) if n else (None, 0) for n in week]
        for week in calendar.Calendar().monthdayscalendar(first.year, first.month)
    ]
    earlier = days.filter(aired_on__lt=first).order_by("-aired_on").first()
    return Month(first, weeks, earlier, days.filter(aired_on__gt=last).order_by("aired_on").first())
