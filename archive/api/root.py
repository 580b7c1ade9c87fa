"""The API as a whole, and how it words a refusal."""

from importlib.metadata import version

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from archive.api import broadcasts, searching
from archive.api.authentication import Token
from retrieval.errors import AirdateError

api = NinjaAPI(title="Airdate", version=version("airdate"), auth=Token(), docs_url=None, urls_namespace="api")
api.add_router("", searching.router)
api.add_router("", broadcasts.router)


@api.exception_handler(AirdateError)
def refuse(request: HttpRequest, error: AirdateError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(ValidationError)
def refuse_parameters(request: HttpRequest, error: ValidationError) -> HttpResponse:
    reasons = "; ".join(f"{reason['loc'][-1]}: {reason['msg']}" for reason in error.errors)
    return refuse(request, AirdateError(reasons))
