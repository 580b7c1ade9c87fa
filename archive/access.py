"""Who may open what. A view that says nothing needs a reader, so a forgotten check leaks nothing."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.deprecation import MiddlewareMixin

from archive.models import Broadcast, Role, Token, User

View = TypeVar("View", bound=Callable[..., Any])


class SignedInRequest(HttpRequest):
    """The request of a view under `requires`."""

    user: User


def requires(role: Role) -> Callable[[View], View]:
    """Admit signed-in users of this role or a higher one, also in a public archive."""

    def mark(view: View) -> View:
        view.required_role = role  # type: ignore[attr-defined]
        return view

    return mark


def visible_broadcast(request: HttpRequest, pk: int) -> Broadcast:
    return get_object_or_404(Broadcast.objects.visible_to(request.user), pk=pk)


def token_owner(request: HttpRequest) -> User | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return Token.owner_of(secret.strip()) if scheme.lower() == "bearer" else None


class AccessMiddleware(MiddlewareMixin):
    """Views that check for themselves opt out with Django's `login_not_required`."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        role = getattr(view, "required_role", None)
        if role is None and request.resolver_match and not request.resolver_match.namespace:
            request.user = token_owner(request) or request.user  # a token opens media and reading pages
        if not getattr(view, "login_required", True) or (role is None and settings.PUBLIC):
            return None
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not request.user.has_role(role or Role.READER):
            raise PermissionDenied
        return None
