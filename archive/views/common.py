"""What several views share."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from retrieval.errors import AirdateError


def site_address(request: HttpRequest) -> str:
    """For links that leave the site: in citations, feeds and files."""
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    if not form.is_valid():
        raise AirdateError(" ".join(f"{field.label}: {field.errors[0]}" for field in form if field.errors))
    return dict(form.cleaned_data)


def plain_text(text: object, status: int = 200) -> HttpResponse:
    return HttpResponse(str(text), "text/plain; charset=utf-8", status=status)
