"""What speaks for and against each offer, apart from the audio."""

from collections.abc import Mapping, Sequence
from itertools import repeat

import numpy as np

from recognizer.adaptation.heard import RARE, UNUSUAL, Place, Span
from recognizer.adaptation.offers import Offer
from recognizer.adaptation.phones import distances, feature_costs, skeleton
from recognizer.adaptation.topics import Topic
from retrieval.languages import Language

Evidence = dict[str, np.ndarray]  # for each kind, a value an offer

CONTEXT_WORDS = 2
MOST_STORY_GAIN = 9.0
UNFAMILIAR = 1.5e-8  # the acoustic model knows no rarer word any better than a made-up one
# The log-odds for a glossary term. Each of many terms is less likely to be said than each of a few.
MOST_FOR_A_TERM, FEW_TERMS = 6.0, 20


def weigh(offers: Sequence[Offer], topic: Topic, places: Sequence[Place]) -> Evidence:
    """Gains are natural logarithms of how much likelier the offer is than the heard words."""
    language = topic.sources.language
    heard, offered = [offer.span.phones for offer in offers], [offer.entry.phones for offer in offers]
    is_name = np.array([any(map(language.is_name, offer.entry.words)) for offer in offers])
    backing = np.array([topic.backing(offer.entry.printed.keys) for offer in offers])
    return {
        "context": _context_gains(offers, topic, places),
        **_news_gains(offers, topic),
        "familiarity": _familiarity_gains(offers, topic),
        "story_name": is_name * backing,
        "other_name": is_name * (1 - backing),
        "renaming": is_name * list(map(_renaming, offers, backing, repeat(language))),
        "rewording": ~is_name & [_is_usual(offer.span) for offer in offers],
        "homophone": backing * [_is_rare_homophone(offer, language) for offer in offers],
        "made_form": np.array([offer.entry.made_from is not None for offer in offers]),
        "other_ending": np.array([_is_other_ending(offer, language) for offer in offers]),
        "glossary": np.array([_glossary_odds(offer, len(topic.sources.terms)) for offer in offers]),
        "distance": distances(heard, offered, feature_costs()),
        "length": np.array([len(new) - len(old) for old, new in zip(heard, offered, strict=True)]),
        "clear_words": np.array([sum(place.is_clear for place in offer.span.places) for offer in offers]),
    }


def _context_gains(offers: Sequence[Offer], topic: Topic, places: Sequence[Place]) -> np.ndarray:
    """By the trigram models of the story, the recent news and the whole archive."""

    def scores(rows: Sequence[Sequence[str]]) -> np.ndarray:
        return topic.sources.model.log_probabilities(rows, topic.model)

    around = {span: _around(span, places) for span in dict.fromkeys(offer.span for offer in offers)}
    rows = [[*left, *span.text.split(), *right] for span, (left, right) in around.items()]
    heard = dict(zip(around, scores(rows), strict=True))
    offered = scores([[*around[o.span][0], *o.entry.printed.words, *around[o.span][1]] for o in offers])
    return offered - [heard[offer.span] for offer in offers]


def _around(span: Span, places: Sequence[Place]) -> tuple[list[str], list[str]]:
    """The words before and after it, as far as they are of its sentence."""
    left: list[str] = []
    right = []
    for at in range(span.first, span.first - CONTEXT_WORDS, -1):
        left.insert(0, "<s>" if places[at].opens_sentence else places[at - 1].text)
        if places[at].opens_sentence:
            break
    for place in places[span.last : span.last + CONTEXT_WORDS]:
        right.append("</s>" if place.opens_sentence else place.text)
        if place.opens_sentence:
            break
    return left, right


def _news_gains(offers: Sequence[Offer], topic: Topic) -> Evidence:
    """How far the days' news favours the words over general use, and the story's articles over that."""
    keys = list({key for offer in offers for key in (*offer.span.keys, *offer.entry.printed.keys)})
    general, usual = topic.sources.lexicon.frequencies_of(keys), topic.usual(keys)
    topical = (1 - topic.weight) * usual + [topic.shares[key] for key in keys]

    def gains(ratios: np.ndarray) -> np.ndarray:
        logs = dict(zip(keys, np.log(ratios).tolist(), strict=True))
        return _sums([o.entry.printed.keys for o in offers], logs) - _sums(
            [o.span.keys for o in offers], logs
        )

    return {"days": gains(usual / general), "story": gains(topical / usual).clip(0, MOST_STORY_GAIN)}


def _glossary_odds(offer: Offer, terms: int) -> float:
    """A term has no rivals where it sounds just like a rare word, or as an editor said it would."""
    if not offer.is_term:
        return 0
    is_foreseen = offer.entry.said_as or all(place.is_rare for place in offer.span.places)
    if is_foreseen and offer.span.phones == offer.entry.phones:
        return MOST_FOR_A_TERM
    return max(MOST_FOR_A_TERM - np.log(max(terms / FEW_TERMS, 1)), 0)


def _familiarity_gains(offers: Sequence[Offer], topic: Topic) -> np.ndarray:
    """By the general frequency of each side's rarest word, which the acoustic score has counted already."""
    frequency = topic.sources.language.frequency
    rarest = np.array([[min(map(frequency, side.keys)) for side in (o.entry, o.span)] for o in offers])
    offered, heard = np.log(rarest.clip(min=UNFAMILIAR)).T
    return offered - heard


def _renaming(offer: Offer, backing: float, language: Language) -> float:
    """How far a heard name would give way to another story's, or to another sound."""
    span = offer.span
    if not any(language.is_name(place.text, place.opens_sentence) for place in span.places):
        return 0
    if not all(map(language.frequency, span.keys)):
        # Had a familiar name been said, the first pass would not have made up another.
        return not (_is_rare(offer, language) or offer.is_variant)
    if _is_usual(span):
        return 1 - backing * (skeleton(span.phones) == skeleton(offer.entry.phones))
    return 1 - backing * offer.sounds_alike


def _is_rare_homophone(offer: Offer, language: Language) -> bool:
    """It sounds just as the first pass heard it, in a spelling that the acoustic model hardly knows."""
    return offer.entry.phones in offer.span.sounds and _is_rare(offer, language)


def _is_rare(offer: Offer, language: Language) -> bool:
    return min(map(language.frequency, offer.entry.keys)) < RARE


def _is_other_ending(offer: Offer, language: Language) -> bool:
    """The news says which word it is, but not in which case it was spoken."""
    heard, printed = offer.span.text, offer.entry.printed.text
    return heard[:3] == printed[:3] and heard in (printed, *language.inflections(printed))


def _is_usual(span: Span) -> bool:
    return all(place.frequency >= UNUSUAL for place in span.places)


def _sums(phrases: Sequence[Sequence[str]], values: Mapping[str, float]) -> np.ndarray:
    return np.array([sum(map(values.__getitem__, keys)) for keys in phrases])
