"""Who is calling the API."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from archive import rates
from archive.access import token_owner
from archive.models import Role, User


class Token(HttpBearer):
    """A browser's session may read but never change, so no other site can make it change anything."""

    def __call__(self, request: HttpRequest) -> User | AnonymousUser | None:
        if owner := super().__call__(request):
            request.user = owner
            return owner
        is_reading = request.method == "GET" and "Authorization" not in request.headers
        return request.user if is_reading and (settings.PUBLIC or request.user.is_authenticated) else None

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return token_owner(request)


def editor_of(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and request.user.has_role(Role.EDITOR)):
        raise HttpError(403, "This needs the token of an editor or administrator.")
    return request.user


def limit_rate(request: HttpRequest, what: str, per_minute: int) -> None:
    if rates.exceeds(what, rates.visitor(request), per_minute):
        raise HttpError(429, rates.refusal(per_minute))
