"""A transcript's history: who changed what, comparing two revisions, restoring one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires, visible_broadcast
from archive.models import Revision, Role
from archive.reading.places import whole_number
from archive.transcripts import revisions
from archive.transcripts.comparison import differences
from retrieval.models import Article

PER_PAGE = 100


@requires(Role.EDITOR)
def history(request: SignedInRequest, pk: int) -> HttpResponse:
    broadcast = visible_broadcast(request, pk)
    newest_first = broadcast.revisions.select_related("author").defer("data").order_by("-number")
    page = Paginator(newest_first, PER_PAGE).get_page(request.GET.get("page"))
    made = broadcast.corrections.in_bulk([r.correction_ids[-1] for r in page if r.kind == Revision.Kind.EDIT])
    rows = [(r, made[r.correction_ids[-1]] if r.kind == Revision.Kind.EDIT else None) for r in page]
    return render(request, "editing/history.html", {"broadcast": broadcast, "page": page, "rows": rows})


@requires(Role.EDITOR)
def revision(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    broadcast = visible_broadcast(request, pk)
    shown = get_object_or_404(broadcast.revisions, number=number)
    details = dict(shown.base.details)
    articles = Article.objects.filter(pk__in=details.pop("articles", [])).defer("text").order_by("published")
    details.pop("track", None)  # the settings show it
    facts = {name.replace("_", " "): value for name, value in details.items() if value is not None}
    context = {"broadcast": broadcast, "revision": shown, "details": facts, "articles": articles}
    return render(request, "editing/revision.html", context)


@requires(Role.EDITOR)
def compare(request: SignedInRequest, pk: int) -> HttpResponse:
    broadcast = visible_broadcast(request, pk)
    old, new = (
        get_object_or_404(broadcast.revisions, number=whole_number(request, side)) for side in ("old", "new")
    )
    found = differences(old.transcript.words, new.transcript.words)
    page = Paginator(found, 5 * PER_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "editing/compare.html", {"broadcast": broadcast, "old": old, "new": new, "page": page}
    )


@requires(Role.EDITOR)
@require_POST
def restore(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    old = get_object_or_404(visible_broadcast(request, pk).revisions, number=number)
    new = revisions.restore(old, request.user, keep_corrections="keep_corrections" in request.POST)
    messages.success(request, f"Revision {old.number} is restored, as revision {new.number}.")
    return redirect("revisions", pk)


urlpatterns = [
    path("broadcasts/<int:pk>/revisions/", history, name="revisions"),
    path("broadcasts/<int:pk>/revisions/compare/", compare, name="compare"),
    path("broadcasts/<int:pk>/revisions/<int:number>/", revision, name="revision"),
    path("broadcasts/<int:pk>/revisions/<int:number>/restore/", restore, name="restore"),
]
