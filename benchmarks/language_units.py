"""Experiments with the units of the background model: classes, multiwords, morphs, roots and endings.

    python -m benchmarks.language_units NEWS.jsonl.gz LANGUAGE

Perplexity is per word, over the held-out words of one vocabulary, so every row predicts the same words.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from rapidfuzz.distance import Prefix

from benchmarks.news_files import news_parser, read_documents
from recognizer.ngram.background import CLASSES, LEAST_COUNT, RARE, class_of
from recognizer.ngram.building import read_news
from recognizer.ngram.corpus import corpus_of, token_of
from recognizer.ngram.endings import WHOLE_WORDS, Endings, write_endings
from recognizer.ngram.estimation import estimate
from recognizer.ngram.interpolation import fit_weights, perplexity
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.trigrams import END, START, Floats
from retrieval.languages import Language

MULTIWORDS = 200
SHORT_WORD = 3  # letters

Sentences = list[list[str]]
Units = Callable[[Sequence[str]], list[list[str]]]  # each word's units; none if an earlier unit covers it


class Experiment:
    def __init__(self, language: Language, training: Sentences, held_out: Sentences) -> None:
        self.language, self.written = language, (training, held_out)
        self.token = cache(lambda word: token_of(word, language))
        self.counts = Counter(self.token(word) for words in training for word in words)
        self.frequent = dict(self.counts.most_common(WHOLE_WORDS))
        self.training, self.held_out = (
            [list(map(self._classed, words)) for words in text] for text in self.written
        )
        self.is_known = np.array(
            [token not in CLASSES for tokens in self.held_out for token in [*tokens, "</s>"]]
        )

    def _classed(self, word: str) -> str:
        token = self.token(word)
        return token if self.counts[token] >= LEAST_COUNT else class_of(word)

    def probabilities(self, units_of: Units) -> Floats:
        """Of each held-out word and sentence end, under a trigram model of other units."""
        corpus = corpus_of([unit for units in units_of(tokens) for unit in units] for tokens in self.training)
        scorer, logs = Scorer.of(estimate(corpus.written, corpus.text)), []
        for tokens in self.held_out:
            words = [*units_of(tokens), ["</s>"]]
            scores = scorer.scores([["<s>", *(unit for units in words for unit in units)]]).probabilities[1:]
            owners = np.repeat(np.arange(len(words)), [len(units) for units in words])
            logs.append(np.bincount(owners, np.log(scores), len(words)))
        return np.exp(np.concatenate(logs))

    def words(self) -> Floats:
        return self.probabilities(lambda tokens: [[token] for token in tokens])

    def one_class(self) -> Floats:
        return self.probabilities(lambda tokens: [[RARE if token in CLASSES else token] for token in tokens])

    def multiwords(self) -> Floats:
        """A short word is joined to its frequent neighbour."""
        pairs = Counter(pair for tokens in self.training for pair in pairwise(tokens))
        short = (
            pair
            for pair, _ in pairs.most_common()
            if min(map(len, pair)) <= SHORT_WORD and not {*pair} & {*CLASSES}
        )
        joined = set(islice(short, MULTIWORDS))

        def units_of(tokens: Sequence[str]) -> list[list[str]]:
            units = [[token] for token in tokens]
            for index, pair in enumerate(pairwise(tokens)):
                if units[index] and pair in joined:
                    units[index : index + 2] = ["_".join(pair)], []
            return units

        return self.probabilities(units_of)

    def morphs(self) -> Floats:
        """All but the frequent words are cut into stem and ending."""

        @cache
        def cut(token: str) -> list[str]:
            length = Prefix.similarity(self.language.fold(token), self._root(token))
            is_whole = token in self.frequent or not 3 <= length < len(token)
            return [token] if is_whole or token in CLASSES else [token[:length], f"+{token[length:]}"]

        return self.probabilities(lambda tokens: list(map(cut, tokens)))

    def roots(self) -> Floats:
        """The root after the roots before it, times the form's share of its root."""
        root, forms, roots = (
            cache(self._root),
            Counter(token for row in self.training for token in row),
            Counter(),
        )
        for token, count in forms.items():
            roots[root(token)] += count
        shares = [[*(forms[token] / (roots[root(token)] or 1) for token in row), 1] for row in self.held_out]
        return self.probabilities(lambda tokens: [[root(token)] for token in tokens]) * np.concatenate(shares)

    def _root(self, token: str) -> str:
        return token if token in CLASSES else self.language.stem(token) or token

    def endings(self) -> Floats:
        training, held_out = self.written
        rows = [["<s>", *words, "</s>"] for words in held_out]
        flat = [word for row in rows for word in row]
        with TemporaryDirectory() as folder:
            write_endings(corpus_of(training), self.language, Path(folder))
            found = Endings(Path(folder)).probabilities(rows, {word: self.token(word) for word in flat})
        return found[np.array(flat) != "<s>"]


def main() -> None:
    arguments = news_parser(__doc__).parse_args()
    news = read_news(arguments.language, read_documents(arguments.news, arguments.language), set_size=1000)
    text, written = news.corpus.text, news.corpus.written
    bounds = zip(np.flatnonzero(text == START) + 1, np.flatnonzero(text == END), strict=True)
    training = [[written[word] for word in text[start:end].tolist()] for start, end in bounds]
    held_out = [words for article in news.held_out[0] for words in article.sentences]
    experiment = Experiment(arguments.language, training, held_out)

    words = experiment.words()[experiment.is_known]
    half = len(words) // 2  # the first half fits the weights, the second is measured
    baseline = perplexity(words[half:])
    print(f"{'Units':<12}{'Alone':>8}{'Mixed with words':>18}\n{'words':<12}{baseline:>8.1f}")
    for run in (
        experiment.one_class,
        experiment.multiwords,
        experiment.morphs,
        experiment.roots,
        experiment.endings,
    ):
        both = np.array([words, run()[experiment.is_known]])
        # Endings alone leave nothing to a word whose capital, or lack of one, is new.
        alone = f"{perplexity(both[1, half:]) / baseline - 1:+.1%}" if both[1].all() else ""
        row = f"{run.__name__:<12}{alone:>8}"
        if run in (
            experiment.roots,
            experiment.endings,
        ):  # the others give no distribution over the next word
            row += f"{perplexity(fit_weights(both[:, :half]) @ both[:, half:]) / baseline - 1:>+18.1%}"
        print(row, flush=True)


if __name__ == "__main__":
    main()
