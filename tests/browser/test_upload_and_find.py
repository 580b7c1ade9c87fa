import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.installation import Installation, until
from tests.conftest import PASSWORD

SPEECH = Path(__file__).parents[1] / "fixtures" / "ferry.opus"
STORM_AT = 5.15
WORKER_MILLISECONDS = 300_000
NOTE_THE_START = 'addEventListener("playing", (e) => (window.startedAt ??= e.target.currentTime), true)'


@pytest.mark.model
def test_a_newcomer_signs_in_uploads_searches_and_hears_the_word(page, tmp_path):
    with Installation(tmp_path) as site:
        site.serve()
        page.goto(site.welcome_link)
        page.get_by_label("Username").fill("ada")
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        page.get_by_role("button", name="Create administrator").click()

        page.context.clear_cookies()
        page.goto(f"{site.url}/upload/")
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()

        page.get_by_label("Recordings").set_input_files(SPEECH)
        page.get_by_label("Language").select_option("en")
        page.get_by_label("Air date").fill("2026-03-12")
        page.get_by_role("button", name="Upload").click()
        page.locator("#uploads a[href]").click(timeout=WORKER_MILLISECONDS)
        # The page follows the real worker, and shows the transcript by itself.
        expect(page.locator("#transcript")).to_contain_text("storm", timeout=WORKER_MILLISECONDS)
        expect(page.locator("audio")).to_be_visible(timeout=WORKER_MILLISECONDS)
        until(lambda: not site.count("archive_broadcast WHERE version > indexed_version"), "it is indexed")

        page.add_init_script(NOTE_THE_START)
        page.get_by_role("searchbox", name="Search what was said").fill("storm")
        page.keyboard.press("Enter")
        page.locator("main a[href*='t=']", has=page.locator("mark")).first.click()
        expect(page).to_have_url(re.compile(r"/broadcasts/1/\?t="))
        until(lambda: page.evaluate("window.startedAt !== undefined"), "it plays", seconds=60)
        assert page.evaluate("startedAt") == pytest.approx(STORM_AT, abs=0.4)
