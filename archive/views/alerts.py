"""A user's alerts, and their private feeds."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from archive.access import SignedInRequest, requires
from archive.models import Role, Visibility
from archive.models.alerts import Alert, new_nonce
from archive.search.alerts import Report, can_mail, latest_reports, save_alert
from archive.search.links import counted_url
from archive.search.plain import printable
from archive.views.common import site_address
from retrieval.errors import AirdateError


@requires(Role.READER)
def alerts(request: SignedInRequest) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            alert = save_alert(
                request.user, request.POST.get("q", ""), "by_email" in request.POST, site_address(request)
            )
        except AirdateError as refusal:
            error = str(refusal)
        else:
            messages.success(request, f"You will be alerted to new broadcasts that match: {alert.query}")
            return redirect("alerts")
    shown = Q(sightings__broadcast__visibility__in=Visibility.shown_to(request.user))
    counted = {
        "found": Count("sightings", filter=shown),
        "latest": Max("sightings__created_at", filter=shown),
    }
    context = {
        "alerts": request.user.alerts.defer("known").annotate(**counted).order_by("-pk"),
        "text": request.POST.get("q", request.GET.get("q", "")),
        "error": error,
        "site": site_address(request),
        "has_mail_server": bool(settings.EMAIL_HOST),
        "can_mail": can_mail(request.user),
    }
    return render(request, "search/alerts.html", context)


@requires(Role.READER)
@require_POST
def change_alert(request: SignedInRequest, pk: int) -> HttpResponse:
    alert = get_object_or_404(request.user.alerts, pk=pk)
    match request.POST.get("action"):
        case "delete":
            alert.delete()
            messages.success(request, "The alert is deleted.")
        case "renew":
            alert.nonce = new_nonce()
            alert.save(update_fields=["nonce"])
            messages.success(request, "The feed has a new address. The old one no longer works.")
        case "start-mail" | "stop-mail" as action:
            alert.by_email = action == "start-mail"
            alert.save(update_fields=["by_email"])
            alert.sightings.update(awaits_mail=False)
    return redirect("alerts")


@login_not_required
@require_safe
@never_cache
def alert_feed(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    """Feed readers cannot sign in, so the address is the password."""
    alert = get_object_or_404(Alert, pk=pk, user__is_active=True)
    if not constant_time_compare(key, alert.feed_key):
        raise Http404
    site = site_address(request)
    feed = Atom1Feed(
        title=f"Airdate alert: {printable(alert.query)}",
        link=site + counted_url(alert.query),
        description="",
        feed_url=site + alert.feed_url,
        author_name="Airdate",
    )
    for report in latest_reports(alert):
        _add_entry(feed, report, site)
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)


def _add_entry(feed: Atom1Feed, report: Report, site: str) -> None:
    broadcast, sighting = report.hits[0].broadcast, report.sighting
    feed.add_item(
        title=printable(
            ", ".join(map(str, filter(None, (broadcast.title, broadcast.channel, broadcast.aired_on))))
        ),
        link=site + report.hits[0].url,
        description=printable(render_to_string("search/alert_entry.html", {"report": report, "site": site})),
        unique_id=f"urn:airdate:alert:{sighting.alert_id}:{broadcast.checksum}",
        pubdate=sighting.created_at,
        updateddate=sighting.created_at,
    )


urlpatterns = [
    path("alerts/", alerts, name="alerts"),
    path("alerts/<int:pk>/", change_alert, name="change-alert"),
    path("alerts/<int:pk>/<str:key>.atom", alert_feed, name="alert-feed"),
]
