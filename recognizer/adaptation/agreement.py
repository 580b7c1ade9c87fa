"""The whole broadcast's evidence: one person keeps one spelling."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recognizer.adaptation.decision import Listener, Verdict, heard_out, winners
from recognizer.adaptation.heard import SURE, UNUSUAL, Place
from recognizer.adaptation.offers import Offer

Keys = tuple[str, ...]

ECHO = 2.0  # the support for a name that stands elsewhere in the broadcast
LEAST_ECHO_AUDIO = -15.0
UNBOUNDED = 100.0  # as support: only `LEAST_AUDIO` stops the listening


def agreed(verdicts: Sequence[Verdict], places: Sequence[Place], listen: Listener) -> list[Verdict]:
    """The offers that win once each place has been decided alone, and then with the others in mind."""
    alone = winners(heard_out([verdict for verdict in verdicts if verdict.prior > 0], listen))
    origins = _origins(alone, places)
    related = [
        v for v in verdicts if _may_be_a_name(v.offer) and not origins.keys().isdisjoint(v.offer.entry.keys)
    ]
    scored = heard_out([replace(verdict, support=UNBOUNDED) for verdict in related], listen)
    echoed = [replace(verdict, support=ECHO * _is_echo(verdict, origins)) for verdict in scored]
    return winners([*alone, *_pooled(echoed)])


def _origins(changes: Sequence[Verdict], places: Sequence[Place]) -> dict[str, set[str]]:
    """The names that stand after the changes, each with what the first pass heard for it."""
    origins: defaultdict[str, set[str]] = defaultdict(set)
    changed = {at for verdict in changes for at in range(verdict.offer.span.first, verdict.offer.span.last)}
    for at, place in enumerate(places):
        if place.is_rare and place.word.confidence >= SURE and at not in changed:
            origins[place.key].add(place.key)
    for offer in (verdict.offer for verdict in changes if verdict.offer.is_name):
        for heard, written in _respellings(offer):
            for key in written:
                origins[key].update(heard)
    return origins


def _may_be_a_name(offer: Offer) -> bool:
    return all(place.is_rare or not place.text.islower() for place in offer.span.places)


def _is_unusual(place: Place) -> bool:
    """Unlikely to be rightly heard in one place and wrongly in another."""
    return place.frequency < UNUSUAL and not place.is_clear


def _is_echo(verdict: Verdict, origins: dict[str, set[str]]) -> bool:
    """The same rare mishearing twice is one piece of evidence, and a word that stands elsewhere stays."""
    offer = verdict.offer
    repeated = {place.key for place in offer.span.places if _is_unusual(place)}
    is_settled = any(key in origins for key in offer.span.keys)
    is_elsewhere = all(origins.get(key, set()) - repeated for key in offer.entry.keys)
    return is_elsewhere and offer.is_variant and not is_settled and verdict.audio >= LEAST_ECHO_AUDIO


def _pooled(verdicts: Sequence[Verdict]) -> Iterator[Verdict]:
    """Wherever a rare word is respelled alike, the offer has the margin of its best place."""
    audible = [verdict for verdict in verdicts if verdict.audio > float("-inf")]
    best: defaultdict[tuple[Keys, Keys], float] = defaultdict(float)
    for verdict in audible:
        for respelling in _respellings(verdict.offer):
            best[respelling] = max(best[respelling], verdict.margin)
    for verdict in audible:
        span, entry = verdict.offer.span, verdict.offer.entry
        shared = best[span.keys, entry.keys] * any(map(_is_unusual, span.places))
        yield replace(verdict, support=verdict.support + shared - verdict.margin) if shared > 0 else verdict


def _respellings(offer: Offer) -> list[tuple[Keys, Keys]]:
    """What was heard and what is written instead: the whole, and each word where their numbers agree."""
    heard, written = offer.span.keys, offer.entry.keys
    pairs = zip(heard, written, strict=True) if len(heard) == len(written) > 1 else ()
    return [(heard, written), *(((old,), (new,)) for old, new in pairs)]
