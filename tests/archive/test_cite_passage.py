import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.exports.citations import Source, bibtex
from archive.models import Programme
from archive.transcripts.revisions import publish
from tests.factories import make_broadcast, make_transcript

TEXT = "Good evening. The ferry returned to the island on Sunday."


@pytest.fixture
def broadcast(db):
    programme = Programme.objects.create(name="At Six")
    return make_broadcast(TEXT, channel="Coast Radio", programme=programme)


def quotation(client, broadcast, **query):
    return client.get(f"/broadcasts/{broadcast.pk}/cite/", query).context["quotation"]


def test_a_passage_is_cited_in_three_styles(as_reader, broadcast, settings):
    settings.SITE_URL = "https://archive.example"
    quoted = quotation(as_reader, broadcast, first=2, last=6)
    link = f"https://archive.example/broadcasts/{broadcast.pk}/?revision=1&first=2&last=6#cited"
    assert (quoted.text, quoted.link) == ("The ferry returned to the", link)
    assert quoted.citations["APA"] == (
        "Coast Radio. (2024, July 1). Evening News [Radio broadcast transcript, revision 1, 0:01–0:03]. "
        f"In At Six. Airdate. {link}"
    )
    assert quoted.citations["Chicago"] == (
        "Coast Radio. “Evening News.” At Six. Aired July 1, 2024. Radio broadcast, 0:01–0:03. "
        f"Airdate transcript, revision 1. {link}."
    )
    assert quoted.citations["BibTeX"].startswith(
        f"@misc{{airdate-{broadcast.pk}-1-2-6,\n"
        "  author = {{Coast Radio}},\n  title = {{Evening News}},\n"
    )


def test_an_unknown_date_and_channel_are_not_invented(as_reader):
    citations = quotation(as_reader, make_broadcast(TEXT, aired_on=None, title="Why?")).citations
    assert citations["APA"].startswith("Why? [Radio broadcast transcript, revision 1, 0:00–0:05]. (n.d.).")
    assert citations["Chicago"].startswith("“Why?” n.d. Radio broadcast")
    assert "year" not in citations["BibTeX"]


def test_a_link_shows_the_same_words_after_a_new_transcription(as_reader, broadcast):
    link = quotation(as_reader, broadcast, first=3, last=3).link
    publish(broadcast, make_transcript("Quite other words were heard this time."))
    page = as_reader.get(link).text
    assert '<span id="cited" class="cited">ferry</span>' in page
    assert "has been revised since" in page


def test_subtitles_of_a_passage_are_timed_to_its_clip(as_reader, broadcast):
    assert quotation(as_reader, broadcast, first=3, last=4).clip == (1.4, 2.5)
    subtitles = as_reader.get(f"/broadcasts/{broadcast.pk}/transcript.srt?first=3&last=4").text
    assert subtitles == "1\n00:00:00,100 --> 00:00:01,100\nferry returned\n\n"


@pytest.mark.parametrize(
    "query",
    ["first=0&last=10", "first=-1&last=2", "revision=2", "revision=x", f"revision={'9' * 30}", "last=²"],
)
def test_a_damaged_link_shows_no_other_words(as_reader, broadcast, query):
    for page in ("", "cite/"):
        assert as_reader.get(f"/broadcasts/{broadcast.pk}/{page}?{query}").status_code == 404


@given(st.text(st.sampled_from("ab{}\\%$#&_~^@\n\x00 ,")))
def test_no_title_escapes_its_bibtex_field(title):
    entry = bibtex(Source("key", title, "", "", None, True, 1, 0, 1, "https://archive.example/"))
    line = entry.splitlines()[1]
    assert len(entry.splitlines()) == 6
    assert line.startswith("  title = {{")
    assert line.endswith("}},")
    bare = line[12:-3]
    for command in ("braceleft", "braceright", "backslash", "asciitilde", "asciicircum"):
        bare = bare.replace(f"\\text{command}{{}}", "")
    for character in "&%$#_":
        bare = bare.replace(f"\\{character}", "")
    assert set(bare) <= set("ab@ ,")
