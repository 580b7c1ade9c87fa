"""Uploading recordings. The script sends them one at a time, and gets JSON; without it, the form works too."""

from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path

from archive.access import SignedInRequest, requires
from archive.intake.forms import UploadForm
from archive.intake.sidecars import CAPTIONS
from archive.intake.staging import MAX_BYTES
from archive.models import Broadcast, Channel, Role
from retrieval.errors import AirdateError

CAPTION_ENDINGS = (*CAPTIONS, ".xml")


@dataclass
class Outcome:
    name: str
    message: str
    url: str = ""  # empty if it failed


@requires(Role.EDITOR)
def upload(request: SignedInRequest) -> HttpResponse:
    is_sent = request.method == "POST"
    form = UploadForm(request.POST, request.FILES) if is_sent else UploadForm()
    outcomes = _import_all(request, dict(form.cleaned_data)) if form.is_valid() else []
    if is_sent and not request.accepts("text/html"):
        problems = [Outcome("", f"{field.label}: {field.errors[0]}") for field in form if field.errors]
        return JsonResponse({"outcomes": [asdict(outcome) for outcome in outcomes + problems]})
    context = {
        "form": form,
        "outcomes": outcomes,
        "channels": Channel.objects.all(),
        "max_bytes": MAX_BYTES,
        "caption_endings": " ".join(CAPTION_ENDINGS),
    }
    return render(request, "sources/upload.html", context)


def _import_all(request: SignedInRequest, details: dict[str, Any]) -> list[Outcome]:
    files = details.pop("files")
    captions = [file for file in files if file.name.lower().endswith(CAPTION_ENDINGS)]
    recordings = [file for file in files if file not in captions]
    outcomes, unused = [], list(captions)
    for recording in recordings:
        stem = PurePath(recording.name).stem
        own = next(
            (file for file in captions if len(recordings) == 1 or file.name.startswith(f"{stem}.")), None
        )
        unused = [file for file in unused if file is not own]
        outcomes.append(_import(recording, own, details | {"user": request.user}))
    return outcomes + [
        Outcome(file.name, "These captions belong to none of the recordings.") for file in unused
    ]


def _import(recording: UploadedFile, captions: UploadedFile | None, details: dict[str, Any]) -> Outcome:
    from archive.intake.uploads import import_upload

    name = recording.name or ""
    try:
        broadcast, created = import_upload(recording, captions, **details)
    except AirdateError as error:
        return Outcome(name, str(error))
    except OSError as error:
        return Outcome(name, f"The server could not store it: {error.strerror}.")
    return Outcome(name, _described(broadcast, created), broadcast.get_absolute_url())


def _described(broadcast: Broadcast, created: bool) -> str:
    if not created:
        return "Already in the archive."
    aired = f"aired {broadcast.aired_on}" if broadcast.aired_on else "air date unknown"
    return f"Added: {aired}, language {broadcast.language}."


urlpatterns = [path("upload/", upload, name="upload")]
