import datetime as dt

import pytest
from hypothesis import strategies as st

from archive.search import indexing
from archive.search.finding import find
from retrieval.index import writing
from retrieval.models import Article
from tests.factories import make_broadcast

FILLER = "and so on " * 40  # a minute of speech
PIECES = [
    *(
        "ferry",
        "harbour",
        "ferri",
        "1983",
        "two",
        "thousand",
        "Ђорђе",
        "e-mail",
        "½",
        "²",
        "_",
        "'",
        "’",
        "<b>",
    ),
    *(
        " ",
        " ",
        " ",
        " OR ",
        " AND ",
        " NOT ",
        " NEAR ",
        " NEAR/2 ",
        " -",
        "|",
        "(",
        ")",
        '"',
        "“",
        "‘",
        "*",
        "=",
    ),
    *("~3", " channel:", " language:", "en", " date:", "2024", "..", "-07", ":", "%", "$", "\0", "\n", "\\"),
]
typed_queries = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


@pytest.fixture
def said(db):
    """Adds a broadcast and indexes it."""

    def add(text, **fields):
        broadcast = make_broadcast(text, **fields)
        indexing.sync()
        return broadcast

    return add


def starts(query, **options):
    return [hit.start for hit in find(query, None, **options).hits()]


def broadcasts(query, viewer=None, **options):
    return [group.broadcast for group in find(query, viewer, **options).groups()]


def marked(query):
    return [[text for text, is_marked in hit.snippet.parts if is_marked] for hit in find(query, None).hits()]


def printed(title, day, **fields):
    """Adds an article of a day in July 2024, and indexes it."""
    published = dt.datetime(2024, 7, day, 12, tzinfo=dt.UTC)
    article = Article.objects.create(
        title=title, text=f"{title} {day}.", language="en", published=published, **fields
    )
    writing.sync()
    return article
