"""A story's articles, weighted by how well they predict its words, and the vocabulary that they bring."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from recognizer.adaptation.days import counts_on
from recognizer.adaptation.heard import Place
from recognizer.adaptation.sources import Report, Sources
from recognizer.adaptation.tally import Spellings, sentences_of
from recognizer.ngram.held_out import ARTICLE_ROUNDS, STORY_ARTICLES
from recognizer.ngram.interpolation import fit_weights
from recognizer.ngram.scoring import Scorer
from recognizer.ngram.story import story_model

LONGEST_ARTICLE = 12_000  # characters
LEAST_WEIGHT = 0.003
# An article is listed with a story if mixing it in makes each heard word this much likelier, in nats.
RELATED_GAIN, RELATED_SHARE = 0.19, 0.2
USUAL_WORDS = 400_000  # the days' news weighs as much as general use once it has this many words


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
        self.sources = sources
        ids = list(sources.related([place.text for place in story], STORY_ARTICLES))
        readings = [_read(report, sources) for report in sources.reports(ids)]
        keys = [place.key for place in story]
        chances = np.array(
            [*([read.shares.get(key, 0) for key in keys] for read in readings), self.usual(keys)]
        )
        weights = fit_weights(chances, most_rounds=ARTICLE_ROUNDS)[:-1]
        gains = np.log(1 - RELATED_SHARE + RELATED_SHARE * chances[:-1] / chances[-1]).mean(axis=1)
        least = max(RELATED_GAIN, gains.max(initial=0) / 2)
        self.reports = [readings[at].report for at in np.argsort(-gains) if gains[at] >= least]
        self._closeness = list(zip(readings, (gains / RELATED_GAIN).clip(0, 1).tolist(), strict=True))
        self.readings = [
            (weights[at], readings[at]) for at in np.argsort(-weights) if weights[at] > LEAST_WEIGHT
        ]
        self.weight = sum(weight for weight, _ in self.readings)
        self.shares: Counter[str] = Counter()
        for weight, reading in self.readings:
            self.shares.update({key: weight * share for key, share in reading.shares.items()})

    @property
    def title(self) -> str:
        """The headline of its best article, if any is related."""
        return self.sources.language.tidy(self.reports[0].title.strip()) if self.reports else ""

    @cached_property
    def spellings(self) -> dict[str, tuple[str, float]]:
        votes = Spellings(self.sources.language)
        for _, reading in self.readings:
            votes.add(reading.sentences[:1], is_headline=True)
            votes.add(reading.sentences[1:])
        return votes.winners()

    @cached_property
    def names(self) -> Counter[tuple[str, str]]:
        """The share of each pair of neighbouring words with capitals."""
        shares: Counter[tuple[str, str]] = Counter()
        key = self.sources.language.key
        for weight, reading in self.readings:
            scale = weight / sum(map(len, reading.keyed))
            for left, right in chain.from_iterable(map(pairwise, reading.sentences)):
                if left[0].isupper() and right[0].isupper():
                    shares[key(left), key(right)] += scale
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

    def backing(self, keys: Sequence[str]) -> float:
        """1 if a related article prints the words, down to 0 if only articles on other subjects do."""
        return max((close for read, close in self._closeness if all(map(read.shares.get, keys))), default=0)

    def usual(self, keys: Sequence[str]) -> np.ndarray:
        """Each word's probability in the news of these days, whatever the subject."""
        general, days = self.sources.lexicon.frequencies_of(keys), self.sources.days
        total = sum(float(day.counts.sum()) for day in days)
        return (USUAL_WORDS * general + counts_on(days, keys)) / (USUAL_WORDS + total)


def _read(report: Report, sources: Sources) -> Reading:
    language = sources.language
    sentences = sentences_of(f"{report.title}\n{report.text[:LONGEST_ARTICLE]}", language)
    joined = [word for sentence in sentences for word in sentence if not word.isalnum()]
    sentences += [[part] for word in joined for part in word.removesuffix("'s").split("-") if part != word]
    return Reading(report, sentences, [[language.key(word) for word in sentence] for sentence in sentences])
