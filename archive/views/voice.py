"""Turns a short recording into the text of a search."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from archive.rates import limited
from archive.search.voice import MAX_BYTES, MAX_SECONDS, Busy, dictated
from archive.views.common import plain_text
from retrieval.errors import AirdateError
from retrieval.languages import get_language

DICTATIONS_PER_MINUTE = 6


@require_POST
@limited(DICTATIONS_PER_MINUTE)
def voice(request: HttpRequest) -> HttpResponse:
    if len(recording := request.read(MAX_BYTES + 1)) > MAX_BYTES:
        return plain_text(
            f"The recording is too large. A spoken search can be {MAX_SECONDS} seconds long.", 413
        )
    try:
        return plain_text(dictated(recording, get_language(request.GET.get("language", "")).code))
    except AirdateError as error:
        return plain_text(str(error), 429 if isinstance(error, Busy) else 400)


urlpatterns = [path("search/voice", voice, name="voice")]
