import shutil

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.conftest import signed_in


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        arguments = ["--autoplay-policy=no-user-gesture-required", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error or a breach of the content security policy."""
    context = browser.new_context()
    tab, errors = context.new_page(), []
    tab.on("pageerror", lambda error: errors.append(str(error)))
    tab.on("console", lambda note: "Content Security Policy" in note.text and errors.append(note.text))
    yield tab
    context.close()
    assert not errors


@pytest.fixture
def visit(page, live_server):
    """`visit("/path", user)` opens a page of the site, signed in as `user`."""

    def open_page(path, user=None):
        if user:
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": signed_in(user).cookies[name].value, "url": live_server.url}
            page.context.add_cookies([cookie])
        page.goto(live_server.url + path)
        return page

    return open_page
