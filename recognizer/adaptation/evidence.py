"""What speaks for and against each offer, apart from the audio."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from recognizer.adaptation.clues import Clues
from recognizer.adaptation.heard import Place
from recognizer.adaptation.offers import Offer
from recognizer.adaptation.phones import distances, feature_costs


def evidence(offers: Sequence[Offer], clues: Clues, places: Sequence[Place]) -> dict[str, np.ndarray]:
    topic, lex = clues.topic, clues.sources.lexicon
    keys = list({k for o in offers for k in o.entry.keys} | {p.key for p in places})
    usual = dict(zip(keys, topic.usual(keys).tolist()))
    general = dict(zip(keys, lex.frequencies_of(keys).tolist()))
    known = dict(zip(keys, (lex.rows(keys) >= 0).tolist()))
    adapted = {k: (1 - topic.weight) * usual[k] + topic.shares[k] for k in keys}
    own = Counter(p.key for p in topic.story)

    def diff(f):
        return np.array([sum(map(f, o.entry.keys)) - sum(f(p.key) for p in o.span.places) for o in offers])

    def ctx(o, ks):
        s = o.span
        left = [places[s.first - 1].key] if not s.places[0].opens_sentence else []
        right = [places[s.last].key] if s.last < len(places) and not places[s.last].opens_sentence else []
        return sum(
            np.log1p(0.5 * topic.pairs[a, b] / (adapted[a] * adapted[b]))
            for a, b in pairwise([*left, *ks, *right])
            if (a, b) in topic.pairs
        )

    from math import log

    hp, sp = [o.span.phones for o in offers], [o.entry.phones for o in offers]
    d = distances(hp, sp, feature_costs())
    n = np.array([max(len(a), len(b), 1) for a, b in zip(hp, sp)])
    return {
        "topic": diff(lambda k: log(adapted[k] / usual[k])),
        "days": diff(lambda k: log(usual[k] / general[k])),
        "general": diff(lambda k: log(general[k])),
        "unknown": diff(lambda k: not known[k]),
        "count": diff(lambda k: 1),
        "own": np.array([min(own[k] for k in o.entry.keys) > 0 for o in offers]) * 1.0,
        "pairs": np.array([ctx(o, o.entry.keys) - ctx(o, o.span.keys) for o in offers]),
        "phones": d / n,
        "phones_abs": d,
        "letters": cpdist(
            [o.span.letters for o in offers],
            [o.entry.letters for o in offers],
            scorer=Levenshtein.normalized_distance,
        ),
        "length": n * 1.0,
        "doubt": np.log(np.array([1.001 - o.span.confidence for o in offers])),
        "heardfreq": np.array([min(log(adapted[k]) for k in o.span.keys) for o in offers]),
        "candfreq": np.array([min(log(adapted[k]) for k in o.entry.keys) for o in offers]),
        "intopic": np.array([all(k in topic.shares for k in o.entry.keys) for o in offers]) * 1.0,
        "heardintopic": np.array([all(k in topic.shares for k in o.span.keys) for o in offers]) * 1.0,
        "weight": np.full(len(offers), topic.weight),
    }
