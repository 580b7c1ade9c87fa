"""The home page, and browsing by day, channel and programme."""

import datetime as dt

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from archive.models import Broadcast, Channel, Programme
from archive.reading import listing
from archive.reading.places import whole_number

LATEST = 9
PER_PAGE = 30
UNKNOWN = "unknown"


def home(request: HttpRequest) -> HttpResponse:
    from archive.search.rising import rising_names

    visible = Broadcast.objects.visible_to(request.user)
    latest = list(listing.newest_first(visible).values_list("pk", flat=True)[:LATEST])
    context = {
        "broadcasts": listing.for_display(latest),
        "totals": visible.aggregate(count=Count("pk"), seconds=Sum("duration")),
        "channels": listing.counted(visible, Channel),
        "rising": rising_names(request.user) if latest else [],
    }
    return render(request, "browse/home.html", context)


def browse(request: HttpRequest) -> HttpResponse:
    visible = Broadcast.objects.visible_to(request.user)
    channel, programme = _asked_source(request, visible)
    of_channel = visible.filter(channel=channel) if channel else visible
    of_source = of_channel.filter(programme=programme) if programme else of_channel
    when, day, month = _asked_time(request)
    keys = listing.newest_first(of_source.filter(**when)).values_list("pk", flat=True)
    page = Paginator(keys, PER_PAGE).get_page(request.GET.get("page"))
    broadcasts = list(listing.for_display(list(page)))
    shown_day = day or month or next((each.aired_on for each in broadcasts), None)
    context = {
        "page": page,
        "broadcasts": broadcasts,
        "channel": channel,
        "programme": programme,
        "day": day,
        "month": month,
        "is_narrowed": bool(when or channel or programme),
        "calendar": listing.month_of(of_source, shown_day) if shown_day else None,
        "undated": of_source.filter(aired_on=None).count(),
        "channels": listing.counted(visible.filter(**when), Channel),
        "programmes": listing.counted(of_channel.filter(**when), Programme),
    }
    return render(request, "browse/browse.html", context)


def _asked_source(
    request: HttpRequest, visible: listing.Broadcasts
) -> tuple[Channel | None, Programme | None]:
    """One with nothing to show is not found, so that its name does not give away a withdrawn broadcast."""
    keys = {name: pk for name in ("channel", "programme") if (pk := whole_number(request, name)) is not None}
    if not all(visible.filter(**{name: pk}).exists() for name, pk in keys.items()):
        raise Http404
    channel = get_object_or_404(Channel, pk=keys["channel"]) if "channel" in keys else None
    return channel, get_object_or_404(Programme, pk=keys["programme"]) if "programme" in keys else None


def _asked_time(request: HttpRequest) -> tuple[dict[str, object], dt.date | None, dt.date | None]:
    """The filter, and the day or month that it stands for."""
    try:
        if request.GET.get("day") == UNKNOWN:
            return {"aired_on": None}, None, None
        if text := request.GET.get("day"):
            return {"aired_on": (day := dt.date.fromisoformat(text))}, day, None
        if text := request.GET.get("month"):
            month = dt.date.fromisoformat(f"{text}-01")
            return {"aired_on__range": listing.month_days(month)}, None, month
    except ValueError:
        raise Http404 from None
    return {}, None, None


urlpatterns = [path("", home, name="home"), path("browse/", browse, name="browse")]
