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
    typed, *others = [language.analyze(text.text)] if text.exact else language.readings(text.text)
    if not typed:
        return []
    if not text.prefix:
        return [_slots(tokens, text) for tokens in (typed, *others)]
    last = typed[-1]
    if (digits := text.text[last.start : last.end]).isdigit():  # 198* asks for digits, not for a number
        before = [token for token in typed if token.start < last.start]
        return [[*_slots(before, text), Slot((digits,), prefix=True)]]
    endings = [tokens for tokens in others if _end_alike(tokens[-1], last, language)]
    return [_with_open_end(tokens, text, language) for tokens in (typed, *endings)]


def _slots(tokens: list[Token], text: Text) -> list[Slot]:
    return [Slot((token.exact,) if text.exact else token.wanted, text.exact) for token in tokens]


def _end_alike(token: Token, other: Token, language: Language) -> bool:
    """A word joined or split still ends where the star stood. A reworded phrase may not."""
    shorter, longer = sorted((language.fold(each.exact) for each in (token, other)), key=len)
    return longer.endswith(shorter)


def _with_open_end(tokens: list[Token], text: Text, language: Language) -> list[Slot]:
    beginning = tokens[-1].exact if text.exact else language.fold(tokens[-1].exact)
    return [*_slots(tokens[:-1], text), Slot((beginning,), text.exact, prefix=True)]


def join_numbers(parts: Sequence[Node], language: Language) -> list[Node]:
    """Unquoted words that make one number, such as two thousand twenty, become a phrase."""
    words = [part.text if isinstance(part, Text) and part == Text(part.text) else "|" for part in parts]
    joined = list(parts)
    for first, last in reversed(language.number_phrases(words)):
        joined[first:last] = [Text(" ".join(words[first:last]), quoted=True)]
    return joined
