"""The model of all the news, over an open vocabulary.

A rare word is replaced by its class, so a new name inherits the contexts of the rare names before it.
Its probability is the class's times that of its spelling.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recognizer.ngram.corpus import Corpus, token_of
from recognizer.ngram.estimation import estimate
from recognizer.ngram.fragments import spelling_probabilities
from recognizer.ngram.scoring import Scorer, Scores
from recognizer.ngram.trigrams import MARKERS, Floats, Trigrams
from retrieval.languages import Language

MOST_VOCABULARY = 150_000
LEAST_COUNT = 2
NAME, NUMBER, RARE = CLASSES = ("<name>", "<number>", "<rare>")


def class_of(word: str) -> str:
    return NUMBER if word[:1].isdigit() else NAME if word[:1].isupper() else RARE


def token_counts(corpus: Corpus, tokens: Sequence[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for token, count in zip(tokens, np.bincount(corpus.text, minlength=len(tokens)).tolist(), strict=True):
        counts[token] += count
    for marker in MARKERS:
        del counts[marker]
    return counts


def estimate_background(
    corpus: Corpus, language: Language, classify: Callable[[str], str] = class_of
) -> tuple[Trigrams, list[str]]:
    """The model, and every distinct word of the text."""
    tokens = [token_of(word, language) for word in corpus.written]
    counts = token_counts(corpus, tokens)
    vocabulary = {
        *MARKERS,
        *(token for token, count in counts.most_common(MOST_VOCABULARY) if count >= LEAST_COUNT),
    }
    classed = [
        token if token in vocabulary else classify(word)
        for token, word in zip(tokens, corpus.written, strict=True)
    ]
    return estimate(*corpus.mapped(classed, also=CLASSES)), list(counts)


class BackgroundScores(NamedTuple):
    in_context: Scores  # of the word, or of its class
    spelled: Floats  # of the word within its class; 1 for a word of the vocabulary
    is_known: np.ndarray


class Background:
    def __init__(self, folder: Path) -> None:
        self._scorer, self._fragments = Scorer(folder / "background.klm"), Scorer(folder / "fragments.klm")

    def scores(self, rows: Sequence[Sequence[str]], token: dict[str, str]) -> BackgroundScores:
        """For each word of the rows, given every word's token."""
        unknown = [word for word in token if token[word] not in self._scorer]
        spellings = spelling_probabilities(self._fragments, [token[word] for word in unknown])
        spelled = dict(zip(unknown, spellings, strict=True))
        classed = token | {word: class_of(word) for word in unknown}
        in_context = self._scorer.scores([classed[word] for word in row] for row in rows)
        words = [word for row in rows for word in row]
        return BackgroundScores(
            in_context,
            np.array([spelled.get(word, 1.0) for word in words]),
            np.array([word not in spelled for word in words], bool),
        )
