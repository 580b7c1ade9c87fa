import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from archive.intake.importing import import_recording
from archive.jobs import queue
from archive.search import indexing
from archive.transcripts import corrections
from archive.transcripts.revisions import publish
from benchmarks.installation import until
from tests.browser.recordings import playable
from tests.factories import make_transcript

FERRY = Path(__file__).parent.parent / "fixtures" / "ferry.opus"
TEXT = "Mayor Arredondo showed the hollow lens in Tessaly today."
CAPTIONS = "[...(document.querySelector('track').track.cues ?? [])].map((cue) => cue.text).join(' ')"


def word(page, text):
    return page.locator("[data-times] > span").get_by_text(text, exact=True)


def retype(page, text):
    page.get_by_label("What was said", exact=True).fill(text)
    page.keyboard.press("Enter")


def spoken_text(page):
    return page.locator("[data-times]")


@pytest.mark.model
def test_a_correction_is_searchable_and_survives_both_passes_run_again(visit, editor):
    broadcast, _ = import_recording(FERRY, language="en", aired="2026-03-12")
    queue.wait(broadcast.jobs.live())
    page = visit(f"/broadcasts/{broadcast.pk}/edit/", editor)
    word(page, "island").click()
    retype(page, "Eiland")
    expect(spoken_text(page)).to_contain_text("to the Eiland on Sunday")

    visit(f"/broadcasts/{broadcast.pk}/revisions/")
    page.get_by_text("Transcribe again").click()
    page.get_by_label("Run").select_option("everything")
    page.get_by_role("button", name="Start").click()
    page.locator("progress").wait_for()
    queue.wait(broadcast.jobs.live())
    expect(page.locator("#transcript")).to_have_attribute("data-cite", re.compile("revision=3$"))
    expect(spoken_text(page)).to_contain_text("to the Eiland on Sunday")
    expect(visit("/search/?q=Eiland").locator("main mark")).to_have_text("Eiland")


def test_words_changes_and_stories_are_edited_without_a_reload(visit, editor):
    broadcast = playable(TEXT, heard={"Arredondo": "Arudondo"})
    page = visit(f"/broadcasts/{broadcast.pk}/edit/", editor)
    page.evaluate("window.sameDocument = true")
    page.evaluate("document.querySelector('track').track.mode = 'showing'")
    until(lambda: "Arredondo" in page.evaluate(CAPTIONS), "the captions are loaded", seconds=10)
    word(page, "hollow").click()
    page.get_by_role("button", name="Add word after").click()
    retype(page, "HoloLens")
    expect(page.get_by_role("button", name="Add to the glossary")).to_be_visible()
    page.get_by_role("button", name="Reject Arredondo").click()
    expect(spoken_text(page)).to_have_text("Mayor Arudondo showed the HoloLens in Tessaly today.")
    until(lambda: "Arudondo" in page.evaluate(CAPTIONS), "the captions follow", seconds=10)
    page.get_by_text("Stories (1)").click()
    page.get_by_label("Start of story 2").fill("0:03")
    page.get_by_label("Title of story 2").fill("<b>Greece</b>")
    page.get_by_role("button", name="Save stories").click()
    expect(page.locator("#transcript h2")).to_have_text(["Top story", "<b>Greece</b>"])
    assert page.evaluate("window.sameDocument")


def test_the_keyboard_corrects_the_word_being_spoken(visit, editor):
    page = visit(f"/broadcasts/{playable(TEXT).pk}/edit/", editor)
    page.locator("video").evaluate("video => { video.currentTime = 3.6 }")
    page.keyboard.press("e")
    page.keyboard.type("Thessaly\n")
    expect(spoken_text(page)).to_contain_text("in Thessaly today")


def test_an_editor_who_comes_second_is_told_and_keeps_what_they_typed(visit, editor, administrator):
    broadcast = playable(TEXT)
    page = visit(f"/broadcasts/{broadcast.pk}/edit/", editor)
    corrections.edit_words(broadcast.current, administrator, 7, 7, "Thessaly")
    word(page, "Tessaly").click()
    retype(page, "Sicily")
    expect(page.locator("#notes")).to_contain_text("“Tessaly” to “Thessaly”")
    expect(spoken_text(page)).to_contain_text("Thessaly")
    expect(page.get_by_label("What was said", exact=True)).to_have_value("Sicily")


def test_two_revisions_are_compared_heard_and_one_restored(visit, editor):
    broadcast = playable(TEXT)
    publish(broadcast, make_transcript(TEXT.replace("Tessaly", "Sicily")))
    page = visit(f"/broadcasts/{broadcast.pk}/revisions/", editor)
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".places :is(del, ins)")).to_have_text(["Tessaly", "Sicily"])
    page.get_by_role("link", name="Play at 0:03").click()
    expect(page.locator("#listening")).to_have_js_property("paused", False)
    assert 2 <= page.locator("#listening").evaluate("audio => audio.currentTime") < 7.5
    page.get_by_role("button", name="Restore revision 1").click()
    expect(spoken_text(visit(broadcast.get_absolute_url()))).to_have_text(TEXT)


def test_a_withdrawn_broadcast_is_gone_at_once(visit, administrator, reader):
    broadcast = playable(TEXT)
    indexing.sync()
    expect(visit("/search/?q=Tessaly", reader).locator("main mark")).to_have_count(1)
    page = visit("/admin/archive/broadcast/", administrator)
    page.locator(".action-select").check()
    page.locator("select[name=action]").select_option("withdraw")
    page.locator("button[name=index]").click()
    page.locator(".messagelist").wait_for()
    expect(visit("/search/?q=Tessaly", reader).locator("main mark")).to_have_count(0)
    assert page.goto(page.url.split("/search")[0] + broadcast.get_absolute_url()).status == 404
