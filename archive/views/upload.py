"""Uploading recordings. The script sends them one at a time and gets JSON. The form works without it."""

from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path

from archive.access import SignedInRequest, requires
from archive.intake.cataloguing import summary
from archive.intake.forms import UploadForm
from archive.intake.sidecars import CAPTIONS, ENDINGS
from archive.intake.staging import MAX_BYTES
from archive.models import Broadcast, Channel, Role, User
from retrieval.errors import AirdateError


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
        "max_gibibytes": MAX_BYTES // 2**30,
        "sidecar_endings": " ".join(ENDINGS),
    }
    return render(request, "sources/upload.html", context)


def _import_all(request: SignedInRequest, details: dict[str, Any]) -> list[Outcome]:
    files = details.pop("files")
    sidecars = [file for file in files if file.name.lower().endswith(ENDINGS)]
    recordings = [file for file in files if file not in sidecars]
    owners = {sidecar: _owners(sidecar, recordings) for sidecar in sidecars}
    outcomes = [
        _import(recording, [file for file in sidecars if recording in owners[file]], details, request.user)
        for recording in recordings
    ]
    strays = [file for file in sidecars if not owners[file]]
    return outcomes + [Outcome(file.name, "This is named like none of the recordings.") for file in strays]


def _owners(sidecar: UploadedFile, recordings: list[UploadedFile]) -> list[UploadedFile]:
    """news.2.srt belongs to news.2.mp4, not to news.mp4. A single recording takes whatever came with it."""
    stems = {recording: PurePath(str(recording.name)).stem for recording in recordings}
    fitting = [stem for stem in stems.values() if len(stems) == 1 or str(sidecar.name).startswith(f"{stem}.")]
    return [recording for recording, stem in stems.items() if stem == max(fitting, key=len, default=None)]


def _import(
    recording: UploadedFile, sidecars: list[UploadedFile], details: dict[str, Any], user: User
) -> Outcome:
    """One caption file is meant as the transcript. Among several, the language chooses."""
    from archive.intake.uploads import import_upload

    name = recording.name or ""
    captions = [file for file in sidecars if str(file.name).lower().endswith(CAPTIONS)]
    chosen = captions[0] if len(captions) == 1 else None
    try:
        broadcast, created = import_upload(recording, chosen, sidecars, user=user, **details)
    except AirdateError as error:
        return Outcome(name, str(error))
    except OSError as error:
        return Outcome(name, f"The server could not store it: {error.strerror}.")
    return Outcome(name, _described(broadcast, created), broadcast.get_absolute_url())


def _described(broadcast: Broadcast, created: bool) -> str:
    if not created:
        return "Already in the archive."
    return f"Added: {summary(broadcast)}."


urlpatterns = [path("upload/", upload, name="upload")]
