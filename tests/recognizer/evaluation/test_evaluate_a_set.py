import json
import shutil
from pathlib import Path

import pytest

from recognizer.adaptation.criteria import CRITERIA
from recognizer.adaptation.news import stored_confusions
from retrieval.languages import get_language
from tests.news.press import run
from tests.recognizer.adaptation.made_up import publish

pytestmark = pytest.mark.usefixtures("archive")

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAID = json.loads((FIXTURES / "speech.json").read_bytes())["mayor.opus"]
ROW = {"audio": "mayor.opus", "date": "2024-07-01", "language": "en", "text": SAID}
NEWS = "A library has opened. Mayor Katharyn Lindqvist was there, and Lindqvist took books and bicycles."


@pytest.fixture
def make_set(tmp_path):
    def make(listing):
        shutil.copy(FIXTURES / "mayor.opus", tmp_path)
        (tmp_path / "bulletins.jsonl").write_bytes(
            listing if isinstance(listing, bytes) else listing.encode()
        )
        return tmp_path

    return make


def measured(*arguments):
    return json.loads(run("evaluate", *arguments, "--format", "json")[0])


@pytest.mark.model
def test_a_set_is_measured_by_criterion_and_with_another_weeks_news_and_learnt_from(make_set):
    publish(NEWS)
    folder = make_set(f"\ufeff{json.dumps(ROW)}\r\n\r\n")
    rows = measured(folder, "--criteria")["rows"]
    first, second = rows["first pass"], rows["second pass"]
    assert list(rows)[1:-1] == [name for name in CRITERIA if name != "glossary"]
    assert first["printed_missed"] == first["errors"] == second["fixed"] > 0
    assert (second["wer"], second["wer_change"], second["broken"], second["held"]) == (0, -1, 0, 1)
    assert rows["compounds"]["errors"] == first["errors"]

    shifted = measured(folder, "--shift-days", -30)
    assert (shifted["rows"]["first pass"], shifted["related_articles"]) == (first, 0)

    assert not stored_confusions(get_language("en")).any()
    table = run("evaluate", folder / "bulletins.jsonl", "--learn")[0].splitlines()
    assert table[0].endswith("19 words, related articles: 1")
    assert table[3].split()[:4] == ["second", "pass", "0.00%", "-100.0%"]
    assert stored_confusions(get_language("en")).any()


@pytest.mark.parametrize(
    ("listing", "cause"),
    [
        ("\n", "lists no recording"),
        ("audio,date", "line 1: It is not a JSON object"),
        (json.dumps(ROW).encode("utf-16"), "not UTF-8"),
        ("\n" + json.dumps(ROW | {"text": " "}), "line 2: It has no text"),
        (json.dumps(ROW | {"audio": "other.opus"}), "other.opus does not exist"),
        (json.dumps(ROW | {"date": "soon"}), "soon"),
        (json.dumps(ROW | {"language": "Klingon"}), "Klingon"),
        (json.dumps(ROW | {"stories": [{"end": 3}]}), "needs a start"),
    ],
)
def test_a_bad_listing_is_refused_with_its_cause(make_set, listing, cause):
    _, message, succeeded = run("evaluate", make_set(listing))
    assert not succeeded
    assert cause in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name a set"),
        (["nowhere"], "does not exist"),
        (["--text"], "no news"),
        ([".", "--shift-days=99999"], "36,500"),
    ],
)
def test_a_call_with_nothing_to_measure_is_refused(arguments, cause):
    _, message, succeeded = run("evaluate", *arguments)
    assert not succeeded
    assert cause in message


def test_text_is_measured_for_each_language_that_has_news():
    common = get_language("en").frequent_words(300)
    for number in range(40):
        publish(" ".join(common[number * 7 : number * 7 + 12]) + ".")
    output, _, _ = run("evaluate", "--text")
    assert output.startswith("English: ")
    assert "Perplexity" in output
