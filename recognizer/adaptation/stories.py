"""Splitting a broadcast where the subject changes.

A stretch of sentences holds together as far as its words repeat and one article matches all of them.
Dynamic programming finds the split whose stories hold together best.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from recognizer.adaptation.heard import Place
from recognizer.adaptation.sources import Sources

LONGEST_SENTENCE = 60  # words; speech without full stops is cut at its pauses
LONG_PAUSE = 1.2  # seconds
LONGEST_STORY = 80  # sentences
ARTICLES_A_SENTENCE = 30
PRIOR_WORDS = 500  # a story's own words outweigh general usage once it has this many
ARTICLE_WEIGHT = 1.0
PAUSE_WEIGHT = 8.0
STORY_COST = 10.0


def split_stories(places: Sequence[Place], sources: Sources) -> list[range]:
    """The places of each story."""
    sentences = _sentences(places)
    if not sentences:
        return []
    repeats = _Repeats(places, sentences, sources)
    matches = [
        sources.related([places[at].text for at in sentence], ARTICLES_A_SENTENCE) for sentence in sentences
    ]
    costs = STORY_COST - PAUSE_WEIGHT * _pauses(places, sentences)
    best, previous = np.append(0, np.full(len(sentences), -np.inf)), np.zeros(len(sentences) + 1, int)
    for first in range(len(sentences)):
        last = min(first + LONGEST_STORY, len(sentences))
        cohesion = repeats.gains(first, last) + ARTICLE_WEIGHT * _best_article(matches[first:last])
        totals, ends = best[first] + cohesion - costs[first], slice(first + 1, last + 1)
        previous[ends] = np.where(totals > best[ends], first, previous[ends])
        best[ends] = np.maximum(totals, best[ends])
    borders = [len(sentences)]
    while borders[-1]:
        borders.append(previous[borders[-1]])
    return [range(sentences[a].start, sentences[b - 1].stop) for a, b in pairwise(reversed(borders))]


def _sentences(places: Sequence[Place]) -> list[range]:
    starts: list[int] = []
    for at, place in enumerate(places):
        if not starts or place.opens_sentence or _is_break(places[at - 1], place, at - starts[-1]):
            starts.append(at)
    return [range(*pair) for pair in pairwise([*starts, len(places)])]


def _is_break(before: Place, place: Place, words: int) -> bool:
    """Where the first pass wrote no full stop and capital."""
    return place.word.start - before.word.end > LONG_PAUSE or (place.index == 0 and words > LONGEST_SENTENCE)


def _pauses(places: Sequence[Place], sentences: Sequence[range]) -> np.ndarray:
    """How much longer than usual the pause before each sentence is, as a logarithm."""
    pauses = [
        places[now.start].word.start - places[before[-1]].word.end for before, now in pairwise(sentences)
    ]
    lengths = np.log(np.clip(pauses or [1], 0.2, 5))
    return np.append(0, lengths - np.median(lengths))[: len(sentences)]


def _best_article(matches: Sequence[Mapping[int, float]]) -> np.ndarray:
    """For each run of the first sentences, the best Okapi score that one article has for it."""
    totals: dict[int, float] = {}
    best = [0.0]
    for scores in matches:
        totals.update({article: totals.get(article, 0) + score for article, score in scores.items()})
        best.append(max([best[-1], *(totals[article] for article in scores)]))
    return np.array(best[1:])


class _Repeats:
    """How much likelier the words of a stretch are once it may learn from its own earlier ones."""

    def __init__(self, places: Sequence[Place], sentences: Sequence[range], sources: Sources) -> None:
        keys = [place.key for place in places]
        stems = np.unique([sources.language.stem(key) for key in keys], return_inverse=True)[1]
        frequencies = np.zeros(len(keys))
        np.maximum.at(frequencies, stems, sources.lexicon.frequencies_of(keys))
        self._stems, self._expected = stems, PRIOR_WORDS * frequencies[stems].clip(min=1e-6)
        self._borders = np.array([0, *(sentence.stop for sentence in sentences)])

    def gains(self, first: int, last: int) -> np.ndarray:
        """The log-likelihood ratio of each run of sentences that starts with `first`."""
        words = slice(self._borders[first], self._borders[last])
        order = np.argsort(self._stems[words], kind="stable")
        ordered, earlier = self._stems[words][order], np.empty(len(order))
        earlier[order] = np.arange(len(order)) - np.searchsorted(ordered, ordered)
        gains = np.log1p(earlier / self._expected[words]) - np.log1p(np.arange(len(order)) / PRIOR_WORDS)
        return gains.cumsum()[self._borders[first + 1 : last + 1] - words.start - 1]
