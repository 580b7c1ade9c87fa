"""Noticing new broadcasts for saved searches, and mailing them."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.text import Truncator

from archive.models import User, Visibility
from archive.models.alerts import Alert, Sighting
from archive.search.finding import Hit, find
from archive.search.matches import Matches, View
from archive.search.plain import printable
from retrieval.errors import AirdateError
from retrieval.query import QueryError, parse

MAX_ALERTS = 100  # for each user
MOST_REPORTS = 50  # in a feed or a mail
HITS_SHOWN = 3


@dataclass(frozen=True)
class Report:
    sighting: Sighting
    count: int
    hits: list[Hit]


def save_alert(user: User, text: str, by_email: bool, site: str) -> Alert:
    """What the archive holds already is no news, even when it is transcribed again."""
    text, view = printable(text).strip(), View(user)
    if not user.alerts.filter(query=text).exists() and user.alerts.count() >= MAX_ALERTS:
        raise AirdateError(f"You have {MAX_ALERTS} alerts, which is the limit. Delete one first.")
    waiting = view.catalogue.ids[view.visible & ~view.snapshot.is_indexed].tolist()
    new = {"by_email": by_email, "site": site, "known": [*_matching(text, view), *waiting]}
    return user.alerts.filter(query=text).first() or user.alerts.create(query=text, **new)


def _matching(text: str, view: View) -> set[int]:
    query = parse(text)
    return set(view.catalogue.ids[Matches(view, query.node, view.scope(query)).counts > 0].tolist())


def send_alerts() -> None:
    """A mail that fails is tried again by the next call, and holds up no other."""
    failures = []
    for alert in Alert.objects.filter(user__is_active=True).select_related("user").order_by("pk"):
        try:
            _notice(alert)
            if alert.by_email and can_mail(alert.user):
                _mail(alert)
        except (OSError, QueryError) as error:
            failures.append(f"The alert of {alert.user} could not be sent: {error}")
    if failures:
        raise AirdateError(failures[0])


def can_mail(user: User) -> bool:
    return bool(settings.EMAIL_HOST and user.email)


def _notice(alert: Alert) -> None:
    seen = {*alert.known, *alert.sightings.values_list("broadcast", flat=True)}
    new, mail = _matching(alert.query, View(alert.user)) - seen, alert.by_email and can_mail(alert.user)
    sightings = (Sighting(alert=alert, broadcast_id=pk, awaits_mail=mail) for pk in sorted(new))
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)


def latest_reports(alert: Alert, **conditions: object) -> list[Report]:
    """Searched afresh with the owner's rights, so what has been withdrawn or corrected since is gone."""
    shown = alert.sightings.filter(broadcast__visibility__in=Visibility.shown_to(alert.user), **conditions)
    return _reports(alert, shown.order_by("-pk")[:MOST_REPORTS])


def _reports(alert: Alert, sightings: Iterable[Sighting]) -> list[Report]:
    by_broadcast = {sighting.broadcast_id: sighting for sighting in sightings}
    results = find(alert.query, alert.user, sort="newest", heard=False, broadcasts=list(by_broadcast))
    return [
        Report(by_broadcast[group.broadcast.pk], group.count, list(itertools.islice(group.hits, HITS_SHOWN)))
        for group in results.groups()
    ]


def _mail(alert: Alert) -> None:
    waiting = alert.sightings.filter(awaits_mail=True)
    if not waiting.exists():
        return
    if reports := latest_reports(alert, awaits_mail=True):
        context = {"alert": alert, "reports": reports, "site": settings.SITE_URL or alert.site}
        body = render_to_string(
            "search/alert_mail.txt", context | {"may_have_more": len(reports) == MOST_REPORTS}
        )
        subject = f"Airdate alert: {Truncator(printable(alert.query)).chars(80)}"
        EmailMessage(
            subject, body, to=[alert.user.email], headers={"Auto-Submitted": "auto-generated"}
        ).send()
    waiting.update(awaits_mail=False)
