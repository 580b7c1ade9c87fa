"""Starting, following, cancelling and retrying jobs."""

from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.timezone import now
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from archive.access import SignedInRequest, requires, visible_broadcast
from archive.jobs import queue
from archive.jobs.forms import RetranscribeForm
from archive.jobs.retranscribe import retranscribe
from archive.models import Role
from archive.models.jobs import Job, State
from archive.views.common import cleaned
from retrieval.errors import AirdateError

DOUBLE_CLICK = timedelta(seconds=1)


@requires(Role.EDITOR)
@require_POST
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    broadcast, form = visible_broadcast(request, pk), RetranscribeForm(request.POST, prefix="again")
    # A short second pass can be over between the two halves of a double click.
    if broadcast.jobs.filter(
        user=request.user, state=State.DONE, created_at__gt=now() - DOUBLE_CLICK
    ).exists():
        return redirect(broadcast)
    try:
        choices = cleaned(form)
        retranscribe(broadcast, request.user, everything=choices.pop("scope") == "everything", **choices)
    except AirdateError as error:
        messages.error(request, str(error))
    return redirect(broadcast)


@never_cache
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "jobs/_running.html", {"broadcast": visible_broadcast(request, pk)})


@requires(Role.EDITOR)
@require_POST
def cancel(request: SignedInRequest, pk: int) -> HttpResponse:
    if job := permitted_job(request, pk):
        queue.cancel(job)
    return back(request, job)


@requires(Role.EDITOR)
@require_POST
def retry(request: SignedInRequest, pk: int) -> HttpResponse:
    if (job := permitted_job(request, pk)) and job.state in (State.FAILED, State.WAITING):
        queue.retry(job)
    return back(request, job)


def permitted_job(request: SignedInRequest, pk: int) -> Job | None:
    """Editors steer the jobs of broadcasts that they can see, and administrators all. One may be gone."""
    job = Job.objects.filter(pk=pk).first()
    if job and not request.user.is_administrator:
        if not job.broadcast_id:
            raise PermissionDenied
        visible_broadcast(request, job.broadcast_id)
    return job


def back(request: HttpRequest, job: Job | None) -> HttpResponse:
    if url_has_allowed_host_and_scheme(target := request.POST.get("next", ""), None) and target[:1] == "/":
        return redirect(target)
    return redirect(job.broadcast if job and job.broadcast else "/")


urlpatterns = [
    path("broadcasts/<int:pk>/retranscribe/", start, name="retranscribe"),
    path("broadcasts/<int:pk>/progress/", progress, name="progress"),
    path("jobs/<int:pk>/cancel/", cancel, name="cancel-job"),
    path("jobs/<int:pk>/retry/", retry, name="retry-job"),
]
