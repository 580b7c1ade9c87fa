from functools import cache

import pytest

from recognizer.adaptation import word_lists
from recognizer.adaptation.lexicon import general_lexicon

small_lexicon = cache(lambda language: general_lexicon(language, 20_000))


@pytest.fixture
def archive(db, monkeypatch):
    """An empty archive whose general word list is short, and so quick to pronounce."""
    monkeypatch.setattr(word_lists, "cached_general_lexicon", small_lexicon)
