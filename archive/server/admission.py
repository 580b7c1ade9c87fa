"""waitress writes a request's whole body to disk before Django sees it, so a stranger's is kept small."""

import copy

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections
from django.http import parse_cookie
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from archive.models import Role, Token, User

STRANGERS_BYTES = 32 * 2**20


class Parser(HTTPRequestParser):
    adj: Adjustments

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if (self.chunked or self.content_length >= STRANGERS_BYTES) and not may_upload(self.headers):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = STRANGERS_BYTES


class Channel(HTTPChannel):
    parser_class = Parser


def may_upload(headers: dict[str, str]) -> bool:
    close_old_connections()
    if owner := Token.owner_of(headers.get("AUTHORIZATION", "").partition(" ")[2].strip()):
        return owner.is_editor
    key = parse_cookie(headers.get("COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    user_id = SessionStore(key).get(SESSION_KEY, 0)
    return User.objects.filter(pk=user_id, is_active=True, role__gte=Role.EDITOR).exists()
