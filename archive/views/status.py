"""One page of health for administrators, and one answer for monitors."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires
from archive.jobs import health, queue
from archive.models import Broadcast, Role
from archive.models.jobs import Job, State
from archive.models.sources import RecordingRun, WatchedFile, WatchedFolder
from retrieval.models import Feed

SHOWN = 20  # of each list; the rest move up as these are dealt with


@requires(Role.ADMINISTRATOR)
@never_cache
def status(request: SignedInRequest) -> HttpResponse:
    from retrieval.index import writing

    jobs, per_day = health.troubled_jobs().select_related("broadcast"), health.corrections_per_day()
    troubles = {
        "jobs": jobs.order_by("-pk"),
        "feeds": health.troubled_feeds(),
        "runs": RecordingRun.objects.troubled(),
        "folders": WatchedFolder.objects.filter(paused=False).exclude(error="").order_by("pk"),
        "files": WatchedFile.objects.exclude(error="").order_by("-pk"),
    }
    counts = {name: rows.count() for name, rows in troubles.items()}
    context = {
        **{name: rows[:SHOWN] for name, rows in troubles.items()},
        "counts": counts,
        "trouble_count": sum(counts.values()),
        "unshown": sum(max(count - SHOWN, 0) for count in counts.values()),
        "faults": health.faults_now().values(),
        "lanes": health.lanes(),
        "running": Job.objects.filter(state=State.RUNNING).select_related("broadcast", "worker")[:SHOWN],
        "disk": health.disk(),
        "unindexed": {"broadcasts": Broadcast.objects.unindexed().count(), "news": writing.pending_count()},
        "per_day": per_day,
        "most_per_day": max([1, *(changes for _, changes in per_day)]),
    }
    return render(request, "jobs/status.html", context)


@requires(Role.ADMINISTRATOR)
@require_POST
def retry_all(request: SignedInRequest) -> HttpResponse:
    retried = [queue.retry(job) for job in health.troubled_jobs().select_related("broadcast", "user")]
    messages.success(request, f"Jobs queued again: {len(retried)}.")
    return redirect("status")


@requires(Role.ADMINISTRATOR)
@require_POST
def retry_feed(request: SignedInRequest, pk: int) -> HttpResponse:
    Feed.objects.filter(pk=pk).update(next_poll_at=timezone.now())
    messages.success(request, "The feed is being polled.")
    return redirect("status")


@requires(Role.ADMINISTRATOR)
@require_POST
def retry_folder(request: SignedInRequest, pk: int) -> HttpResponse:
    WatchedFolder.objects.filter(pk=pk).update(next_scan_at=timezone.now())
    messages.success(request, "The folder is being scanned.")
    return redirect("status")


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    faults = health.faults_now()
    return JsonResponse(
        {"status": "failing" if faults else "ok", "faults": faults}, status=503 if faults else 200
    )


urlpatterns = [
    path("status/", status, name="status"),
    path("status/retry/", retry_all, name="retry-jobs"),
    path("status/feeds/<int:pk>/retry/", retry_feed, name="retry-feed"),
    path("status/folders/<int:pk>/retry/", retry_folder, name="retry-folder"),
    path("healthz", healthz, name="healthz"),
]
