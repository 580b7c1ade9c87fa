import datetime as dt
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from recognizer.evaluation.text import evaluate_text
from recognizer.ngram.news import background_model, build_model
from recognizer.ngram.scoring import Scorer
from retrieval.articles.storing import new_article, store_new
from retrieval.errors import AirdateError
from retrieval.languages import get_language

pytestmark = pytest.mark.django_db
ENGLISH = get_language("en")
ROW = [["opened", "the", "harbour"]]


def publish(documents):
    store_new(
        new_article(
            f"Report {document.id}",
            document.text,
            url="",
            source="Gazette",
            language="en",
            published=dt.datetime.combine(document.day, dt.time(12), dt.UTC),
        )
        for document in documents
    )


def build_models(*arguments):
    output = StringIO()
    call_command("build_models", *arguments, stdout=output)
    return output.getvalue()


def builds(data_dir):
    return set((data_dir / "language-models" / "en").glob("build-*"))


def test_the_command_builds_the_languages_that_have_news_and_can_export_them(documents, data_dir):
    publish(documents[:20])
    assert build_models("--arpa", str(data_dir / "arpa")) == "Built the English models.\n"
    assert "mayor" in Scorer(data_dir / "arpa" / "en.arpa")


def test_the_command_says_when_there_is_no_news():
    assert "no news" in build_models()


def test_the_command_refuses_an_unknown_language():
    with pytest.raises(CommandError, match="not supported"):
        build_models("--language", "tlh")


def test_an_empty_archive_has_a_model_of_general_word_frequencies():
    common, rare = background_model(ENGLISH).log_probabilities([["house"], ["hause"]])
    assert common > rare


def test_a_model_is_built_once_and_again_when_the_news_has_doubled(documents, data_dir):
    publish(documents[:4])
    background_model(ENGLISH)
    publish(documents[4:8])
    background_model(ENGLISH)
    assert len(builds(data_dir)) == 1
    publish(documents[8:9])
    background_model(ENGLISH)
    assert len(builds(data_dir)) == 2


def test_an_article_with_a_mistyped_year_does_not_move_the_last_week(documents):
    publish([*documents[:5], replace(documents[5], day=dt.date(2204, 7, 30))])
    assert background_model(ENGLISH, documents[0].day).recent


def test_a_model_in_use_outlives_the_builds_that_replace_it(documents, data_dir):
    publish(documents[:5])
    model = background_model(ENGLISH)
    before = model.log_probabilities(ROW)
    publish(documents[5:9])
    for _ in range(2):
        build_model(ENGLISH)
    assert model.log_probabilities(ROW) == before != background_model(ENGLISH).log_probabilities(ROW)
    assert len(builds(data_dir)) == 2


def test_a_cancelled_build_leaves_the_current_model(documents, data_dir):
    def cancel_late(fraction):
        if fraction > 0.7:
            raise KeyboardInterrupt

    publish(documents[:5])
    background_model(ENGLISH)
    before = builds(data_dir)
    with pytest.raises(KeyboardInterrupt):
        build_model(ENGLISH, cancel_late)
    background_model(ENGLISH)
    assert builds(data_dir) == before


def test_a_damaged_model_is_built_again(documents, data_dir):
    publish(documents[:5])
    before = background_model(ENGLISH).log_probabilities(ROW)
    (builds(data_dir).pop() / "background.klm").write_bytes(b"cut short")
    assert background_model(ENGLISH).log_probabilities(ROW) == before


def test_the_text_evaluation_shows_what_the_story_model_gains(documents):
    publish(documents)
    report = evaluate_text(ENGLISH)
    perplexities = {row.models: row.same_vocabulary for row in report.perplexities}
    assert perplexities["background + story"] < 0.8 * perplexities["background"]
    assert 0.85 < report.coverage[-1].words < 1  # one word in nine is a name that is seldom seen twice
    assert "Decompounded" in str(report)


def test_the_text_evaluation_says_how_much_news_it_needs(documents):
    publish(documents[:5])
    with pytest.raises(AirdateError, match="at least 20"):
        evaluate_text(ENGLISH)
