"""What the selection criteria share about one story. Each part is worked out when first asked for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from recognizer.adaptation.heard import Place, Span
from recognizer.adaptation.lexicon import texts
from recognizer.adaptation.matching import (
    Entry,
    Neighbours,
    best_of_each,
    entries_of,
    entry_at,
    homophones,
    near_pairs,
    neighbours,
)
from recognizer.adaptation.phones import distances
from recognizer.adaptation.sources import Sources
from recognizer.adaptation.topics import Topic

Pairs = Iterator[tuple[Span, Entry]]

FAR, NEAR = 0.56, 0.34  # edit distances, as a share of the length
TOPICAL_WORDS, TOPICAL_PHRASES = 600, 200
OWN_WORDS = 1_000
BEST_OF_LEXICON = 4  # words a span and criterion
NATS_A_DISTANCE = 25  # how much rarer a word may be than one that is wholly different


@dataclass(frozen=True)
class Clues:
    spans: Sequence[Span]
    topic: Topic
    sources: Sources
    own_words: Sequence[Entry]  # the rare words of the whole broadcast

    @cached_property
    def doubtful(self) -> list[Span]:
        """The spans with a word that is unsure or rare."""
        return [span for span in self.spans if not span.is_clear]

    @cached_property
    def words(self) -> list[Span]:
        return [span for span in self.doubtful if len(span.places) == 1]

    @cached_property
    def joined(self) -> list[Span]:
        return [span for span in self.doubtful if len(span.places) == 2]

    @cached_property
    def by_letters(self) -> Neighbours:
        lexicon = self.sources.lexicon
        return neighbours([span.letters for span in self.words], lexicon.keys, lexicon.letter_signatures, FAR)

    @cached_property
    def by_phones(self) -> Neighbours:
        return self.sounding_like(self.words)

    @cached_property
    def topical(self) -> list[Entry]:
        """The words and two-word names that the story's articles use most beyond their usual rate."""
        topic, frequencies_of = self.topic, self.sources.lexicon.frequencies_of
        usual = dict(zip(topic.shares, frequencies_of(topic.shares).tolist(), strict=True))
        words = {
            (key,): share * np.log(share / usual[key])
            for key, share in topic.shares.items()
            if key[:1].isalpha()
        }
        pairs = {
            (left, right): share * np.log(share / max(usual[left], usual[right]))
            for (left, right), share in topic.names.items()
        }
        chosen = _best(words, TOPICAL_WORDS) + _best(pairs, TOPICAL_PHRASES)
        return self.entries([[topic.spellings[key][0] for key in keys] for keys in chosen])

    def entries(self, phrases: Sequence[Sequence[str]]) -> list[Entry]:
        return entries_of(phrases, self.sources.language, self.sources.lexicon)

    def near(self, entries: Sequence[Entry]) -> Pairs:
        """A doubtful span may be far from an entry; a clear one has to sound like it."""
        clear = [span for span in self.spans if span.is_clear]
        return chain(near_pairs(self.doubtful, entries, FAR), homophones(clear, entries))

    def sounding_like(self, spans: Sequence[Span]) -> Neighbours:
        lexicon = self.sources.lexicon
        return neighbours([span.phones for span in spans], lexicon.phones, lexicon.phone_signatures, FAR)

    def reweighed(self, costs: np.ndarray) -> Neighbours:
        """The neighbours by phones, with their distances under other costs."""
        found = self.by_phones
        heard = [self.words[at].phones for at in found.spans]
        said = texts(self.sources.lexicon.phones[found.rows])
        lengths = [max(len(one), len(other), 1) for one, other in zip(heard, said, strict=True)]
        return Neighbours(found.spans, found.rows, distances(heard, said, costs) / lengths)

    def likeliest(
        self, spans: Sequence[Span], found: Neighbours, reach: float, frequencies: np.ndarray | None = None
    ) -> Pairs:
        """For each span, the few neighbours within reach that are nearest and most frequent."""
        lexicon = self.sources.lexicon
        frequencies = lexicon.frequencies[found.rows] if frequencies is None else frequencies
        within = np.flatnonzero((found.distances <= reach) & (frequencies > 0))
        costs = NATS_A_DISTANCE * found.distances[within] - np.log(frequencies[within])
        for at in within[best_of_each(found.spans[within], costs, BEST_OF_LEXICON)]:
            yield spans[found.spans[at]], entry_at(found.rows[at], lexicon)


def own_words(places: Sequence[Place], sources: Sources) -> list[Entry]:
    """The broadcast's rare words, those heard most often first."""
    counts = Counter(place.text for place in places if place.is_rare and not place.is_fixed)
    return entries_of(
        [[word] for word, _ in counts.most_common(OWN_WORDS)], sources.language, sources.lexicon
    )


def _best(scores: Mapping[Any, float], count: int) -> list[tuple[str, ...]]:
    return sorted((key for key in scores if scores[key] > 0), key=lambda key: -scores[key])[:count]
