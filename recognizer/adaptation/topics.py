"""A story's articles, weighted by how well they predict its words, and the vocabulary that they bring."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from recognizer.adaptation.days import counts_on
from recognizer.adaptation.heard import Place
from recognizer.adaptation.sources import Report, Sources
from recognizer.adaptation.tally import Spellings, sentences_of
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.story import story_model

ARTICLES = 12  # retrieved for a story
LONGEST_ARTICLE = 12_000  # characters
LEAST_WEIGHT = 0.003
RELATED_WEIGHT = 0.04  # from here on an article is listed with the story
USUAL_WORDS = 400_000  # the days' news weighs as much as general use once it has this many words
TITLE_WORDS = 8


@dataclass(frozen=True)
class Reading:
    report: Report
    sentences: list[list[str]]
    keyed: list[list[str]]

    @cached_property
    def shares(self) -> dict[str, float]:
        counts = Counter(key for sentence in self.keyed for key in sentence)
        total = counts.total()
        return {key: count / total for key, count in counts.items()}


class Topic:
    def __init__(self, story: Sequence[Place], sources: Sources) -> None:
        self.story, self.sources = story, sources
        ids = list(sources.related([place.text for place in story], ARTICLES))
        readings = [_read(report, sources) for report in sources.reports(ids)]
        weights = self._fit(readings)
        self.readings = [
            (weights[at], readings[at]) for at in np.argsort(-weights) if weights[at] > LEAST_WEIGHT
        ]
        self.weight = sum(weight for weight, _ in self.readings)
        self.shares: Counter[str] = Counter()
        for weight, reading in self.readings:
            self.shares.update({key: weight * share for key, share in reading.shares.items()})

    @property
    def reports(self) -> list[Report]:
        return [reading.report for weight, reading in self.readings if weight >= RELATED_WEIGHT]

    @property
    def title(self) -> str:
        """The headline of its best article, or its own first words."""
        if self.reports and self.reports[0].title.strip():
            return self.sources.language.tidy(self.reports[0].title.strip())
        opening = " ".join(place.word.text for place in self.story[:TITLE_WORDS])
        return opening.rstrip(".,;:") + "…" * (len(self.story) > TITLE_WORDS)

    @cached_property
    def spellings(self) -> dict[str, tuple[str, float]]:
        votes = Spellings(self.sources.language)
        for _, reading in self.readings:
            votes.add(reading.sentences[:1], is_headline=True)
            votes.add(reading.sentences[1:])
        return votes.winners()

    @cached_property
    def pairs(self) -> Counter[tuple[str, str]]:
        """The share of each pair of neighbouring words."""
        shares: Counter[tuple[str, str]] = Counter()
        for weight, reading in self.readings:
            counts = Counter(pair for sentence in reading.keyed for pair in pairwise(sentence))
            scale = weight / sum(map(len, reading.keyed))
            shares.update({pair: count * scale for pair, count in counts.items()})
        return shares

    @cached_property
    def model(self) -> Scorer | None:
        weighted = [
            (read.sentences, weight / sum(map(len, read.sentences))) for weight, read in self.readings
        ]
        return story_model(self.sources.language, weighted)

    def source_of(self, keys: Sequence[str]) -> Report | None:
        found = (reading.report for _, reading in self.readings if all(key in reading.shares for key in keys))
        return next(found, None)

    def usual(self, keys: Sequence[str]) -> np.ndarray:
        """Each word's probability in the news of these days, whatever the subject."""
        general, days = self.sources.lexicon.frequencies_of(keys), self.sources.days
        total = sum(float(day.counts.sum()) for day in days)
        return (USUAL_WORDS * general + counts_on(days, keys)) / (USUAL_WORDS + total)

    def _fit(self, readings: Sequence[Reading]) -> np.ndarray:
        """Expectation maximization of a mixture of the articles and usual language, on the heard words."""
        keys = [place.key for place in self.story]
        rows = [[reading.shares.get(key, 0) for key in keys] for reading in readings]
        chances = np.array([*rows, self.usual(keys)])
        weights = np.full(len(chances), 1 / len(chances))
        for _ in range(12):
            parts = weights[:, None] * chances
            weights = (parts / parts.sum(axis=0)).mean(axis=1)
        return weights[:-1]


def _read(report: Report, sources: Sources) -> Reading:
    language = sources.language
    sentences = sentences_of(f"{report.title}\n{report.text[:LONGEST_ARTICLE]}", language)
    joined = [word for sentence in sentences for word in sentence if not word.isalnum()]
    sentences += [[part] for word in joined for part in word.removesuffix("'s").split("-") if part != word]
    return Reading(report, sentences, [[language.key(word) for word in sentence] for sentence in sentences])
