"""From a tree back to text, for links that change one part of a query."""

import datetime as dt
import re

from retrieval.query.days import period
from retrieval.query.tree import And, Filter, Near, Node, Or, Query, Text


def write(query: Query) -> str:
    parts = [
        _node(query.node),
        *map(write_filter, query.filters),
        write_days(query.first_day, query.last_day),
    ]
    return " ".join(filter(None, parts))


def write_filter(each: Filter) -> str:
    value = each.value if re.fullmatch(r"[\w-]+", each.value) else f'"{unquoted(each.value)}"'
    return f"{'-' * each.negated}{each.field}:{value}"


def write_days(first: dt.date | None, last: dt.date | None) -> str:
    if first and last:
        for text in (str(first)[:4], str(first)[:7], str(first)):
            if period(text) == (first, last):
                return f"date:{text}"
    return f"date:{first or ''}..{last or ''}" if first or last else ""


def unquoted(name: str) -> str:
    """A name as a filter can hold it."""
    return " ".join(re.sub('["“”„‟«»″＂]', " ", name).split())


def _node(node: Node) -> str:
    match node:
        case Text():
            text = node.text + "*" * node.prefix
            return "=" * node.exact + (f'"{text}"' if node.quoted or not _is_bare(node.text) else text)
        case Near():
            return f" NEAR/{node.distance} ".join(map(_node, node.parts))
        case Or():
            return " OR ".join(map(_nested, node.parts))
        case And(parts=[only], without=[]):
            return _node(only)
        case And():
            return " ".join([*map(_nested, node.parts), *(f"-{_nested(part)}" for part in node.without)])


def _nested(node: Node) -> str:
    return _node(node) if isinstance(node, Text) else f"({_node(node)})"


def _is_bare(word: str) -> bool:
    """Whether the parser would take it for a word wherever it stands."""
    return bool(re.fullmatch(r"\w[\w.%-]*", word)) and word not in ("OR", "AND", "NOT", "NEAR")
