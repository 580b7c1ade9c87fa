"""Both passes with the real model, on the demo's synthetic speech."""

import datetime as dt
import json
import re

import pytest

from archive.server.demo import FOLDER
from recognizer.acoustic.model import MODEL_NAME
from recognizer.pipeline import transcribe
from retrieval.models import Article
from tests.news.press import run

pytestmark = pytest.mark.model

FACTS = json.loads((FOLDER / "bulletin.json").read_bytes())
SCRIPT = " ".join(story["text"] for story in FACTS["script"])
NAMES = re.compile("Tarrowmere|Katharyn|Lindqvist|Velbrooke|Phillipa|Okonnedo|Dravecki|Maryam|Haldayne")


def test_the_demos_news_mends_its_names_and_titles_its_stories(db):
    run("import_articles", FOLDER / "articles.jsonl")
    transcript = transcribe(FOLDER / "bulletin.mp4", "en", dt.date.fromisoformat(FACTS["date"]))
    assert len(NAMES.findall(transcript.first_pass_text)) < len(NAMES.findall(SCRIPT)) / 2
    assert NAMES.findall(transcript.text) == NAMES.findall(SCRIPT)
    assert all(change.after.strip(".,") in SCRIPT and change.source_url for change in transcript.changes)

    ids = list(Article.objects.order_by("pk").values_list("pk", flat=True))
    assert [sorted(story.article_ids) for story in transcript.stories] == [ids[:2], ids[2:4], ids[4:]]
    assert all(story.title for story in transcript.stories)
    assert (transcript.details["model"], transcript.details["articles"]) == (MODEL_NAME, ids)
    assert transcript.details["settings"]["news"] == "2026-03-05 to 2026-03-13"
