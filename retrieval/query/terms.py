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
    return [_slots(tokens, text, language) for tokens in options if tokens]


def _slots(tokens: list[Token], text: Text, language: Language) -> list[Slot]:
    slots = [Slot((token.exact,) if text.exact else token.wanted, text.exact) for token in tokens]
    if not text.prefix:
        return slots
    last = tokens[-1]
    if (typed := text.text[last.start : last.end]).isdigit():  # 198* asks for digits, not for a number
        return [*slots[: [token.start for token in tokens].index(last.start)], Slot((typed,), prefix=True)]
    return [*slots[:-1], Slot((last.exact if text.exact else language.fold(last.exact),), text.exact, True)]


def join_numbers(parts: Sequence[Node], language: Language) -> list[Node]:
    """Unquoted words that make one number, such as two thousand twenty, become a phrase."""
    words = [part.text if isinstance(part, Text) and part == Text(part.text) else "|" for part in parts]
    joined = list(parts)
    for first, last in reversed(language.number_phrases(words)):
        joined[first:last] = [Text(" ".join(words[first:last]), quoted=True)]
    return joined
