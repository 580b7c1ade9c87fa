"""What a query means, whichever index answers it."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace

from retrieval.errors import AirdateError


class QueryError(AirdateError):
    """The text is no query. The message says how to mend it."""


@dataclass(frozen=True)
class Text:
    """A word or a phrase, as typed."""

    text: str
    exact: bool = False
    prefix: bool = False  # the last word may go on
    quoted: bool = False


@dataclass(frozen=True)
class Near:
    """In any order, with at most `distance` other words between."""

    parts: tuple[Text, ...]
    distance: int


@dataclass(frozen=True)
class And:
    parts: tuple["Node", ...]  # never empty
    without: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Or:
    parts: tuple["Node", ...]


Node = Text | Near | And | Or


@dataclass(frozen=True)
class Filter:
    field: str  # "channel", "programme" or "language"
    value: str
    negated: bool = False


@dataclass(frozen=True)
class Query:
    node: Node
    filters: tuple[Filter, ...] = ()
    first_day: dt.date | None = None  # both inclusive
    last_day: dt.date | None = None

    def values(self, field: str, negated: bool = False) -> list[str]:
        """A result has any one of a field's values, and none of its negated ones."""
        return [each.value for each in self.filters if (each.field, each.negated) == (field, negated)]

    def within(self, first: dt.date | None, last: dt.date | None) -> "Query":
        """Narrowed to these days, which may leave none."""
        return replace(
            self,
            first_day=max(filter(None, (first, self.first_day)), default=None),
            last_day=min(filter(None, (last, self.last_day)), default=None),
        )

    def with_filter(self, only: Filter) -> "Query":
        """In place of the others of its field."""
        return replace(self, filters=(*(each for each in self.filters if each.field != only.field), only))


def sought(node: Node) -> Iterator[Text]:
    """The words and phrases that a result may contain."""
    if isinstance(node, Text):
        yield node
    else:
        for part in node.parts:
            yield from sought(part)
