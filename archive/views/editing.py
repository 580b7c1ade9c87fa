"""Correcting a transcript while listening."""

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.gzip import gzip_page

from archive.access import SignedInRequest, requires, visible_broadcast
from archive.models import Broadcast, Correction, Revision, Role, User
from archive.reading.layout import lay_out
from archive.reading.places import asked_moment, asked_revision, whole_number
from archive.transcripts import corrections
from archive.transcripts.echoes import corrected_name
from archive.transcripts.forms import WordsForm, story_forms
from archive.transcripts.glossary import add_entry
from archive.views.common import cleaned
from retrieval.errors import AirdateError


@requires(Role.EDITOR)
@gzip_page
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    """A form is sent to the address of the revision that it was drawn from."""
    broadcast = visible_broadcast(request, pk)
    seen = asked_revision(request, broadcast)
    if seen is None:
        raise Http404
    if request.method != "POST":
        return _page(request, broadcast)
    try:
        made = _decide(request, seen)
    except AirdateError as error:
        messages.error(request, str(error))
        broadcast.refresh_from_db()
        return _page(request, broadcast, status=409 if isinstance(error, corrections.Conflict) else 400)
    return redirect(reverse("edit", args=[pk], query={"made": made.pk} if made else {}))


def _decide(request: SignedInRequest, seen: Revision) -> Correction | None:
    data, author = request.POST, request.user
    if "term" in data:
        _add_to_glossary(request, seen.broadcast)
        return None
    if "first" in data:
        return corrections.edit_words(seen, author, **cleaned(WordsForm(data)))
    for name, decide in (("accept", corrections.accept_change), ("reject", corrections.reject_change)):
        if data.get(name, "").isdecimal():
            return decide(seen, author, int(data[name][:9]))
    return _edit_stories(seen, author, data)


def _edit_stories(seen: Revision, author: User, data: QueryDict) -> Correction:
    stories = story_forms(seen, data)
    if not stories.is_valid() and stories.non_form_errors():
        raise AirdateError("The form is incomplete. Reload the page.")
    kept = [cleaned(form) for form in stories if not data.get(form.add_prefix("DELETE"))]
    headings = [(story["start"].total_seconds(), story["title"]) for story in kept if story]
    return corrections.edit_stories(seen, author, headings)


def _add_to_glossary(request: SignedInRequest, broadcast: Broadcast) -> None:
    term = request.POST["term"]
    add_entry(term, request.POST.get("sounds_like", ""), broadcast.language, channel=None)
    messages.success(request, f"“{term}” is in the glossary.")


def _page(request: SignedInRequest, broadcast: Broadcast, status: int = 200) -> HttpResponse:
    revision = broadcast.current
    assert revision
    transcript = revision.transcript
    context: dict[str, object] = {
        "broadcast": broadcast,
        "revision": revision,
        "moment": asked_moment(request),
        "stories": lay_out(transcript),
        "story_forms": story_forms(revision),
        "unchecked": [
            (index, change) for index, change in enumerate(transcript.changes) if not change.accepted
        ],
    }
    if made := whole_number(request, "made"):
        context["made"] = correction = get_object_or_404(broadcast.corrections, pk=made)
        if correction.kind == Correction.Kind.EDIT:
            context["corrected"] = corrected_name(correction, transcript, request.user)
    return render(request, "editing/edit.html", context, status=status)


urlpatterns = [path("broadcasts/<int:pk>/edit/", edit, name="edit")]
