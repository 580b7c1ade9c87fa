"""The adapted vocabulary of a story: what the criteria offer, written as it would stand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

from recognizer.adaptation.clues import NEAR, Clues
from recognizer.adaptation.criteria import CRITERIA
from recognizer.adaptation.heard import RARE, Span, is_protected
from recognizer.adaptation.matching import Entry, apart
from recognizer.adaptation.phones import skeleton
from retrieval.languages import Language

LEAST_COVER = 0.8
GLOSSARY = "glossary"


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    span: Span
    entry: Entry
    criterion: str
    is_name: bool  # or another rare word

    @property
    def is_term(self) -> bool:
        return self.criterion == GLOSSARY

    @property
    def sounds_alike(self) -> bool:
        """It has the consonants of the heard words, or of a runner-up."""
        return skeleton(self.entry.phones) in map(skeleton, self.span.sounds)

    @property
    def is_variant(self) -> bool:
        """Another spelling of what was heard, and not another word."""
        return self.sounds_alike or apart([self.span.letters], [self.entry.letters]).item() <= NEAR

    @property
    def text(self) -> str:
        return self._in_place(self.entry.text)

    @property
    def heard(self) -> str:
        return " ".join(place.word.text for place in self.span.places)

    @property
    def said_as(self) -> str:
        return self._in_place(self.entry.said_as) if self.entry.said_as else self.text

    def _in_place(self, text: str) -> str:
        """With the span's marks, and with a capital if it opens a sentence."""
        first, last = self.span.places[0], self.span.places[-1]
        if first.opens_sentence and text.split()[0].islower():
            text = text[0].upper() + text[1:]
        return first.opening + text + last.closing.removeprefix("." if text.endswith(".") else "")


def gather(clues: Clues, criteria: Iterable[str]) -> list[Offer]:
    language = clues.sources.language
    protected = cache(partial(is_protected, language=language))
    offers: dict[tuple[Span, tuple[str, ...], str], Offer] = {}
    for name in criteria:
        for span, entry in CRITERIA[name](clues):
            if (span, entry.keys, entry.said_as) in offers or any(map(protected, entry.words)):
                continue
            is_respelling = name == GLOSSARY and len(entry.keys) == len(span.places)
            if (is_respelling or _is_new(span, entry)) and _covers(span, entry):
                cased = _cased(entry, span, language)
                is_name = any(
                    language.is_name(word) or language.frequency(word) < RARE for word in cased.words
                )
                offers[span, entry.keys, entry.said_as] = Offer(span, cased, name, is_name)
    return [offer for offer in offers.values() if not offer.is_term or offer.text != offer.heard]


def _covers(span: Span, entry: Entry) -> bool:
    """A much shorter word would drop something that was said."""
    return len(entry.phones) >= LEAST_COVER * len(span.phones) - 1


def _cased(entry: Entry, span: Span, language: Language) -> Entry:
    """A word that neither the news nor the dictionary spells takes the heard word's capital."""
    word, heard = entry.words[0], span.places[0].text
    if entry.is_cased or not word.islower() or not heard[0].isupper() or language.is_known(word):
        return entry
    return replace(entry, words=(word.upper() if heard.isupper() else word.capitalize(),))


def _is_new(span: Span, entry: Entry) -> bool:
    """An offer that keeps the word at either end is a shorter span's, or adds or drops a whole word."""
    if span.places[-1].closing.startswith("'") and "'" in entry.words[-1]:
        return False
    return bool(entry.keys) and entry.keys[0] != span.places[0].key and entry.keys[-1] != span.places[-1].key
