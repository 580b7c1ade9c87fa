"""Mounts the API, and shows its manual."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from archive.api import manual
from archive.api.root import api


def docs(request: HttpRequest) -> HttpResponse:
    openapi = api.get_openapi_schema(path_prefix="/api/")
    context = {"calls": list(manual.calls_of(openapi)), "objects": manual.objects_of(openapi)}
    return render(request, "api/docs.html", context)


patterns, application, namespace = api.urls
for pattern in patterns:
    assert pattern.callback
    login_not_required(pattern.callback)  # the API answers 401 itself, rather than with the sign-in page

urlpatterns = [path("api/docs", docs, name="api-docs"), path("api/", (patterns, application, namespace))]
