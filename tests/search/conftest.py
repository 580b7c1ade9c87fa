import pytest

from archive.search import indexing
from archive.search.finding import find
from tests.factories import make_broadcast

FILLER = "and so on " * 40  # a minute of speech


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
