"""A model of word endings, which carry an inflected language's grammar even where the words are rare.

Frequent words stand for themselves, and any other for its capital and its last letters. A word's
probability is that of its ending after the endings before it, times its share of the words that end so.
"""

from collections.abc import Container, Sequence
from pathlib import Path

import numpy as np
from marisa_trie import RecordTrie

from recognizer.ngram.background import NUMBER, class_of, token_counts
from recognizer.ngram.binary import write_binary
from recognizer.ngram.corpus import Corpus, token_of
from recognizer.ngram.estimation import estimate
from recognizer.ngram.pruning import prune
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import MARKERS, Floats
from retrieval.languages import Language

WHOLE_WORDS = 1000
ENDING_LETTERS = 2
ENDINGS_BUDGET = 500_000  # bigrams and trigrams


def _unit_of(word: str, token: str, whole: Container[str]) -> str:
    if token in MARKERS or token in whole:
        return token
    kind = class_of(word)
    return kind if kind == NUMBER else kind + token[-ENDING_LETTERS:]


def write_endings(corpus: Corpus, language: Language, folder: Path) -> None:
    tokens = [token_of(word, language) for word in corpus.written]
    counts = token_counts(corpus, tokens)
    whole = dict(counts.most_common(min(WHOLE_WORDS, len(counts) // 20)))
    units = [_unit_of(word, token, whole) for word, token in zip(corpus.written, tokens, strict=True)]
    write_binary(prune(estimate(*corpus.mapped(units)), ENDINGS_BUDGET), folder / "endings.klm")

    totals, pairs = token_counts(corpus, units), token_counts(corpus, list(map(_pair, units, tokens)))
    shares = ((pair, (count / totals[pair.split()[0]],)) for pair, count in pairs.items() if " " in pair)
    RecordTrie("f", shares).save(str(folder / "endings.marisa"))


def _pair(unit: str, token: str) -> str:
    return token if unit == token else f"{unit} {token}"


class Endings:
    def __init__(self, folder: Path) -> None:
        self._scorer = Scorer(folder / "endings.klm")
        self._shares = RecordTrie("f").mmap(str(folder / "endings.marisa"))

    def probabilities(self, rows: Sequence[Sequence[str]], token: dict[str, str]) -> Floats:
        """For each word of the rows, given every word's token. It is 0 for a word that the news lacks."""
        unit = {word: _unit_of(word, token[word], self._scorer) for word in token}
        share = {word: self._share(unit[word], token[word]) for word in token}
        in_context = self._scorer.scores([unit[word] for word in row] for row in rows).probabilities
        return in_context * np.array([share[word] for row in rows for word in row])

    def _share(self, unit: str, token: str) -> float:
        return 1.0 if unit == token else self._shares.get(_pair(unit, token), [(0.0,)])[0][0]
