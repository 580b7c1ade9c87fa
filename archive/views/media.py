"""Audio, video, stills and clips, behind the same checks as the pages."""

import tempfile
from pathlib import Path

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from archive.access import visible_broadcast
from archive.exports.cues import cues
from archive.exports.formats import CONTENT_TYPES, excerpt, render
from archive.media.serving import send_file
from archive.media.stills import poster_path, still_at
from archive.models import Broadcast
from archive.rates import limited
from archive.views.common import plain_text
from recognizer.transcript import Transcript

MAX_CLIP_SECONDS = 600
CLIPS_PER_MINUTE = 20
BLANK_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="180"/>'


@require_safe
def media(request: HttpRequest, pk: int) -> HttpResponseBase:
    broadcast = visible_broadcast(request, pk)
    return send_file(request, _playable(broadcast), _content_type(broadcast))


@require_safe
def poster(request: HttpRequest, pk: int) -> HttpResponseBase:
    return _picture(request, poster_path(visible_broadcast(request, pk)))


@require_safe
def thumbnail(request: HttpRequest, pk: int, seconds: int) -> HttpResponseBase:
    return _picture(request, still_at(visible_broadcast(request, pk), seconds))


class ClipForm(forms.Form):
    start = forms.FloatField(min_value=0)
    end = forms.FloatField(min_value=0)
    revision = forms.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    format = forms.ChoiceField(choices=[(name, name) for name in ("mp4", "srt", "vtt")], required=False)


@require_safe
@limited(CLIPS_PER_MINUTE)
def clip(request: HttpRequest, pk: int) -> HttpResponseBase:
    broadcast, form = visible_broadcast(request, pk), ClipForm(request.GET)
    if not form.is_valid():
        return _refusal("A clip needs a start and an end in seconds, and comes as mp4, srt or vtt.")
    start, end = form.cleaned_data["start"], min(form.cleaned_data["end"], broadcast.duration)
    if end - start < 0.1:
        return _refusal("A clip must start before its end, and before the end of the broadcast.")
    if end - start > MAX_CLIP_SECONDS:
        return _refusal(f"A clip can be at most {MAX_CLIP_SECONDS // 60} minutes long.")
    words = excerpt(_transcript(broadcast, form.cleaned_data["revision"]), start, end)
    name = f"{slugify(broadcast.title, allow_unicode=True)[:60] or 'clip'}-{start:.0f}-{end:.0f}"
    if (kind := form.cleaned_data["format"]) in CONTENT_TYPES:
        response: HttpResponseBase = HttpResponse(render(words, kind), CONTENT_TYPES[kind])
    else:
        response, kind = _cut(broadcast, start, end, words), "mp4" if broadcast.has_video else "m4a"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{kind}") or ""
    response["Cache-Control"] = "private, no-store"
    return response


def _cut(broadcast: Broadcast, start: float, end: float, words: Transcript) -> FileResponse:
    from archive.media.clips import write_clip

    with tempfile.TemporaryDirectory() as folder:  # the open file outlives its name
        file = Path(folder, "clip")
        write_clip(_playable(broadcast), start, end, list(cues(words.words)), file)
        return FileResponse(file.open("rb"), content_type=_content_type(broadcast))


def _transcript(broadcast: Broadcast, number: int | None) -> Transcript:
    revision = get_object_or_404(broadcast.revisions, number=number) if number else broadcast.current
    return revision.transcript if revision else Transcript(broadcast.language, broadcast.duration, [], [])


def _playable(broadcast: Broadcast) -> Path:
    if not (file := broadcast.folder / broadcast.playback).is_file():
        raise Http404("The recording is not ready to play yet, or is no longer kept.")
    return file


def _content_type(broadcast: Broadcast) -> str:
    return "video/mp4" if broadcast.has_video else "audio/mp4"


def _picture(request: HttpRequest, file: Path) -> HttpResponseBase:
    """Until the picture is made, a blank one keeps pages from showing a broken image."""
    if file.exists():
        return send_file(request, file, "image/jpeg")
    return HttpResponse(BLANK_PICTURE, "image/svg+xml", headers={"Cache-Control": "no-store"})


def _refusal(message: str) -> HttpResponse:
    return plain_text(message, 400)


urlpatterns = [
    path("broadcasts/<int:pk>/media", media, name="media"),
    path("broadcasts/<int:pk>/poster", poster, name="poster"),
    path("broadcasts/<int:pk>/thumbnails/<int:seconds>", thumbnail, name="thumbnail"),
    path("broadcasts/<int:pk>/clip", clip, name="clip"),
]
