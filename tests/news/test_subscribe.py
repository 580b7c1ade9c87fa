import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.errors import AirdateError
from retrieval.feeds.discovery import feed_address
from retrieval.feeds.opml import MAX_OPML_BYTES, MAX_OPML_FEEDS, Outline, read_opml, write_opml
from retrieval.models import Feed
from tests.news.press import STORY, item, page, rss, run

GERMAN = (
    "Der Streik auf den Fähren ist beendet, nachdem die Besatzungen einem neuen Dienstplan zugestimmt haben."
)
CROATIAN = "Štrajk na trajektima završio je u ponedjeljak nakon što su posade prihvatile novi raspored rada."
OPML = """<?xml version="1.0" encoding="utf-8"?>
<opml version="2.0"><body><outline text="Coast">
<outline text="Häfen &amp; Fähren" type="rss" xmlUrl="{url}?a=1&amp;b=2" language="de"/>
</outline></body></opml>"""


def subscribed(*fields):
    return list(Feed.objects.order_by("url").values_list(*fields))


def test_a_feed_is_subscribed_once_with_the_settings_given(db, web):
    url = web.serve("/feed", rss())
    settings = ["--language", "German", "--timezone", "europe/berlin", "--schedule", "5 6-22 * * *"]
    assert run("import_feeds", url, *settings) == (f"Subscribed: {url}\n", "", True)
    assert run("import_feeds", url)[0] == f"Already subscribed: {url}\n"
    assert subscribed("title", "language", "timezone", "schedule") == [
        ("Coast Courier", "de", "Europe/Berlin", "5 6-22 * * *")
    ]


@pytest.mark.parametrize(
    "site",
    [
        page(head='<link rel="alternate" type="application/rss+xml" href="../news.xml">'),
        page(head='<base href="/"><LINK REL="Alternate" TYPE="application/atom+xml" HREF="news.xml">'),
        page(['<a href="/broken/rss">Old</a> <a href="/news.rss">RSS</a>']),
    ],
)
def test_a_sites_page_leads_to_its_feed(db, web, site):
    web.serve("/news.rss", status=301, Location=web.serve("/news.xml", rss()))
    run("import_feeds", web.serve("/site/", site))
    assert subscribed("url") == [(web.url("/news.xml"),)]


@pytest.mark.parametrize(
    ("named", "text", "language"),
    [("de-AT", "", "de"), ("", STORY[0], "en"), ("en-US", GERMAN, "de"), ("bs", CROATIAN * 2, "bs")],
)
def test_the_language_is_the_one_named_unless_the_items_are_in_another(db, web, named, text, language):
    run("import_feeds", web.serve("/feed", rss(item("1", text), language=named)))
    assert subscribed("language") == [(language,)]


@pytest.mark.parametrize(
    ("body", "options", "cause"),
    [
        (page(), [], "names no feed"),
        (rss(item("港のフェリーが運航を再開しました"), language="ja"), [], "--language"),
        (rss(), ["--schedule", "sometimes"], "not a schedule"),
        (rss(), ["--timezone", "Berlin time"], "not a time zone"),
    ],
)
def test_a_refusal_names_the_cause(db, web, body, options, cause):
    _, messages, succeeded = run("import_feeds", web.serve("/", body), *options)
    assert cause in messages
    assert not succeeded and not Feed.objects.exists()


def test_a_feed_whose_server_is_down_for_now_is_kept(db, web):
    _, messages, succeeded = run("import_feeds", web.serve("/", status=503), "--language", "en")
    assert ("503" in messages, succeeded, Feed.objects.count()) == (True, True, 1)


@pytest.mark.parametrize("typed", ["news.example/f", " <https://news.example/f> ", "feed://news.example/f"])
def test_an_address_may_be_typed_loosely(typed):
    assert feed_address(typed) == "https://news.example/f"


def test_a_bad_entry_of_a_list_is_reported_by_line_and_the_rest_arrive(db, web, tmp_path):
    bad = '\n<outline xmlUrl="news" language="en"/></body>'
    (file := tmp_path / "feeds.opml").write_text(OPML.format(url=web.url("/")).replace("</body>", bad))
    for _ in range(2):
        assert run("import_feeds", file)[1].startswith("Line 5, news: ")
        assert subscribed("title", "language") == [("Häfen & Fähren", "de")]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: f"\n\n{text}".encode(),
        lambda text: text.replace("utf-8", "utf-16").encode("utf-16"),
        lambda text: text.replace("utf-8", "iso-8859-1").encode("latin-1"),
        lambda text: text.replace("&amp;", "&").replace("ä", "&auml;").encode(),
        lambda text: text.replace("xmlUrl", "XMLURL").replace("outline", "OUTLINE").encode(),
        lambda text: text.replace("xmlUrl", "url").replace("<opml", '<opml xmlns="urn:opml"').encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(save):
    (outline,) = read_opml(save(OPML.format(url="https://news.example/")))
    assert (outline.url, outline.title) == ("https://news.example/?a=1&b=2", "Häfen & Fähren")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (b"", "not an OPML"),
        (rss(), "not an OPML"),
        (OPML[:-30].encode(), "broken at line"),
        (b" " * (MAX_OPML_BYTES + 1), "limit of 5 MiB"),
        (b"<opml>" + b'<outline xmlUrl="a"/>' * (MAX_OPML_FEEDS + 1) + b"</opml>", "5,001 feeds"),
    ],
    ids=range(5),
)
def test_a_list_that_cannot_be_used_is_refused_with_the_cause(document, cause):
    with pytest.raises(AirdateError, match=cause):
        read_opml(document)


printable = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1)


@given(printable, printable, printable)
def test_a_list_that_was_written_reads_back(url, title, channel):
    outline = Outline(url, title, "en", (("channel", channel),), line=7)
    assert read_opml(write_opml([outline])) == [outline]
