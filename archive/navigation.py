"""The site's menus. Each view's own rule decides who is offered it."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.urls import NoReverseMatch, resolve, reverse

from archive.models import User

MENUS = {
    "reading": {"browse": "Browse", "search": "Search", "trends": "Trends", "alerts": "Alerts"},
    "managing": {
        "upload": "Upload",
        "review": "Review queue",
        "glossary": "Glossary",
        "sources": "Sources",
        "feeds": "News feeds",
        "status": "Status",
        "users": "People",
        "admin:archive_broadcast_changelist": "Catalogue",
    },
    "personal": {"account": "Account", "api-docs": "API"},
}


def links_for(user: User | AnonymousUser) -> dict[str, list[tuple[str, str]]]:
    return {
        menu: [(reverse(name), label) for name, label in entries.items() if _may_open(user, name)]
        for menu, entries in MENUS.items()
    }


def _may_open(user: User | AnonymousUser, name: str) -> bool:
    if name.startswith("admin:"):
        return user.is_staff
    try:
        role = getattr(resolve(reverse(name)).func, "required_role", None)
    except NoReverseMatch:
        return False
    if isinstance(user, User):
        return role is None or user.has_role(role)
    return role is None and settings.PUBLIC
