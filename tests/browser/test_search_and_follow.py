import datetime as dt
from pathlib import Path

import pytest
from playwright.sync_api import expect

from archive.search import indexing
from archive.search.alerts import send_alerts
from tests.browser.recordings import playable
from tests.factories import make_broadcast

SPEECH = Path(__file__).parents[1] / "fixtures" / "ferry.opus"
# Stands in for the microphone, and says when the recording has been played into it.
MICROPHONE = """bytes => {
  navigator.mediaDevices.getUserMedia = async () => {
    const context = new AudioContext(), microphone = context.createMediaStreamDestination();
    const buffer = await context.decodeAudioData(new Uint8Array(bytes).buffer);
    const source = new AudioBufferSourceNode(context, {buffer});
    source.connect(microphone);
    source.onended = () => document.body.classList.add("spoken");
    source.start(context.currentTime + 0.3, 3.5); // its second sentence
    return microphone.stream;
  };
}"""


@pytest.fixture
def archive(transactional_db):
    playable("and so on " * 20 + "the ferry sank", channel="North", title="North Tonight")
    make_broadcast(
        "The morning ferry returned to the island on Sunday.", channel="South", aired_on=dt.date(2024, 7, 3)
    )
    indexing.sync()


def test_a_misspelt_search_is_mended_narrowed_and_played_in_place_by_keyboard(archive, visit, reader):
    page = visit("/search/", reader)
    page.get_by_role("searchbox").press_sequentially("fery\n")
    page.get_by_role("link", name="ferry", exact=True).press("Enter")
    expect(page.get_by_text("2 mentions")).to_be_visible()
    page.get_by_role("link", name="North 1").press("Enter")
    expect(page.locator(".result")).to_have_count(1)

    page.get_by_role("link", name="Play from 0:30").press("Enter")
    expect(page.locator(".result video")).to_have_js_property("readyState", 4)
    assert "/search/" in page.url
    assert 28.5 <= page.locator("video").evaluate("video => video.currentTime") < 40
    page.keyboard.press("Enter")
    expect(page.locator("video")).to_have_js_property("paused", True)

    page.get_by_role("link", name="Remove channel:North").press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert len(Path(download.value.path()).read_text().splitlines()) == 3


def test_a_point_of_a_trend_leads_to_its_hits(archive, visit, reader):
    page = visit("/search/?q=ferry", reader)
    page.get_by_role("link", name="Trend", exact=True).click()
    page.get_by_label("Query 2").fill("sank")
    page.get_by_role("button", name="Chart").click()
    expect(page.locator(".legend li")).to_have_count(2)
    expect(page.locator(".chart .gap")).to_have_count(1)
    page.get_by_role("link", name="ferry, 3 Jul 2024: 1").click()
    expect(page.locator(".result")).to_have_count(1)
    expect(page.locator(".result")).to_contain_text("South")


def test_a_search_becomes_an_alert_with_a_feed(archive, visit, reader):
    page = visit("/search/?q=storm", reader)
    page.get_by_role("link", name="Alert me").click()
    page.get_by_role("button", name="Save alert").click()
    address = page.get_by_label("Private feed address").input_value()
    make_broadcast("a storm is coming", title="Weather")
    indexing.sync()
    send_alerts()
    page.reload()
    expect(page.get_by_text("1 new broadcast since")).to_be_visible()
    assert "<title>Weather" in page.request.get(address).text()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No alerts yet")).to_be_visible()


@pytest.mark.model
def test_a_spoken_search_finds_the_words(visit, reader):
    make_broadcast("The captain said that the storm did not damage it.")
    indexing.sync()
    page = visit("/search/", reader)
    page.evaluate(MICROPHONE, list(SPEECH.read_bytes()))
    page.get_by_role("button", name="Search by voice").click()
    page.locator("body.spoken").wait_for()
    page.get_by_role("button", name="Search by voice").click()
    expect(page.get_by_text("Recognizing")).to_be_visible()
    expect(page.get_by_text("Recognizing")).to_have_count(0, timeout=90_000)
    expect(page.locator(".result mark")).to_contain_text(["the storm did not damage it"])
