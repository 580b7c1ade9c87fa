from pathlib import Path

import av
import pytest
from playwright.sync_api import expect

from archive.transcripts.revisions import publish
from tests.browser.recordings import playable, position
from tests.factories import make_transcript


@pytest.fixture
def broadcast(transactional_db):
    return playable("Good evening. The ferry returned to the island on Sunday.", channel="Coast News")


def drag_over(page, first, last):
    start, end = (
        page.locator("[data-times]").get_by_text(text, exact=True).bounding_box() for text in (first, last)
    )
    page.mouse.move(start["x"] + 5, start["y"] + 8)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] - 5, end["y"] + 8, steps=3)
    page.mouse.up()


def test_a_selection_gives_a_clip_and_a_link_that_outlasts_a_new_transcription(visit, reader, broadcast):
    page = visit(broadcast.get_absolute_url(), reader)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    drag_over(page, "ferry", "island")
    page.get_by_role("button", name="Cite and share").click()
    expect(page.locator("dialog blockquote")).to_have_text("ferry returned to the island")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the clip").click()
    with av.open(download.value.path()) as clip:
        subtitles = b"".join(bytes(packet) for packet in clip.demux(clip.streams.subtitles[0]))
    assert b"ferry returned to the island" in subtitles

    page.get_by_role("button", name="Copy Link").click()
    expect(page.get_by_role("button", name="Copied Link")).to_be_visible()
    publish(broadcast, make_transcript("Other words."))
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(page.locator(".cited")).to_have_text(["ferry", "returned", "to", "the", "island"])
    assert position(page) >= 1.5


def test_a_passage_is_cited_and_exported_by_keyboard(visit, reader, broadcast):
    page = visit(broadcast.get_absolute_url(), reader)
    page.keyboard.press("q")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    for key in ("Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("dialog blockquote")).to_have_text(
        "evening. The ferry returned to the island on Sunday."
    )
    expect(page.get_by_label("Starts with")).to_be_focused()
    page.keyboard.press("Escape")
    page.get_by_text("Export").focus()
    with page.expect_download() as download:
        for key in ("Enter", "Tab", "Enter"):
            page.keyboard.press(key)
    assert "Good evening." in Path(download.value.path()).read_text()
