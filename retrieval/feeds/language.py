"""A feed's language. Many name none, and many name the default of their software."""

import contextlib
import functools
import threading
from collections import defaultdict
from typing import Any

from retrieval.feeds.parsing import Item
from retrieval.languages import UnknownLanguage, get_language

ITEMS_READ, CHARACTERS_AN_ITEM = 20, 300
CERTAIN = 0.8

_loading = threading.Lock()


def known_language(name: str) -> str:
    """Our code for a language, or nothing."""
    with contextlib.suppress(UnknownLanguage):
        return get_language(name).code
    return ""


def feed_language(named: str, items: list[Item]) -> str:
    """The language named, unless the items are clearly in another. Nothing if neither is one of ours."""
    named, written = known_language(named), _written_language(items)
    if named and (not written or get_language(written).group == get_language(named).group):
        return named
    return written


def _written_language(items: list[Item]) -> str:
    """Bosnian, Croatian and Serbian split the vote, so it is counted by language group."""
    sample = " ".join(f"{item.title} {item.text}"[:CHARACTERS_AN_ITEM] for item in items[:ITEMS_READ])
    with _loading:
        ranking = _identifier().rank(sample)
    groups: dict[str, dict[str, float]] = defaultdict(dict)
    for name, chance in ranking:
        if code := known_language(name):
            groups[get_language(code).group].setdefault(code, chance)
    return next((next(iter(codes)) for codes in groups.values() if sum(codes.values()) >= CERTAIN), "")


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
