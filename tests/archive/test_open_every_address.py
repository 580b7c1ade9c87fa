"""Walks every URL as every role, so that a new view is checked without being listed here."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from archive.models import Broadcast, Role, Token, Visibility
from archive.search import indexing
from tests.browser.recordings import playable
from tests.conftest import make_user, signed_in
from tests.factories import make_broadcast

ANYONE, GUEST, READER, EDITOR, ADMINISTRATOR = -1, 0, 1, 2, 3  # a guest reads in a public archive
LEAST_ROLE = [
    (r"/(login|logout|admin/login|welcome|healthz|api/openapi.json|api/$)|.*\.atom", ANYONE),
    (r"/(account|alerts)/", READER),
    (r"/(glossary|review|upload|jobs|api/jobs)\b|.*/(edit/$|revisions/|retranscribe|jobs$)", EDITOR),
    (r"/(admin|users|feeds|sources|status)\b", ADMINISTRATOR),
    (r"/($|browse|search|trends|articles|broadcasts|api)", GUEST),
]
SECRET = "Zanzibarium"
QUERY = {"q": SECRET[:6] + "*", "start": 0, "end": 2, "old": 1, "new": 1}


def routes(patterns=None, prefix="/"):
    for pattern in patterns or get_resolver().url_patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif "(" not in str(pattern.pattern) and pattern.name != "view_on_site":  # both are the admin's own
            yield prefix + str(pattern.pattern)


def addresses(pk):
    values = {"number": 1, "seconds": 0, "file_format": "txt"}
    filled = (
        re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(values.get(name[1], pk)), route) for route in routes()
    )
    return sorted(set(filled) - {"/admin/logout/"})  # it only redirects, whoever asks


def least_role(address):
    fitting = [role for pattern, role in LEAST_ROLE if re.match(pattern, address)]
    assert fitting, f"Say in LEAST_ROLE who may open {address}"
    return ANYONE if ANYONE in fitting else max(fitting)


def client_for(role):
    if role == GUEST:
        return Client()
    user = make_user(Role(role))
    client = signed_in(user)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {Token.issue(user, 'test')}"
    return client


def is_refused(response):
    """The admin turns people away to the sign-in page; its 403 means that nobody may do a thing."""
    is_admin = response.request["PATH_INFO"].startswith("/admin/")
    return (response.status_code in (401, 403) and not is_admin) or "/login/?next=" in response.get(
        "Location", ""
    )


def body(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


@pytest.fixture
def broadcast(db):
    make_broadcast("Other words altogether.")
    made = playable(f"Chief {SECRET} spoke. {SECRET} left.", title=SECRET, heard={SECRET: "Sansibarium"})
    indexing.sync()
    return made


@pytest.mark.parametrize(
    ("role", "public"), [(GUEST, False), (GUEST, True), (1, False), (2, False), (3, False)]
)
def test_each_role_opens_what_it_should_and_no_more(broadcast, settings, role, public):
    settings.PUBLIC, client, wrong = public, client_for(role), []
    standing = ANYONE if role == GUEST and not public else role
    for address in addresses(broadcast.pk):
        response, is_allowed = client.get(address, QUERY), standing >= least_role(address)
        if not is_allowed and response.status_code == 405:
            response = client.post(address)
        if is_refused(response) == is_allowed or (response.status_code >= 500 and address != "/healthz"):
            wrong.append((address, response.status_code))
        assert "default-src 'self'" in response["Content-Security-Policy"], address
    assert wrong == []


def telling_addresses(client, pk):
    """Those that show the broadcast's words, title or media, or count its words."""
    responses = {
        address: client.get(address, QUERY) for address in addresses(pk) if not address.startswith("/admin")
    }
    return {
        address
        for address, response in responses.items()
        if response.status_code == 200
        and (
            f"broadcasts/{pk}" in address or re.search(rb'(?i)zanzibarium|"(count|total)": 2', body(response))
        )
    }


@pytest.mark.parametrize(
    ("visibility", "role"),
    [(Visibility.RESTRICTED, GUEST), (Visibility.RESTRICTED, READER), (Visibility.WITHDRAWN, EDITOR)],
)
def test_a_hidden_broadcast_leaves_every_address_before_the_index_knows(
    broadcast, settings, visibility, role
):
    settings.PUBLIC, client = True, client_for(role)
    media = f"/broadcasts/{broadcast.pk}/media"
    assert telling_addresses(client, broadcast.pk) >= {
        "/",
        "/search/",
        "/search/hits.csv",
        "/api/trends",
        media,
    }
    Broadcast.objects.filter(pk=broadcast.pk).change(visibility=visibility)
    assert telling_addresses(client, broadcast.pk) == set()
