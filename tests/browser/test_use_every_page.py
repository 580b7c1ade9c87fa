"""Follows every link of a furnished archive, so that a new page is checked without being listed here."""

import datetime as dt
import html
import re
from urllib.parse import urljoin, urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from archive.search import indexing
from archive.transcripts.revisions import publish
from recognizer.transcript import Gap, Story
from retrieval.index import writing
from retrieval.models import Article, Feed
from tests.browser.recordings import playable
from tests.conftest import signed_in
from tests.factories import make_broadcast, make_transcript

TEXT = "Captain Lindqvist said the ferry is back. Later Lindqvist spoke of the weather."
STATES = [
    "/search/?q=ferry",
    "/search/?q=nothing",
    "/search/?q=ferry&in=news",
    "/search/?q=-ferry",
    "/trends/?q=ferry&q=weather&by_channel=on",
    "/broadcasts/0/",
]
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
COMMON = {"resultTypes": ["violations"], "preload": False}  # preloading would write inline styles
ALL_RULES = {"rules": {"target-size": {"enabled": True}}}


def furnish():
    """Returns the addresses that no link leads to, or that show a page in another state."""
    feed = Feed.objects.create(
        url="https://news.example/feed", language="en", failures=3, error="It timed out."
    )
    published = dt.datetime(2024, 7, 1, tzinfo=dt.UTC)
    article = Article.objects.create(title="Ferry", text=TEXT, language="en", published=published, feed=feed)
    stories = [Story(0, 3, "The ferry", [article.pk]), Story(3.5, 7)]
    transcript = make_transcript(TEXT, heard={"Lindqvist": "Lindvist"}, stories=stories, gaps=[Gap(8, 9)])
    transcript.words[4].confidence = 0.2
    video, audio = playable("First words.", channel="Coast News"), playable(TEXT, has_video=False)
    publish(video, transcript)
    waiting = make_broadcast(visibility="restricted", aired_on=None)
    indexing.sync()
    writing.sync()
    page = video.get_absolute_url()
    return [
        *STATES,
        f"{page}?changes=1&q=ferry&first=5&last=6",
        f"{page}cite/?first=1&last=4",
        f"{page}revisions/",
        audio.get_absolute_url(),
        waiting.get_absolute_url(),
    ]


def linked_pages(client, starts):
    """The starts, and one address for each other view that links lead to."""
    pages, waiting, seen = [], list(starts), {resolve(urlsplit(start).path).route for start in starts}
    while waiting:
        address = waiting.pop(0)
        response = client.get(address)
        if response.streaming or "<main" not in response.content.decode(errors="ignore"):
            continue
        assert response.status_code == 200 or address in starts, address
        pages.append(address)
        for link in re.findall(r'<a [^>]*href="([/?][^"#]*)', response.text):
            target = urljoin(address, html.unescape(link))
            if (route := resolve(urlsplit(target).path).route) not in seen:
                seen.add(route)
                waiting.append(target)
    return pages


def violations(page, options):
    found = page.evaluate("options => axe.run(options).then(result => result.violations)", COMMON | options)
    return [f"{rule['id']}: {node['html'][:150]}" for rule in found for node in rule["nodes"]]


def faults(page):
    """Every rule on a desktop in the light theme, and the colours again on a phone in the dark one."""
    page.evaluate(Axe().axe_script)
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1280, "height": 800})
    found = violations(page, ALL_RULES)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    found += [f"dark: {fault}" for fault in violations(page, COLOUR_RULES)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("wider than a phone")
    return found


def test_every_page_passes_axe_in_both_themes_and_fits_a_phone(visit, administrator):
    addresses = linked_pages(signed_in(administrator), ["/", *furnish()])
    found = {"/login/": faults(visit("/login/"))}
    page = visit("/", administrator)
    for address in addresses:
        found[address] = faults(visit(address))
    page = visit(next(address for address in addresses if "changes=1" in address))
    page.keyboard.press("q")
    page.locator("dialog blockquote").wait_for()
    found["the citation dialog"] = faults(page)
    assert len(found) > 30
    report = [f"{address} {fault}" for address, listed in found.items() for fault in listed]
    assert not report, "\n".join(report)


def test_the_keyboard_skips_to_the_content_and_works_the_menus(visit, administrator):
    page = visit("/", administrator)
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.id") == "content"
    page.get_by_text("Manage", exact=True).focus()
    for key in ("Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    assert page.evaluate("[document.activeElement.textContent, !!document.querySelector('[open]')]") == [
        "Manage",
        False,
    ]
