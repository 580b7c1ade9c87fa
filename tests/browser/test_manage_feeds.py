from pathlib import Path

from playwright.sync_api import expect

from archive.jobs import queue
from archive.models.jobs import Job
from retrieval.index import writing
from retrieval.models import Feed
from tests.browser.test_use_every_page import faults
from tests.news.press import found, item, rss
from tests.news.press import page as web_page
from tests.web import web

__all__ = ["web"]


def publish_site(web):
    ferry = item("Ferry strike ends", "Crews accept a new rota.", web.serve("/ferry", web_page()))
    advert = item("Win a cruise", '&lt;script&gt;document.title="x"&lt;/script&gt;Enter today.')
    web.serve("/news.xml", rss(ferry, advert))
    web.serve("/sport.xml", rss(title="Sport"))
    link = '<link rel="alternate" type="application/rss+xml" href="/{0}.xml" title="{0}">'
    return web.serve("/", web_page(head=link.format("sport") + link.format("news")))


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def test_an_administrator_finds_a_feed_steers_it_and_weeds_its_articles(visit, administrator, web):
    page = visit("/feeds/", administrator)
    page.get_by_label("Address of a feed").fill(web.url("/nothing"))
    press(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("404")
    page.get_by_label("Address of a feed").fill(publish_site(web))
    page.keyboard.press("Enter")
    page.get_by_role("button", name="news", exact=True).click()
    expect(page.get_by_role("region", name="Coast Courier")).to_contain_text("Ferry strike ends")
    assert faults(page) == []
    page.get_by_label("Time zone").fill("europe/berlin")
    page.get_by_label("Schedule").fill("0 6 * * mon-fri")
    press(page, "Add the feed")

    row = page.get_by_role("list", name="Feeds")
    expect(row).to_contain_text("At 06:00, Monday through Friday")
    press(page, "Poll now")
    expect(row).to_contain_text("Polling")
    queue.wait([Job.objects.get(kind="poll_feed")])
    page.reload()
    expect(row).to_contain_text("06:00 (Europe/Berlin)")
    press(page, "Pause")
    expect(row).to_contain_text("Paused")
    expect(row).not_to_contain_text("Next")
    press(page, "Resume")

    press(page, "2 articles")
    page.get_by_role("checkbox", name="Win a cruise").check()
    press(page, "Remove the ticked")
    expect(page.get_by_role("heading", level=1)).to_have_text("Remove 1 article?")
    assert faults(page) == []
    press(page, "Remove")
    expect(page.get_by_role("status")).to_have_text("Removed 1 article.")
    writing.sync()
    assert found("Lindqvist OR cruise") == ["Ferry strike ends"]

    page = visit("/feeds/")
    with page.expect_download() as download:
        press(page, "Export OPML")
    page.get_by_role("link", name="Coast Courier").click()
    press(page, "Remove")
    press(page, "Remove the feed")
    expect(page.get_by_text("No feeds yet")).to_be_visible()
    press(page, "Import OPML")
    page.get_by_label("OPML file").set_input_files(Path(download.value.path()))
    press(page, "Import")
    expect(page.get_by_role("status")).to_contain_text("1 added")
    assert Feed.objects.get().schedule == "0 6 * * mon-fri"
