import re

import pytest
from django.test import Client

from archive.accounts import first_administrator_path
from archive.models import Role, Token, User
from tests.conftest import PASSWORD

NEW = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def one_minute(monkeypatch):
    """Keeps a test's attempts from straddling two of the limit's windows."""
    monkeypatch.setattr("archive.rates.WINDOW_SECONDS", 10**9)


def test_the_first_link_makes_an_administrator_once(db, client):
    link = first_administrator_path()
    assert client.post(link, NEW).status_code == 302
    assert User.objects.get().is_superuser
    assert first_administrator_path() is None
    User.objects.update(is_active=False)
    assert client.get(link).status_code == 404


def test_a_guessed_link_opens_nothing(db, client):
    assert client.post(f"/welcome/{'0' * 32}/", NEW).status_code == 404


@pytest.mark.parametrize("address", ["/login/", "/admin/login/"])
def test_guessing_passwords_is_cut_short(client, administrator, address):
    for _ in range(10):
        client.post("/login/", {"username": "administrator", "password": "guess"})
    client.post(address, {"username": "administrator", "password": PASSWORD})
    assert client.get("/account/").status_code == 302


def test_signing_in_leads_back_to_the_page_but_never_to_another_site(client, reader):
    details = {"username": "reader", "password": PASSWORD}
    assert client.post("/login/", details | {"next": "/account/"}).url == "/account/"
    assert client.post("/login/", details | {"next": "https://other.example/"}).url == "/"


def test_a_token_is_shown_once_and_stored_as_a_digest(as_reader, reader):
    page = as_reader.post("/account/", {"form": "token", "name": "script"}).text
    secret = re.search(r'id="token"[^>]*>([^<]+)', page)[1]
    assert Token.owner_of(secret) == reader
    assert secret not in as_reader.get("/account/").text + str(Token.objects.values().get())
    as_reader.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert Token.owner_of(secret) is None


def test_an_administrator_adds_an_editor_and_later_locks_them_out(as_administrator, client):
    as_administrator.post("/users/", NEW | {"role": Role.EDITOR})
    assert client.login(username="ada", password=PASSWORD)
    assert client.get("/review/").status_code == 200
    as_administrator.post(
        f"/users/{User.objects.get(username='ada').pk}/", {"form": "details", "role": Role.EDITOR}
    )
    assert client.get("/review/").status_code == 302


def test_administrators_cannot_demote_themselves(as_administrator, administrator):
    as_administrator.post(f"/users/{administrator.pk}/", {"form": "details", "role": Role.READER})
    administrator.refresh_from_db()
    assert administrator.is_administrator and administrator.is_active


def test_administrators_who_set_their_own_password_stay_signed_in(as_administrator, administrator):
    passwords = {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2}
    as_administrator.post(f"/users/{administrator.pk}/", {"form": "password", **passwords})
    assert as_administrator.get("/users/").status_code == 200


def test_a_form_from_another_site_is_refused(administrator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(administrator)
    assert client.post("/users/", NEW | {"role": Role.ADMINISTRATOR}).status_code == 403
