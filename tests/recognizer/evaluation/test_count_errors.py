import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from recognizer.adaptation.days import DayCounts
from recognizer.evaluation.alignment import mistakes, scored_words
from recognizer.evaluation.counting import Told, count_borders, count_pass, reference_of
from retrieval.languages import get_language

ENGLISH = get_language("en")
words = st.lists(st.sampled_from(["a", "ferry", "left", "the", "harbor"]), max_size=10)


def told(text, *offered):
    return Told(text.split(), {*text.split(), *offered})


@given(words, words)
def test_the_mistakes_add_up_to_the_edit_distance_and_mend_the_transcript(said, written):
    found, mended = mistakes(said, written), list(written)
    for mistake in reversed(found):
        mended[mistake.written.start : mistake.written.stop] = [said[at] for at in mistake.said]
    assert mended == said
    assert sum(mistake.errors for mistake in found) == Levenshtein.distance(said, written)


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("en", "A 65-year-old in the U.S. paid 5%.", "a sixty five year old in the US paid five percent"),
        ("en", "“It’s Mr. Lee,” she said", "It's Mister Lee, she said."),
        ("de", "Die 21 Maßnahmen", "die einundzwanzig Massnahmen"),
        ("sr", "Ђоковић је победио", "Đoković je pobedio."),
    ],
)
def test_ways_of_writing_the_same_speech_are_no_errors(code, one, other):
    assert scored_words(one, get_language(code)) == scored_words(other, get_language(code))


def test_a_pass_is_counted_against_the_reference_and_the_first_pass():
    days = [DayCounts().plus({"tarrowmere": 1, "okonnedo": 1})]
    reference = reference_of("Ships left Tarrowmere today. Okonnedo went to Velbrooke.", ENGLISH, days)
    first = [told("ships left taro mere today"), told("akanido went to well brook")]
    second = [
        told("chips left tarrowmere today", "ships", "velbrooke"),
        told("akanido went to well brook", "okonnedo"),
    ]
    assert count_pass(reference, first, first)["errors"] == 5
    assert dict(count_pass(reference, second, first)) == {
        **{"words": 8, "errors": 4, "rare_missed": 2, "printed_missed": 1, "fixed": 1, "broken": 1},
        **{"first_missed": 3, "held": 2, "oov": 1, "oov_errors": 2},
    }


def test_a_border_counts_within_five_seconds_and_only_once():
    counts = count_borders([0, 60, 64, 120], [1, 62, 126])
    assert counts == {"true_borders": 3, "found_borders": 2, "right_borders": 1}
