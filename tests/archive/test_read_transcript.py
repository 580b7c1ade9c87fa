import datetime as dt
from dataclasses import replace

import pytest

from archive.models import Visibility
from archive.transcripts.revisions import publish
from recognizer.transcript import Change, Gap, Story
from retrieval.models import Article
from tests.factories import make_broadcast, make_transcript


@pytest.fixture
def article(db):
    text = "The ferry is back. " + "More follows. " * 60 + "The last sentence."
    published = dt.datetime(2024, 7, 1, tzinfo=dt.UTC)
    url = "https://news.example/ferry"
    return Article.objects.create(
        title="Ferry returns", text=text, url=url, language="en", published=published
    )


def covering(article, **fields):
    broadcast = make_broadcast(**fields)
    stories = [Story(0, 1, "Weather"), Story(1, 2, "The ferry", [article.pk, article.pk + 1])]
    publish(broadcast, make_transcript("Rain today. Ferry back.", stories=stories))
    return broadcast


def page_of(client, transcript):
    broadcast = make_broadcast()
    publish(broadcast, transcript)
    return client.get(broadcast.get_absolute_url()).text


def test_doubtful_words_and_gaps_are_marked(as_reader):
    transcript = make_transcript("sure unsure", gaps=[Gap(61, 70)])
    transcript.words[1].confidence = 0.3
    page = page_of(as_reader, transcript)
    assert "<span>sure</span>" in page
    assert 'class="doubtful">unsure</span>' in page
    assert "Not transcribed: speech from 1:01 to 1:10" in page


def test_a_story_without_a_title_is_headed_by_its_opening_words(as_reader):
    stories = [Story(0, 1, "Weather"), Story(1, 9)]
    page = page_of(
        as_reader, make_transcript("Rain today. The old ferry is back at the pier, at last.", stories=stories)
    )
    heading = "“The old ferry is back at the pier …”"
    assert f"{heading}</h2>" in page
    assert heading in as_reader.get("/").text


def test_a_correction_names_what_was_heard_and_its_source(as_reader):
    page = page_of(as_reader, make_transcript("Captain Lindqvist spoke", heard={"Lindqvist": "Lindvist"}))
    assert "was first heard as “Lindvist”" in page
    assert '<a href="https://news.example/a" rel="noreferrer">Report</a>' in page


def test_markup_in_words_titles_and_sources_stays_text(as_reader):
    markup = '"><img/src=x>'
    transcript = make_transcript(markup, stories=[Story(0, 1, markup)])
    transcript.changes = [Change(markup, markup, 0, 0.4, "okapi", "https://news.example/" + markup, markup)]
    transcript.changes.append(replace(transcript.changes[0], source_url="javascript:alert(1)"))
    page = page_of(as_reader, transcript)
    assert "<img/src" not in page
    assert "javascript:" not in page


@pytest.mark.parametrize(("text", "says"), [(None, "No transcript yet"), ("", "No speech was found")])
def test_a_broadcast_without_words_says_why(as_reader, text, says):
    assert says in as_reader.get(make_broadcast(text).get_absolute_url()).text


@pytest.mark.parametrize(
    ("text", "moment"),
    [("65.5", 65.5), ("1:05", 65), ("1:00:05", 3605), ("nan", None), ("-3", None), ("x", None)],
)
def test_a_moment_is_given_in_seconds_or_as_on_a_clock(as_reader, text, moment):
    assert as_reader.get(make_broadcast("words").get_absolute_url(), {"t": text}).context["moment"] == moment


def test_a_story_and_its_article_link_to_each_other(as_reader, article):
    broadcast = covering(article)
    assert f'href="/articles/{article.pk}/"' in as_reader.get(broadcast.get_absolute_url()).text
    assert f'href="{broadcast.get_absolute_url()}?t=1.0"' in as_reader.get(f"/articles/{article.pk}/").text


def test_an_article_lists_neither_hidden_broadcasts_nor_replaced_stories(as_reader, article):
    covering(article, visibility=Visibility.RESTRICTED)
    publish(covering(article), make_transcript("Something else."))
    assert list(as_reader.get(f"/articles/{article.pk}/").context["page"]) == []


def test_only_editors_see_an_articles_full_text(as_reader, as_editor, article):
    page = as_reader.get(f"/articles/{article.pk}/").text
    assert "The ferry is back." in page
    assert 'href="https://news.example/ferry"' in page
    assert "The last sentence." not in page
    assert "The last sentence." in as_editor.get(f"/articles/{article.pk}/").text
