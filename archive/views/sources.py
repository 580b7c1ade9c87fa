"""Scheduled recordings, watched folders and podcasts: what is set up, and what went wrong."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.timezone import now
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires
from archive.intake.forms import FolderForm, RecordingForm
from archive.jobs import queue
from archive.models import Channel, Role
from archive.models.sources import RecordingRun, ScheduledRecording, WatchedFile, WatchedFolder
from retrieval.models import Enclosure, Feed

ROWS_SHOWN = 20
KINDS: dict[str, Any] = {"recording": RecordingForm, "folder": FolderForm}
HEADINGS = {"recording": "Scheduled recording", "folder": "Watched folder"}


@requires(Role.ADMINISTRATOR)
def sources(request: SignedInRequest) -> HttpResponse:
    files = {
        "taken": Count("files", filter=Q(files__broadcast__isnull=False)),
        "waiting": Count("files", filter=Q(files__steady_since__isnull=False)),
    }
    episodes = {
        state: Count("enclosures", filter=Q(enclosures__state=state)) for state in ("done", "waiting")
    }
    context = {
        "recordings": ScheduledRecording.objects.select_related("channel").order_by("programme"),
        "runs": RecordingRun.objects.select_related("recording").order_by("-starts_at")[:ROWS_SHOWN],
        "folders": WatchedFolder.objects.select_related("channel").annotate(**files).order_by("path"),
        "bad_files": WatchedFile.objects.exclude(error="").order_by("-pk")[:ROWS_SHOWN],
        "podcasts": Feed.objects.annotate(**episodes)
        .filter(enclosures__isnull=False)
        .distinct()
        .order_by("title"),
        "bad_episodes": Enclosure.objects.exclude(error="").order_by("-pk")[:ROWS_SHOWN],
    }
    return render(request, "sources/sources.html", context)


def _source(kind: str, pk: int) -> Any:
    return get_object_or_404(KINDS[kind].Meta.model, pk=pk)


@requires(Role.ADMINISTRATOR)
def edit(request: SignedInRequest, kind: str, pk: int | None = None) -> HttpResponse:
    form = KINDS[kind](request.POST or None, instance=_source(kind, pk) if pk else None)
    if form.is_valid():
        messages.success(request, f"Saved “{form.save()}”.")
        return redirect("sources")
    context = {"form": form, "heading": HEADINGS[kind], "kind": kind, "channels": Channel.objects.all()}
    return render(request, "sources/edit.html", context)


@requires(Role.ADMINISTRATOR)
@require_POST
def pause(request: SignedInRequest, kind: str, pk: int) -> HttpResponse:
    source = _source(kind, pk)
    if isinstance(source, ScheduledRecording) and source.paused:
        source.plan()
    source.paused = "resume" not in request.POST
    source.save()
    return redirect("sources")


@requires(Role.ADMINISTRATOR)
@require_POST
def remove(request: SignedInRequest, kind: str, pk: int) -> HttpResponse:
    source = _source(kind, pk)
    if isinstance(source, ScheduledRecording) and source.runs.filter(state=RecordingRun.State.RECORDING):
        messages.error(request, f"“{source}” is recording. Pause it first, which keeps what it has so far.")
    else:
        source.delete()
        messages.success(request, f"Removed “{source}”. Its broadcasts stay.")
    return redirect("sources")


@requires(Role.ADMINISTRATOR)
@require_POST
def retry_file(request: SignedInRequest, pk: int) -> HttpResponse:
    WatchedFile.objects.filter(pk=pk).exclude(error="").update(steady_since=now(), attempts=0, error="")
    return redirect("sources")


@requires(Role.ADMINISTRATOR)
@require_POST
def retry_episode(request: SignedInRequest, pk: int) -> HttpResponse:
    if Enclosure.objects.filter(pk=pk).exclude(error="").update(state=Enclosure.State.WAITING, error=""):
        queue.enqueue("fetch_enclosure", enclosure=pk)
    return redirect("sources")


urlpatterns = [
    path("sources/", sources, name="sources"),
    path("sources/files/<int:pk>/retry/", retry_file, name="retry-file"),
    path("sources/episodes/<int:pk>/retry/", retry_episode, name="retry-episode"),
    *(
        path(f"sources/{kind}s/{route}", view, {"kind": kind}, name=f"{action}-{kind}")
        for kind in KINDS
        for action, route, view in [
            ("add", "new/", edit),
            ("edit", "<int:pk>/", edit),
            ("pause", "<int:pk>/pause/", pause),
            ("remove", "<int:pk>/remove/", remove),
        ]
    ),
]
