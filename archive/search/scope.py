"""Which broadcasts a query's filters admit."""

import re
from collections.abc import Iterable

import numpy as np

from archive.models import Channel, Programme
from archive.search.catalogue import Catalogue
from retrieval.languages import get_language
from retrieval.query import Query
from retrieval.query.writing import unquoted

FIELDS = ("channel", "programme", "language")
NO_CHANNEL = "No channel"


def admitted(catalogue: Catalogue, query: Query) -> np.ndarray:
    admits = np.ones(len(catalogue), bool)
    if query.first_day or query.last_day:
        admits &= catalogue.aired_within(query.first_day, query.last_day)
    for field in FIELDS:
        if values := query.values(field):
            admits &= having(catalogue, field, values)
        if values := query.values(field, negated=True):
            admits &= ~having(catalogue, field, values)
    return admits


def having(catalogue: Catalogue, field: str, values: list[str]) -> np.ndarray:
    column, names = column_of(catalogue, field)
    named = _languages_named if field == "language" else _named
    return np.isin(column, [key for value in values for key in named(names, value)])


def column_of(catalogue: Catalogue, field: str) -> tuple[np.ndarray, dict[int, str]]:
    """A field's key for each broadcast, and each key's name."""
    if field == "language":
        return catalogue.languages, dict(enumerate(catalogue.language_codes.tolist()))
    if field == "channel":
        return catalogue.channels, dict(Channel.objects.values_list("pk", "name")) | {0: NO_CHANNEL}
    return catalogue.programmes, dict(Programme.objects.values_list("pk", "name"))


def _named(names: dict[int, str], typed: str) -> Iterable[int]:
    """Those of that very name or, failing that, all whose name has those words: bbc finds BBC One."""
    same = [key for key, name in names.items() if unquoted(name).casefold() == unquoted(typed).casefold()]
    words = _words(typed)
    return same or [key for key, name in names.items() if words.strip() and words in _words(name)]


def _words(name: str) -> str:
    return " ".join(["", *map(get_language("en").fold, re.findall(r"\w+", name)), ""])


def _languages_named(codes: dict[int, str], typed: str) -> Iterable[int]:
    """The code of a group, such as sh, stands for all its languages."""
    wanted = get_language(typed).code
    return [
        key for key, code in codes.items() if wanted in (get_language(code).code, get_language(code).group)
    ]
