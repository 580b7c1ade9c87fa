"""Relative-entropy pruning (Stolcke 1998): drop the n-grams whose loss changes the model least."""

from dataclasses import replace

import numpy as np

from recognizer.ngram.trigrams import Floats, Order, Trigrams, ending_of, history_of

_TINY = 1e-12


def prune(model: Trigrams, budget: int) -> Trigrams:
    """The model with at most `budget` bigrams and trigrams together. Every word stays."""
    unigrams, bigrams, trigrams = model.orders
    if len(bigrams.grams) + len(trigrams.grams) <= budget:
        return model
    bigram_harm, trigram_harm = _harm(unigrams, bigrams, 2), _harm(bigrams, trigrams, 3)
    # KenLM reaches a trigram only through both of its bigrams.
    for inner in (history_of(trigrams.grams), ending_of(trigrams.grams, 2)):
        np.maximum.at(bigram_harm, bigrams.rows(inner), trigram_harm)
    threshold = np.partition(np.concatenate([bigram_harm, trigram_harm]), -budget - 1)[-budget - 1]
    orders = (unigrams, _only(bigrams, bigram_harm > threshold), _only(trigrams, trigram_harm > threshold))
    return _renormalized(replace(model, orders=orders))


def _left_over(lower: Order, histories: np.ndarray, probabilities: Floats) -> Floats:
    """For each history, the probability that its listed words do not take."""
    return np.maximum(1 - np.bincount(histories, probabilities, len(lower.grams)), _TINY)


def _harm(lower: Order, order: Order, length: int) -> Floats:
    """The relative entropy between the model and the model without each n-gram."""
    histories = lower.rows(history_of(order.grams))
    own, shorter = order.probabilities, lower.probabilities[lower.rows(ending_of(order.grams, length - 1))]
    left = _left_over(lower, histories, own)[histories]
    new_backoff = (left + own) / (_left_over(lower, histories, shorter)[histories] + shorter)
    change = own * np.log(new_backoff * shorter / own) + left * np.log(
        new_backoff / lower.backoffs[histories]
    )
    # Kneser-Ney's lower orders are no marginals, so a history's probability is taken from its count.
    return -np.bincount(histories, order.counts)[histories] * change


def _only(order: Order, kept: np.ndarray) -> Order:
    return Order(order.grams[kept], order.counts[kept], order.probabilities[kept], order.backoffs[kept])


def _renormalized(model: Trigrams) -> Trigrams:
    orders = list(model.orders)
    for length in (2, 3):
        lower, order = orders[length - 2 : length]
        histories = lower.rows(history_of(order.grams))
        shorter = lower.probabilities[lower.rows(ending_of(order.grams, length - 1))]
        backoffs = _left_over(lower, histories, order.probabilities) / _left_over(lower, histories, shorter)
        orders[length - 2] = replace(lower, backoffs=backoffs)
    return replace(model, orders=tuple(orders))
