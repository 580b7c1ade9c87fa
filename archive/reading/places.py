"""The revision, words and moment that an address points to."""

import math

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from archive.models import Broadcast, Revision

MAX_DIGITS = 9


def whole_number(request: HttpRequest, name: str) -> int | None:
    """A damaged link is refused, since it must not show other words than were cited."""
    text = request.GET.get(name, "")
    if text and not (text.isdecimal() and len(text) <= MAX_DIGITS):
        raise Http404
    return int(text) if text else None


def asked_revision(request: HttpRequest, broadcast: Broadcast) -> Revision | None:
    number = whole_number(request, "revision")
    return broadcast.current if number is None else get_object_or_404(broadcast.revisions, number=number)


def asked_words(request: HttpRequest, revision: Revision | None) -> range:
    """From `first` to `last`, both included. Empty if the address names none."""
    ends = [index for name in ("first", "last") if (index := whole_number(request, name)) is not None]
    if not ends:
        return range(0)
    if revision is None or max(ends) >= len(revision.transcript.words):
        raise Http404
    return range(min(ends), max(ends) + 1)


def asked_moment(request: HttpRequest) -> float | None:
    """`t` as seconds, "4:05" or "1:04:05". Anything else starts at the beginning."""
    try:
        parts = [float(part) for part in request.GET.get("t", "").split(":")[-3:]]
    except ValueError:
        return None
    seconds = sum(part * 60**place for place, part in enumerate(reversed(parts)))
    return round(seconds, 3) if math.isfinite(seconds) and seconds >= 0 else None
