import pytest
from playwright.sync_api import expect

from tests.browser.recordings import playable, position
from tests.factories import make_broadcast

TEXT = "Good evening. Captain Đorđević said the <b>ferry</b> is back. " + "The ferry sails twice a day. " * 20
LONG_TEXT = " ".join(f"word{number}" for number in range(21_600))  # three hours


@pytest.fixture
def address(transactional_db):
    return playable(TEXT, heard={"Đorđević": "Georgevich"}).get_absolute_url()


def word(page, text):
    return page.locator("[data-times]").get_by_text(text, exact=True).first


def test_a_reader_browses_to_a_broadcast_and_plays_it_from_a_corrected_name(visit, reader, address):
    page = visit("/", reader)
    for name in ("Browse all", "1 July, 1 broadcast", "Evening News"):
        page.get_by_role("link", name=name).click()
    page.wait_for_load_state()
    source = page.get_by_role("link", name="Report")
    expect(source).to_be_hidden()
    word(page, "Đorđević").click()
    assert position(page) >= 1.5
    expect(source).to_be_visible()
    expect(page.locator(".notes")).to_contain_text("first heard as “Georgevich”")
    expect(page.locator(".spoken")).not_to_have_text("Đorđević")  # the light moves on with the playback
    expect(page.locator("video")).to_have_js_property("paused", False)


def test_the_player_is_worked_by_keyboard(visit, reader, address):
    page = visit(address, reader)
    video = page.locator("video")
    for key in ("l", "l", "j", "ArrowLeft", ">", "c"):
        page.keyboard.press(key)
    assert position(page) == 5
    expect(page.locator(".spoken")).to_have_text("ferry")
    expect(page.get_by_label("Speed")).to_have_value("1.25")
    expect(page.get_by_role("button", name="Captions")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Space")
    expect(video).to_have_js_property("paused", False)
    page.keyboard.press("k")
    expect(video).to_have_js_property("paused", True)


def test_audio_shows_its_captions_as_text(visit, reader):
    page = visit(playable(TEXT, has_video=False).get_absolute_url(), reader)
    page.locator("audio").evaluate("audio => audio.currentTime = 2")
    expect(page.locator(".caption")).to_contain_text("<b>ferry</b>")
    page.get_by_role("button", name="Captions").click()
    expect(page.locator(".caption")).to_have_text("Evening News")


def test_find_ignores_case_accents_and_punctuation(visit, reader, address):
    page = visit(address, reader)
    count = page.locator("#find output")
    page.keyboard.press("/")
    page.keyboard.type("EVENING captain djordjevic")
    expect(page.locator(".found")).to_have_text(["evening.", "Captain", "Đorđević"])
    page.get_by_label("Find in transcript").fill("twice")
    expect(count).to_have_text("1 of 20")
    page.keyboard.press("Shift+Enter")
    expect(count).to_have_text("20 of 20")
    page.keyboard.type("j")
    expect(count).to_have_text("No match")
    assert position(page) == 0


@pytest.mark.parametrize("width", [1280, 390])
def test_three_hours_open_at_the_spoken_word_and_scrolling_away_is_respected(visit, page, reader, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(f"{make_broadcast(LONG_TEXT).get_absolute_url()}?t=9000", reader)
    spoken, back = page.locator(".spoken"), page.get_by_role("button", name="Back to the spoken word")
    expect(spoken).to_have_text("word18000")
    expect(spoken).to_be_in_viewport()
    expect(page.locator("#player")).to_be_in_viewport()
    page.mouse.move(width - 50, 600)
    page.mouse.wheel(0, -5000)
    back.click()
    expect(spoken).to_be_in_viewport()


def test_playback_does_not_pull_a_reader_back(visit, reader):
    page = visit(f"{playable(TEXT * 10).get_absolute_url()}?t=1", reader)
    page.mouse.move(1000, 500)
    page.mouse.wheel(0, 2000)
    expect(page.get_by_role("button", name="Back to the spoken word")).to_be_visible()
    spoken = page.locator(".spoken")
    expect(spoken).not_to_have_text(spoken.text_content())
    expect(spoken).not_to_be_in_viewport()


def test_reading_needs_no_script(browser, live_server, address, settings):
    settings.PUBLIC = True
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(live_server.url + address)
        page.get_by_label("Show 1 correction").check()
        expect(page.get_by_role("link", name="Report")).to_be_visible()
        page.get_by_role("link", name="Cite the paragraph at 0:00").click()
        page.get_by_label("Starts with").select_option("2")
        page.get_by_role("button", name="Adjust").click()
        assert page.locator("blockquote").text_content().startswith("Captain Đorđević")
