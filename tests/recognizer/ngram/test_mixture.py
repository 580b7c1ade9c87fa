import datetime as dt

import numpy as np
import pytest

from recognizer.ngram import building
from recognizer.ngram.background import CLASSES
from recognizer.ngram.building import build, read_news
from recognizer.ngram.corpus import Cleaner
from recognizer.ngram.story import story_model
from recognizer.ngram.trigrams import MARKERS
from retrieval.languages import get_language
from tests.recognizer.ngram.conftest import LAST_DAY

ENGLISH = get_language("en")


@pytest.fixture(scope="module")
def news(documents):
    return read_news(ENGLISH, documents)


@pytest.fixture(scope="module")
def model(documents, news, tmp_path_factory):
    def of_the_same_day(document, words):
        return [other for other in documents if other.day == document.day]

    return build(ENGLISH, news, of_the_same_day, tmp_path_factory.mktemp("models"))


def likelier(model, one, other, story=None):
    first, second = model.log_probabilities([one.split(), other.split()], story)
    return first > second


def test_a_new_name_inherits_the_contexts_of_known_names(model):
    assert likelier(model, "with mayor Zorbel today", "with mayor zorbel today")
    assert likelier(model, "with mayor Zorbel today", "with Zorbel mayor today")


def test_an_unseen_word_is_as_likely_as_its_fragments(model):
    assert likelier(model, "with mayor Kalomirentu", "with mayor Qxzwjyfhgpb")


def test_no_word_is_impossible(model):
    assert np.isfinite(model.log_probabilities([["x" * 5000, "", "two words", "日本", "<unk>"], []])).all()


def test_the_articles_of_a_story_favour_their_own_spelling(model):
    story = story_model(ENGLISH, [([["with", "mayor", "Halloumi"]], 1)])
    assert likelier(model, "with mayor Kalomi", "with mayor Halloumi")
    assert likelier(model, "with mayor Halloumi", "with mayor Kalomi", story)


def test_the_model_of_endings_sums_to_one_over_the_words_of_the_news(model, news):
    words = [word for word in news.corpus.written if word not in MARKERS + CLASSES]
    token = {word: ENGLISH.key(word) for word in words} | {"</s>": "</s>"}
    # "Today" and "today" are one word if it is frequent, and two otherwise.
    distinct = {word if token[word] not in model.endings._scorer else token[word] for word in token}
    token |= {word: word for word in distinct - token.keys()}
    rows = [["the", word] for word in distinct]
    assert model.endings.probabilities(rows, token)[1::2].sum() == pytest.approx(1, abs=0.01)


def test_the_weights_of_every_context_sum_to_one(model):
    assert model.weights.sum(axis=1) == pytest.approx(1)


def test_the_last_week_counts_only_for_a_broadcast_of_that_time(model):
    assert model.for_day(LAST_DAY + dt.timedelta(1)).recent
    assert model.for_day(LAST_DAY - dt.timedelta(30)).recent is None
    assert model.for_day(None).recent is None


def test_held_out_sentences_are_not_in_the_training_text(documents):
    copied = [*documents[:10], documents[9], *documents[10:20]]
    (held_out,) = read_news(ENGLISH, copied).held_out
    assert [article.document for article in held_out] == [documents[18]]


def test_reading_stops_at_the_limit_of_training_words(documents, monkeypatch):
    monkeypatch.setattr(building, "MOST_TRAINING_WORDS", 100)
    remaining = iter(documents)
    assert 100 <= read_news(ENGLISH, remaining).corpus.word_count < 150
    assert next(remaining) == documents[3]


@pytest.mark.parametrize(
    "line",
    [
        "Home | Sport | Weather",
        "Read more at https://news.example/a today",
        "Results 12 14 3 27 88",
        "Share",
        "Die regierung beschließt heute ein neues gesetz",
        "LONDON - The ferry left the harbour an hour late on Monday.",
        "word " * 101,
    ],
)
def test_junk_and_copies_are_dropped(line):
    kept = Cleaner(ENGLISH).sentences(f"The ferry left the harbour an hour late on Monday.\n{line}")
    assert [words[1] for words in kept] == ["ferry"]
