import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from recognizer.adaptation.confusions import confusion_costs, count_confusions, heard_given_said
from recognizer.adaptation.decision import Verdict, heard_out
from recognizer.adaptation.phones import CODE_COUNT, distances, feature_costs, pronounce, skeleton
from recognizer.adaptation.signatures import nearest, signatures
from retrieval.languages import get_language
from tests.recognizer.adaptation.made_up import listener

phones = st.text([chr(code) for code in range(33, 39)], max_size=8)
pairs = st.lists(st.tuples(phones, phones), min_size=1, max_size=6)


def said(*words):
    return pronounce(words, get_language("en"))


@given(pairs)
def test_with_equal_costs_the_distance_is_levenshteins(pairs):
    found = distances(*zip(*pairs, strict=True), 1 - np.eye(CODE_COUNT))
    assert found.tolist() == [Levenshtein.distance(*pair) for pair in pairs]


def test_phones_that_share_features_are_nearer():
    voiced, unrelated = distances(said("pat", "pat"), said("bat", "rat"), feature_costs())
    assert (voiced, unrelated) == (0.25, 1)


def test_a_skeleton_ignores_vowels_alone():
    shannon, shannen, iran, iraq = map(skeleton, said("Shannon", "Shannen", "Iran", "Iraq"))
    assert shannon == shannen
    assert iran != iraq


@given(pairs)
def test_discounted_confusions_sum_to_one_and_leave_none_impossible(pairs):
    probabilities = heard_given_said(count_confusions(pairs))
    assert np.allclose(probabilities.sum(axis=0), 1, atol=1e-4)
    assert probabilities.min() > 0


def test_without_counts_confusions_cost_what_their_features_do():
    assert np.allclose(confusion_costs(count_confusions([])), feature_costs(), atol=1e-5)


def test_signatures_find_a_misspelt_word_among_thousands():
    words = np.array([word.encode() for word in get_language("en").frequent_words(5000)], "S36")
    asked = signatures(np.array([b"goverment"], "S36"))[:, 0]
    assert b"government" in words[nearest(asked, signatures(words), 5)]


@given(st.floats(0.01, 20), st.floats(-24, 5), st.floats(0.5, 2))
def test_listening_gives_up_only_on_offers_that_cannot_win(prior, audio, weight):
    [verdict] = heard_out([Verdict(None, prior, audio_weight=weight)], listener(audio))
    assert max(verdict.margin, 1e-6) == max(Verdict(None, prior, audio, audio_weight=weight).margin, 1e-6)
