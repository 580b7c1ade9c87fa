"""Broadcasts, their transcripts, and the jobs that make them."""

from typing import Annotated, Any, Literal

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, File, Form, Query, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError

from archive.access import visible_broadcast
from archive.api import schemas
from archive.api.authentication import editor_of, limit_rate
from archive.api.searching import Paging
from archive.exports import formats
from archive.jobs.retranscribe import MAX_TRACK, retranscribe
from archive.models import Broadcast, Channel, Programme
from archive.models.jobs import Job
from archive.search.options import DEFAULT_LIMIT
from retrieval.languages import get_language

CHANGES_A_MINUTE = 600

Name = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]

router = Router()


class Details(Schema):
    date: Name | None = Field(
        None, description="Air date or time. Else from the file's name or tags, or unknown."
    )
    timezone: Name | None = None
    language: Name | None = None
    title: Name | None = None
    channel: Name | None = None
    programme: Name | None = None


class Run(Schema):
    everything: bool = Field(False, description="Both passes, not the second alone.")
    language: Name | None = None
    track: int | None = Field(None, ge=1, le=MAX_TRACK, description="Audio track, counted from 1.")


def _listed(request: HttpRequest) -> QuerySet[Broadcast]:
    broadcasts = Broadcast.objects.visible_to(request.user).select_related("channel", "programme")
    return broadcasts.annotate(revision=F("current__number"))


@router.get("/broadcasts", response={200: schemas.Broadcasts, **schemas.REFUSALS}, summary="List broadcasts")
def list_broadcasts(
    request: HttpRequest,
    page: Query[Paging],
    channel: Query[Name | None] = None,
    programme: Query[Name | None] = None,
    language: Query[Name | None] = None,
    first: schemas.Day | None = None,
    last: schemas.Day | None = None,
) -> dict[str, Any]:
    """The latest to be added come first. `first` and `last` are air dates, both included."""
    wanted = {
        "channel__in": channel and Channel.objects.named(channel),
        "programme__in": programme and Programme.objects.named(programme),
        "language": language and get_language(language).code,
        "aired_on__gte": first,
        "aired_on__lte": last,
    }
    found = _listed(request).filter(
        **{lookup: value for lookup, value in wanted.items() if value not in (None, "")}
    )
    return {
        "count": found.count(),
        "broadcasts": list(found.order_by("-pk")[page.offset : page.offset + page.limit]),
    }


@router.post(
    "/broadcasts",
    response={frozenset({200, 201}): schemas.BroadcastSummary, **schemas.REFUSALS},
    summary="Upload a recording",
)
def upload(
    request: HttpRequest,
    file: File[UploadedFile],
    details: Form[Details],
    captions: File[UploadedFile | None] = None,
) -> Status:
    """For editors. Answers 201, or 200 if the archive has this content already."""
    from archive.intake.uploads import import_upload

    editor, given = editor_of(request), details.model_dump(exclude_none=True)
    limit_rate(request, "upload", CHANGES_A_MINUTE)
    if request.GET.keys() & Details.model_fields.keys():
        raise HttpError(400, "Give the details as form fields beside the file, not in the address.")
    broadcast, is_new = import_upload(file, captions, user=editor, aired=given.pop("date", None), **given)
    return Status(201 if is_new else 200, get_object_or_404(_listed(request), pk=broadcast.pk))


@router.get(
    "/broadcasts/{id}",
    response={200: schemas.BroadcastSummary, **schemas.REFUSALS},
    summary="Get a broadcast",
)
def get_broadcast(request: HttpRequest, id: int) -> Broadcast:
    return get_object_or_404(_listed(request), pk=id)


@router.get(
    "/broadcasts/{id}/transcript",
    response={200: schemas.Transcript, **schemas.REFUSALS},
    summary="Get a transcript",
    openapi_extra={
        "responses": {200: {"content": {kind.split(";")[0]: {} for kind in formats.CONTENT_TYPES.values()}}}
    },
)
def get_transcript(
    request: HttpRequest,
    id: int,
    revision: int | None = None,
    format: Literal["json", "txt", "srt", "vtt"] = "json",
) -> HttpResponse:
    """The current revision, unless another is named."""
    broadcast = visible_broadcast(request, id)
    wanted = (
        broadcast.current if revision is None else get_object_or_404(broadcast.revisions, number=revision)
    )
    if wanted is None:
        raise HttpError(404, "This broadcast has no transcript yet.")
    return HttpResponse(formats.render(wanted.transcript, format), formats.CONTENT_TYPES[format])


@router.post(
    "/broadcasts/{id}/retranscribe",
    response={202: schemas.Job, **schemas.REFUSALS},
    summary="Transcribe again",
)
def transcribe_again(request: HttpRequest, id: int, run: Query[Run]) -> Status:
    """For editors. Uses today's news and glossary. Asking twice gives the same job."""
    editor = editor_of(request)
    limit_rate(request, "retranscribe", CHANGES_A_MINUTE)
    if request.POST or (request.content_type == "application/json" and request.body.strip(b"{} \r\n")):
        raise HttpError(400, "Give the options in the address, as in ?everything=true, not in the body.")
    return Status(202, retranscribe(visible_broadcast(request, id), editor, **run.model_dump()).as_json())


@router.get(
    "/broadcasts/{id}/jobs",
    response={200: list[schemas.Job], **schemas.REFUSALS},
    summary="List a broadcast's jobs",
)
def list_jobs(request: HttpRequest, id: int) -> list[dict[str, Any]]:
    """For editors. The latest come first."""
    editor_of(request)
    return [job.as_json() for job in visible_broadcast(request, id).jobs.order_by("-pk")[:DEFAULT_LIMIT]]


@router.get("/jobs/{id}", response={200: schemas.Job, **schemas.REFUSALS}, summary="Follow a job")
def get_job(request: HttpRequest, id: int) -> dict[str, Any]:
    """For editors."""
    visible = Broadcast.objects.visible_to(editor_of(request))
    return get_object_or_404(Job, pk=id, broadcast__in=visible).as_json()
