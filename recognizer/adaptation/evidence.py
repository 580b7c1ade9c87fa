"""What speaks for and against each offer, apart from the audio."""

from collections.abc import Mapping, Sequence

import numpy as np

from recognizer.adaptation.heard import Place, Span
from recognizer.adaptation.offers import Offer
from recognizer.adaptation.phones import distances, feature_costs
from recognizer.adaptation.sources import Sources
from recognizer.adaptation.topics import Topic

Evidence = dict[str, np.ndarray]  # for each kind, a value an offer

CONTEXT_WORDS = 2
# A glossary term counts as a name that today's story has once in this many words.
GLOSSARY_WORDS = 1_000
GLOSSARY_DAYS, GLOSSARY_TOPIC = 3.0, 7.0
LEAST_DOUBT = 0.001


def weigh(offers: Sequence[Offer], topic: Topic, places: Sequence[Place]) -> Evidence:
    """Gains are natural logarithms of how much likelier the offer is than the heard words."""
    heard, offered = [offer.span.phones for offer in offers], [offer.entry.phones for offer in offers]
    doubt = 1 + LEAST_DOUBT - np.array([offer.span.confidence for offer in offers])
    is_term = np.array([offer.criterion == "glossary" for offer in offers])
    language = topic.sources.language
    from collections import Counter

    from recognizer.adaptation.days import counts_on

    own = Counter(p.key for p in places)
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cpdist

    return {
        "context": _context_gains(offers, is_term, topic, places),
        **_word_gains(offers, is_term, topic),
        "distance": distances(heard, offered, feature_costs()),
        "length": np.array([len(new) - len(old) for old, new in zip(heard, offered, strict=True)]),
        "doubt": doubt,
        "compound": np.array([_is_new_compound(offer.span, topic.sources) for offer in offers]),
        "hdict": np.array([all(map(language.is_known, o.span.keys)) for o in offers]) * 1.0,
        "cdict": np.array([all(map(language.is_known, o.entry.keys)) for o in offers]) * 1.0,
        "hfreq": np.log([min(map(language.frequency, o.span.keys)) + 1e-9 for o in offers]),
        "cfreq": np.log([min(map(language.frequency, o.entry.keys)) + 1e-9 for o in offers]),
        "ccap": np.array([o.entry.words[0][0].isupper() for o in offers]) * 1.0,
        "hcap": np.array(
            [o.span.places[0].text[0].isupper() and not o.span.places[0].opens_sentence for o in offers]
        )
        * 1.0,
        "count": np.array([len(o.entry.keys) - len(o.span.keys) for o in offers]) * 1.0,
        "size": np.array([max(len(old), len(new), 1) for old, new in zip(heard, offered, strict=True)]),
        "letters": cpdist(
            [o.span.letters for o in offers], [o.entry.letters for o in offers], scorer=Levenshtein.distance
        )
        * 1.0,
        "intopic": np.array([min(topic.shares[k] for k in o.entry.keys) for o in offers]),
        "hintopic": np.array([min(topic.shares[k] for k in o.span.keys) for o in offers]),
        "indays": np.array([counts_on(topic.sources.days, o.entry.keys).min() for o in offers]),
        "hown": np.array([min(own[k] for k in o.span.keys) - 1 for o in offers]).clip(0),
        "cown": np.array([min(own[k] for k in o.entry.keys) for o in offers]),
        "hlow": np.array([o.span.places[0].text.islower() for o in offers]) * 1.0,
        "weight": np.full(len(offers), topic.weight),
    }


def _context_gains(
    offers: Sequence[Offer], is_term: np.ndarray, topic: Topic, places: Sequence[Place]
) -> np.ndarray:
    """By the trigram models of the story, the recent news and the whole archive."""

    def scores(rows: Sequence[Sequence[str]]) -> np.ndarray:
        return topic.sources.model.log_probabilities(rows, topic.model)

    around = {span: _around(span, places) for span in dict.fromkeys(offer.span for offer in offers)}
    rows = [[*left, *span.text.split(), *right] for span, (left, right) in around.items()]
    heard = dict(zip(around, scores(rows), strict=True))
    offered = scores([[*around[o.span][0], *o.entry.words, *around[o.span][1]] for o in offers])
    if is_term.any():
        alone = scores([offers[at].entry.words for at in np.flatnonzero(is_term)])
        offered[is_term] += np.maximum(-np.log(GLOSSARY_WORDS) - alone, 0)
    return offered - [heard[offer.span] for offer in offers]


def _around(span: Span, places: Sequence[Place]) -> tuple[list[str], list[str]]:
    """The words before and after it, as far as they are of its sentence."""
    left, right = [], []
    for at in range(span.first, span.first - CONTEXT_WORDS, -1):
        left.insert(0, "<s>" if places[at].opens_sentence else places[at - 1].text)
        if places[at].opens_sentence:
            break
    for place in places[span.last : span.last + CONTEXT_WORDS]:
        right.append("</s>" if place.opens_sentence else place.text)
        if place.opens_sentence:
            break
    return left, right


def _word_gains(offers: Sequence[Offer], is_term: np.ndarray, topic: Topic) -> Evidence:
    """How far the days' news favours the words over general use, and the story's articles over that."""
    keys = list({key for offer in offers for key in (*offer.span.keys, *offer.entry.keys)})
    general, usual = topic.sources.lexicon.frequencies_of(keys), topic.usual(keys)
    topical = (1 - topic.weight) * usual + [topic.shares[key] for key in keys]

    def gains(ratios: np.ndarray, least_for_terms: float) -> np.ndarray:
        logs = dict(zip(keys, np.log(ratios).tolist(), strict=True))
        offered = _sums([offer.entry.keys for offer in offers], logs)
        offered[is_term] = offered[is_term].clip(min=least_for_terms)
        return offered - _sums([offer.span.keys for offer in offers], logs)

    return {"days": gains(usual / general, GLOSSARY_DAYS), "topic": gains(topical / usual, GLOSSARY_TOPIC)}


def _sums(phrases: Sequence[Sequence[str]], values: Mapping[str, float]) -> np.ndarray:
    return np.array([sum(map(values.__getitem__, keys)) for keys in phrases])


def _is_new_compound(span: Span, sources: Sources) -> bool:
    language = sources.language
    return any(
        not language.frequency(key) and ("-" in key or bool(language.compound_parts(key)))
        for key in span.keys
    )
