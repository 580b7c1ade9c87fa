"""Comparing a transcript with what was said, word by word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from retrieval.languages import Language


@dataclass(frozen=True)
class Mistake:
    """A run of errors between two right words."""

    said: range
    written: range
    errors: int


def scored_words(text: str, language: Language) -> list[str]:
    """As spoken, without case, marks or hyphens, so that "65-year" equals "sixty five year"."""
    words = language.words(language.spoken(language.transliterate(text)))
    return [key for word in words for key in re.split("-+", language.key(word)) if key]


def mistakes(said: Sequence[str], written: Sequence[str]) -> list[Mistake]:
    found: list[Mistake] = []
    for kind, said_from, said_to, written_from, written_to in Levenshtein.opcodes(said, written).as_list():
        if kind == "equal":
            continue
        errors = max(said_to - said_from, written_to - written_from)
        if found and (found[-1].said.stop, found[-1].written.stop) == (said_from, written_from):
            before = found.pop()
            said_from, written_from = before.said.start, before.written.start
            errors += before.errors
        found.append(Mistake(range(said_from, said_to), range(written_from, written_to), errors))
    return found
