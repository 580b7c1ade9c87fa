import contextlib
import html
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.articles.extraction import plain_text
from retrieval.errors import AirdateError
from retrieval.feeds import parsing
from retrieval.feeds.parsing import FeedError, parse_feed
from tests.news.press import item, page, rss

ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en"><title>Coast Courier</title><entry>
<title>Ferry</title><link href="/ferry"/><id>tag:1</id><updated>2024-07-01T10:00:00Z</updated>
<summary>Short.</summary><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>It sails.</p>
<p>At dawn.</p></div></content></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Coast Courier</title><dc:language>en</dc:language>
</channel><item><title>Ferry</title><link>https://news.example/ferry</link><dc:date>2024-07-01T10:00Z</dc:date>
<description>It sails.&lt;br&gt;At dawn.</description></item></rdf:RDF>"""
RSS = rss(item("Ferry", "<![CDATA[<p>It sails.</p><p>At dawn.</p>]]>", "ferry")).decode()


def read(body, zone="UTC", content_type=""):
    body = body.encode() if isinstance(body, str) else body
    return parse_feed(body, "https://news.example/feed", ZoneInfo(zone), content_type)


@pytest.mark.parametrize("document", [RSS, ATOM, RDF, f"\ufeff\n{RSS}", f"<html>Warning</html>\n{RSS}"])
def test_every_format_gives_the_same_item(document):
    contents = read(document)
    (only,) = contents.items
    assert (contents.title, contents.language) == ("Coast Courier", "en")
    assert (only.title, only.text, only.url) == ("Ferry", "It sails.\nAt dawn.", "https://news.example/ferry")
    assert only.published.isoformat() == "2024-07-01T10:00:00+00:00"


@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [("windows-1250", ""), ("iso-8859-2", "text/xml; charset=utf-8"), ("utf-16", ""), ("utf-8", "text/html")],
)
def test_the_declared_encoding_is_used(encoding, content_type):
    body = rss(item("Ľubica Šťastná v Trenčíne"), encoding=encoding)
    assert read(body, content_type=content_type).items[0].title == "Ľubica Šťastná v Trenčíne"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Tolls &lt;b&gt;up&lt;/b&gt; at Berg & Co&nbsp;AB", "Tolls up at Berg & Co AB"),
        ("Q&amp;amp;A: it&amp;#8217;s over", "Q&A: it’s over"),
        ("Growth &lt; 2% and debt &gt; 90%", "Growth < 2% and debt > 90%"),
        ("<![CDATA[AT&T wins]]>", "AT&T wins"),
        ("Ferry&lt;script&gt;alert(1)&lt;/script&gt;", "Ferry"),
    ],
)
def test_a_title_comes_as_plain_text(written, meant):
    assert read(rss(item(written))).items[0].title == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Sun, 30 Jun 2024 22:30:00 GMT", "2024-07-01T00:30:00+02:00"),
        ("Fr, 05 Jul 2024 00:15:00 MESZ", "2024-07-05T00:15:00+02:00"),
        ("Mi, 04 Dez 2024 09:00:00 +0100", "2024-12-04T09:00:00+01:00"),
        ("02.05.2024 17:05", "2024-05-02T17:05:00+02:00"),
        ("", None),
        ("yesterday", None),
        ("Thu, 01 Jan 1970 00:00:00 GMT", None),
        ("Sat, 01 Jan 2150 00:00:00 GMT", None),
    ],
)
def test_a_date_is_put_in_the_feeds_zone_or_left_unknown(written, meant):
    published = read(rss(item("Ferry", date=written)), "Europe/Berlin").items[0].published
    assert (published and published.isoformat()) == meant


@pytest.mark.parametrize(("other", "month"), [("07/31/2024", 7), ("31/07/2024", 8)])
def test_the_other_items_settle_which_number_is_the_month(other, month):
    assert read(rss(item("A", date="07/08/2024"), item("B", date=other))).items[0].published.month == month


@pytest.mark.parametrize(
    ("markup", "is_media"),
    [
        ('<enclosure url="/a" type="audio/mpeg"/>', True),
        ('<enclosure url="/a.mp3" type="application/octet-stream"/>', True),
        ('<content xmlns="http://search.yahoo.com/mrss/" url="/a" medium="video"/>', True),
        ('<enclosure url="/a.jpg" type="image/jpeg"/>', False),
        ('<enclosure url="file:///a.mp3" type="audio/mpeg"/>', False),
    ],
)
def test_only_audio_and_video_on_the_web_are_media(markup, is_media):
    assert bool(read(rss(item("Ferry", more=markup))).items[0].media_url) == is_media


def test_a_link_that_is_no_web_address_is_dropped():
    assert read(rss(item("Ferry", link="javascript:alert(1)"))).items[0].url == ""


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "empty"),
        ('{"items": []}', "JSON"),
        (page(), "web page"),
        ("<opml><head/></opml>", "OPML"),
        ("ID3", "not an RSS"),
    ],
)
def test_what_is_no_feed_is_named(body, cause):
    with pytest.raises(FeedError, match=cause):
        read(body)


def test_a_feed_opens_no_file(tmp_path):
    (file := tmp_path / "secret.xml").write_bytes(rss(item("Secret")))
    with pytest.raises(FeedError):
        read(str(file))
    doctype = f'<!DOCTYPE rss [\n<!ENTITY x SYSTEM "{file.as_uri()}">]>\n<rss'
    assert "Secret" not in repr(read(RSS.replace("<rss", doctype).replace("Ferry", "&x;")))


@pytest.mark.parametrize(
    "make",
    [
        lambda: rss(item("A") * (parsing.MAX_ITEMS + 1)),
        lambda: rss("<a></a>" * (parsing.MAX_FEED_TAGS + 1)),
        lambda: RSS.replace("<rss", "\n" * parsing.MAX_PROLOG_BYTES + "<rss"),
        lambda: f'<!DOCTYPE rss [<!ENTITY x "{"x" * 20_000}">]><rss>{"&x;" * 2000}</rss>',
    ],
)
def test_a_feed_past_a_limit_is_refused_before_it_is_parsed(make, monkeypatch):
    monkeypatch.delattr(parsing, "feedparser")
    with pytest.raises(FeedError, match=r"limit|not an RSS"):
        read(make())


@given(st.sampled_from([RSS, ATOM, RDF]), st.integers(0, 400), st.integers(0, 60), st.binary(max_size=8))
def test_a_damaged_feed_is_read_or_refused_with_a_message(document, start, length, noise):
    body = document.encode()
    with contextlib.suppress(AirdateError):
        items = read(body[:start] + noise + body[start + length :]).items
        assert all(each.url[:4] in {"", "http"} for each in items)


@given(st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), min_size=1))
def test_escaped_words_come_back_from_markup_as_they_were(words):
    assert plain_text("".join(f"<p><b>{html.escape(word)}</b></p>" for word in words)).split("\n") == words
