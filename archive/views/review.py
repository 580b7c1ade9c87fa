"""The queue of doubtful words."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires
from archive.models import Doubt, Role, Visibility
from archive.transcripts import corrections

QUEUE_LENGTH = 1000  # the rest move up as these are settled


@requires(Role.EDITOR)
def review(request: SignedInRequest) -> HttpResponse:
    doubts = _doubts(request).order_by("-urgency")[:QUEUE_LENGTH]
    page = Paginator(doubts, 50).get_page(request.GET.get("page"))
    return render(request, "editing/review.html", {"page": page})


@requires(Role.EDITOR)
@require_POST
def confirm(request: SignedInRequest, pk: int) -> HttpResponse:
    """A new revision renews its broadcast's doubts, so one that is gone was seen on an outdated page."""
    try:
        doubt = _doubts(request).get(pk=pk)
        assert doubt.broadcast.current
        corrections.confirm_words(doubt.broadcast.current, request.user, doubt.start, doubt.end)
        messages.success(request, f"“{doubt.text}” stands.")
    except (Doubt.DoesNotExist, corrections.Conflict):
        messages.warning(request, "That place has changed meanwhile. Here is the queue as it is now.")
    return redirect(reverse("review", query=request.GET))


def _doubts(request: SignedInRequest) -> QuerySet[Doubt]:
    shown = Visibility.shown_to(request.user)
    return Doubt.objects.filter(broadcast__visibility__in=shown).select_related("broadcast")


urlpatterns = [
    path("review/", review, name="review"),
    path("review/<int:pk>/confirm/", confirm, name="confirm"),
]
