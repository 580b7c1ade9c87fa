"""What a query's words ask of an index in one language."""

from collections.abc import Sequence
from typing import NamedTuple

from retrieval.languages import Language, Token
from retrieval.query.tree import Node, Text


class Slot(NamedTuple):
    """One position of a phrase. Any one of `terms` will do."""

    terms: tuple[str, ...]
    exact: bool = False  # compare with `Token.exact`, not `Token.terms`
    prefix: bool = False  # the terms are beginnings


def readings(text: Text, language: Language) -> list[list[Slot]]:
    """The phrases that a text stands for. Any one of them will do."""
    options = [language.analyze(text.text)] if text.exact else language.readings(text.text)
    return [
        [
            _slot(token, text.exact, text.prefix and token is tokens[-1], text.text, language)
            for token in tokens
        ]
        for tokens in options
        if tokens
    ]


def _slot(token: Token, exact: bool, prefix: bool, typed: str, language: Language) -> Slot:
    if exact:
        return Slot((token.exact,), exact, prefix)
    if prefix and typed[token.start : token.end].isdigit():
        return Slot((token.exact,), True, prefix)
    return Slot((language.fold(token.exact),) if prefix else token.wanted, exact, prefix)


def join_numbers(parts: Sequence[Node], language: Language) -> list[Node]:
    """Unquoted words that make one number, such as two thousand twenty, become a phrase."""
    words = [part.text if isinstance(part, Text) and part == Text(part.text) else "|" for part in parts]
    joined = list(parts)
    for first, last in reversed(language.number_phrases(words)):
        joined[first:last] = [Text(" ".join(words[first:last]), quoted=True)]
    return joined
