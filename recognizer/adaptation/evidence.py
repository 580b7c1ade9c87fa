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
    keys = list(
        {k for o in offers for k in o.entry.keys}
        | {p.key for p in places}
        | {k for o in offers for k in o.span.keys}
    )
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
    from recognizer.ngram.story import story_model

    lang, model = clues.sources.language, clues.sources.model
    sm = story_model(lang, [(r.sentences, w / sum(map(len, r.sentences))) for w, r in topic.readings])

    def row(s, words):
        left = [p.text for p in places[max(s.first - 2, 0) : s.first]]
        if s.places[0].opens_sentence:
            left = ["<s>"]
        elif s.first and places[s.first - 1].opens_sentence:
            left = ["<s>", left[-1]]
        right = []
        for p in places[s.last : s.last + 2]:
            if p.opens_sentence:
                right.append("</s>")
                break
            right.append(p.text)
        return [*left, *words, *right]

    def lm(story):
        return model.log_probabilities(
            [row(o.span, o.entry.words) for o in offers], story
        ) - model.log_probabilities([row(o.span, [p.text for p in o.span.places]) for o in offers], story)

    def comp(k):
        if known[k]:
            return False
        return bool(lang.compound_parts(k)) or (
            "-" in k and all(lang.frequency(x) > 1e-7 for x in k.split("-"))
        )

    return {
        "lms": lm(sm),
        "lmb": lm(None),
        "hcomp": np.array([any(comp(k) for k in o.span.keys) for o in offers]) * 1.0,
        "hdict": np.array([all(lang.is_known(k) for k in o.span.keys) for o in offers]) * 1.0,
        "cdict": np.array([all(lang.is_known(k) for k in o.entry.keys) for o in offers]) * 1.0,
        "hcap": np.array(
            [o.span.places[0].text[0].isupper() and not o.span.places[0].opens_sentence for o in offers]
        )
        * 1.0,
        "ccap": np.array([o.entry.words[0][0].isupper() for o in offers]) * 1.0,
        "lendiff": np.array([len(a) - len(b) for a, b in zip(sp, hp)]) * 1.0,
        "hown": np.array([min(own[k] for k in o.span.keys) for o in offers]) * 1.0,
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
