"""How likely a spelling is, from the fragments of the words seen: for words outside the vocabulary."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np

from recognizer.ngram.corpus import corpus_of
from recognizer.ngram.estimation import estimate
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import Floats, Trigrams

FRAGMENTS = 2000
LONGEST_FRAGMENT = 4
_MOST_WORDS = 200_000
_SAMPLE = 20_000  # words in which fragments are counted


def fragments_of(word: str, inventory: Container[str]) -> list[str]:
    """The longest known fragment at each step, or else one letter."""
    fragments, start = [], 0
    while start < len(word):
        end = min(start + LONGEST_FRAGMENT, len(word))
        while end > start + 1 and word[start:end] not in inventory:
            end -= 1
        fragments.append(word[start:end])
        start = end
    return fragments


def estimate_fragments(words: Sequence[str], size: int = FRAGMENTS) -> Trigrams:
    """Each word counts once, since new words are like rare ones and not like frequent ones."""
    counts = Counter(
        word[start : start + length]
        for word in words[:: len(words) // _SAMPLE + 1]
        for length in range(2, LONGEST_FRAGMENT + 1)
        for start in range(len(word) - length + 1)
    )
    inventory = dict(counts.most_common(min(size, len(words) // 20)))
    corpus = corpus_of(fragments_of(word, inventory) for word in words[:: len(words) // _MOST_WORDS + 1])
    return estimate(*corpus.mapped(corpus.written, also=inventory))


def spelling_probabilities(model: Scorer, words: Sequence[str]) -> Floats:
    rows = [["<s>", *fragments_of(word, model), "</s>"] for word in words]
    starts = np.cumsum([0, *map(len, rows)])[:-1]
    probabilities = model.scores(rows).probabilities
    probabilities[starts] = 1
    return np.multiply.reduceat(probabilities, starts) if rows else probabilities
