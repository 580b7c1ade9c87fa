"""Limits on how often one visitor may make a costly call."""

import functools
import hashlib
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase

WINDOW_SECONDS = 60
Handler = Callable[..., HttpResponseBase]


def exceeds(what: str, who: str, per_minute: int) -> bool:
    """Count one call, and say whether it is one too many."""
    key = hashlib.sha256(f"{what} {who} {int(time.time() // WINDOW_SECONDS)}".encode()).hexdigest()
    cache.add(key, 0, 2 * WINDOW_SECONDS)
    return cache.incr(key) > per_minute


def visitor(request: HttpRequest) -> str:
    return str(request.user.pk or request.META.get("REMOTE_ADDR"))


def refusal(per_minute: int) -> str:
    return f"Too many requests: the limit is {per_minute} a minute. Try again shortly."


def too_many(per_minute: int) -> HttpResponse:
    headers = {"Retry-After": str(WINDOW_SECONDS)}
    return HttpResponse(refusal(per_minute), "text/plain", status=429, headers=headers)


def limited(per_minute: int) -> Callable[[Handler], Handler]:
    def decorate(view: Handler) -> Handler:
        @functools.wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if exceeds(f"{view.__module__}.{view.__name__}", visitor(request), per_minute):
                return too_many(per_minute)
            return view(request, *args, **kwargs)

        return counted

    return decorate
