"""With the real model, on synthetic speech."""

import json
from pathlib import Path

import pytest

from recognizer.pipeline import transcribe
from recognizer.transcript import GlossaryTerm
from tests.recognizer.adaptation.made_up import DAY, publish

pytestmark = pytest.mark.model

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAID = json.loads((FIXTURES / "speech.json").read_bytes())["treaty.opus"]
PRINTED = "Envoys from Australia and Iraq did now sign the trade treaty. Slovakia will send 50 observers."


def test_news_of_the_same_words_with_other_countries_and_numbers_changes_nothing(archive):
    article = publish(PRINTED)
    glossary = [GlossaryTerm(name) for name in ("Australia", "Iraq", "Slovakia")]
    transcript = transcribe(FIXTURES / "treaty.opus", "en", DAY, glossary=glossary)
    assert transcript.stories[0].article_ids == [article.pk]
    assert (transcript.text.replace(",", ""), transcript.changes) == (SAID.replace("fifteen", "15"), [])
