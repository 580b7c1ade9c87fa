"""The API as a whole, and how it words a refusal."""

from importlib.metadata import version
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.datastructures import MultiValueDict
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.parser import Parser

from archive.api import broadcasts, searching
from archive.api.authentication import Token
from retrieval.errors import AirdateError


class StrictParser(Parser):
    """Keeping only the last of `channel=A&channel=B` would pass for an answer about both."""

    def parse_querydict(
        self, data: MultiValueDict, list_fields: list[str], request: HttpRequest
    ) -> dict[str, Any]:
        for name, values in data.lists():
            if len(values) > 1 and name not in list_fields:
                raise AirdateError(f"{name}: Give it only once.")
        return super().parse_querydict(data, list_fields, request)


api = NinjaAPI(
    title="Airdate",
    version=version("airdate"),
    auth=Token(),
    parser=StrictParser(),
    docs_url=None,
    urls_namespace="api",
)
api.add_router("", searching.router)
api.add_router("", broadcasts.router)


@api.exception_handler(AirdateError)
def refuse(request: HttpRequest, error: AirdateError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(ValidationError)
def refuse_parameters(request: HttpRequest, error: ValidationError) -> HttpResponse:
    reasons = "; ".join(f"{reason['loc'][-1]}: {reason['msg']}" for reason in error.errors)
    return refuse(request, AirdateError(reasons))
