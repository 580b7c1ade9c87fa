import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.ngram.arpa import write_arpa
from recognizer.ngram.corpus import corpus_of
from recognizer.ngram.estimation import KNESER_NEY, WITTEN_BELL, estimate
from recognizer.ngram.interpolation import fit_weights, perplexity
from recognizer.ngram.pruning import prune
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import BITS, END, START

WORDS = ["a", "b", "ž", "eightlen", "sixteen-letters!", "donaudampfschifffahrt"]
small_texts = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=12)


def chained_text(seed, sentences=1500):
    """Words with Zipf's frequencies, of which each leans on the one before."""
    steps = np.random.default_rng(seed).zipf(1.4, (sentences, 8))
    return [[f"w{word % 4000}" for word in row] for row in steps + np.roll(steps, 1, axis=1) % 3]


def model_of(sentences, weights=None, **options):
    corpus = corpus_of(sentences)
    return estimate(corpus.written, corpus.text, weights, **options)


@st.composite
def models(draw):
    sentences = draw(st.one_of(small_texts, st.integers(0, 9).map(chained_text)))
    weights = None
    if draw(st.booleans()):
        each = np.random.default_rng(draw(st.integers(0, 9))).uniform(0.01, 2, len(sentences))
        weights = np.repeat(each, [len(sentence) + 2 for sentence in sentences])
    model = model_of(sentences, weights, closed=draw(st.booleans()))
    return prune(model, draw(st.integers(0, len(model)))) if draw(st.booleans()) else model


def some_trigrams(model):
    """Seen ones, ones that back off once, and random ones."""
    random = np.random.default_rng(0).integers(END + 1, len(model.words), (3, 40))
    bigrams = model.orders[1].grams[:: len(model.orders[1].grams) // 40 + 1]
    seen = model.orders[2].grams[:: len(model.orders[2].grams) // 40 + 1]
    unseen = random[0] << 2 * BITS | random[1] << BITS | random[2]
    return np.concatenate([seen, bigrams << BITS | END, random[0, 0] << 2 * BITS | bigrams, unseen])


@given(models())
def test_every_distribution_sums_to_one(model):
    everything = np.arange(len(model.words))
    for history in some_trigrams(model) >> BITS:
        assert model.probabilities(history << BITS | everything).sum() == pytest.approx(1, abs=1e-6)


@given(models())
def test_kenlm_agrees_with_our_scores_from_both_file_formats(tmp_path, model):
    grams = some_trigrams(model)
    rows = [[model.words[gram >> shift & (1 << BITS) - 1] for shift in (2 * BITS, BITS, 0)] for gram in grams]
    scorers = [Scorer.of(model)]
    if len(model.orders[2].grams):  # KenLM reads no ARPA file with an empty order
        write_arpa(model, tmp_path / "model.arpa")
        scorers.append(Scorer(tmp_path / "model.arpa"))
    for scorer in scorers:
        assert scorer.scores(rows).probabilities[2::3] == pytest.approx(model.probabilities(grams), rel=1e-4)


def test_smoothing_follows_the_size_of_the_text():
    assert model_of(chained_text(0)).smoothing == KNESER_NEY
    assert model_of(chained_text(0, sentences=5)).smoothing == WITTEN_BELL


def test_witten_bell_gives_the_textbook_probability():
    model = model_of([["a", "b"], ["a", "b"], ["a", "c"]], closed=True)
    a, b = model.words.index("a"), model.words.index("b")
    # "a" was followed 3 times, by 2 different words; "b" is 2 of the 9 predicted words.
    assert model.probabilities(np.array([a << BITS | b]), 2) == pytest.approx((2 + 2 * 2 / 9) / (3 + 2))


def test_kneser_ney_prefers_a_word_of_many_contexts_to_a_frequent_word_of_one():
    text = [*chained_text(0), *[["san", "francisco"]] * 50, *([f"w{n}", "glasses"] for n in range(1, 11))]
    model = model_of(text)
    unigrams = model.orders[0].probabilities
    assert unigrams[model.words.index("glasses")] > 3 * unigrams[model.words.index("francisco")]
    assert unigrams[START] == 0


def test_pruning_meets_its_budget_and_loses_less_the_more_it_keeps():
    model = model_of(chained_text(0))
    rows = [["<s>", *words] for words in chained_text(0, sentences=300)]
    perplexities = []
    for budget in (0, 200, 2000):
        pruned = prune(model, budget)
        assert 0.9 * budget <= len(pruned) - len(model.words) <= budget
        perplexities.append(perplexity(Scorer.of(pruned).scores(rows).probabilities.reshape(-1, 9)[:, 1:]))
    assert perplexities[0] > perplexities[1] > perplexities[2]


@given(st.floats(0.1, 0.9))
def test_expectation_maximization_finds_the_mixture_that_made_the_text(share):
    sources = np.array([[0.7, 0.2, 0.1], [0.1, 0.1, 0.8]])
    text = np.repeat(np.arange(3), np.round(2000 * np.array([share, 1 - share]) @ sources).astype(int))
    assert fit_weights(sources[:, text]) == pytest.approx([share, 1 - share], abs=0.01)
