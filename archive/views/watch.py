"""A broadcast beside its transcript, and what can be taken from it: citations and files."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.gzip import gzip_page

from archive.access import visible_broadcast
from archive.exports import formats
from archive.models import Broadcast, Revision
from archive.reading.layout import lay_out
from archive.reading.places import asked_moment, asked_revision, asked_words
from archive.reading.quotations import Quotation
from archive.views.common import site_address
from archive.views.media import MAX_CLIP_SECONDS


@gzip_page
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    broadcast = visible_broadcast(request, pk)
    revision = asked_revision(request, broadcast)
    cited, moment = asked_words(request, revision), asked_moment(request)
    context = {
        "broadcast": broadcast,
        "revision": revision,
        "stories": lay_out(revision.transcript, cited) if revision else [],
        "moment": moment,
        "formats": formats.FORMATS,
    }
    if revision and cited and moment is None:
        quotation = Quotation(broadcast, revision, cited, site="")
        context |= {"moment": quotation.start, "stop_at": quotation.clip[1]}
    return render(request, "watch/page.html", context)


def cite(request: HttpRequest, pk: int) -> HttpResponse:
    quotation = _quotation(request, pk)
    start, end = quotation.clip
    context = {
        "quotation": quotation,
        "broadcast": quotation.broadcast,
        "longest_clip": MAX_CLIP_SECONDS,
        "clip_is_too_long": end - start > MAX_CLIP_SECONDS,
    }
    return render(request, "watch/cite.html", context)


@gzip_page
def export(request: HttpRequest, pk: int, file_format: str) -> HttpResponse:
    """The whole transcript, or the quoted words timed to their clip."""
    if file_format not in formats.FORMATS:
        raise Http404
    quotation = _quotation(request, pk)
    transcript = quotation.revision.transcript
    if quotation.indexes:
        transcript = formats.excerpt(transcript, *quotation.clip)
    name = f"{_file_stem(quotation.broadcast, quotation.revision)}.{file_format}"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(
        formats.render(transcript, file_format), formats.CONTENT_TYPES[file_format], headers=headers
    )


def _quotation(request: HttpRequest, pk: int) -> Quotation:
    broadcast = visible_broadcast(request, pk)
    revision = asked_revision(request, broadcast)
    if revision is None:
        raise Http404
    return Quotation(broadcast, revision, asked_words(request, revision), site_address(request))


def _file_stem(broadcast: Broadcast, revision: Revision) -> str:
    words = f"{broadcast.aired_on or ''} {broadcast.title[:60]} r{revision.number}"
    return slugify(words, allow_unicode=True)


urlpatterns = [
    path("broadcasts/<int:pk>/", watch, name="watch"),
    path("broadcasts/<int:pk>/cite/", cite, name="cite"),
    path("broadcasts/<int:pk>/transcript.<slug:file_format>", export, name="export"),
]
