"""From typed text to a tree. Stray brackets, quotes and operators are forgiven."""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass

from retrieval.query.days import check_order, days_of
from retrieval.query.tree import And, Filter, Near, Node, Or, Query, QueryError, Text

MAX_CHARACTERS = 1000
MAX_TERMS = 40
MAX_DEPTH = 8
MAX_DISTANCE = 100
DEFAULT_DISTANCE = 10
MIN_PREFIX = 2

DATE_FIELDS = ("date", "from", "to", "after", "before")
ALIASES = {"program": "programme", "source": "channel", "lang": "language", "since": "from", "until": "to"}
FIELDS = "|".join(["channel", "programme", "language", *DATE_FIELDS, *ALIASES])

DOUBLE_QUOTES = re.compile("[“”„‟«»″＂]")
# Beside a letter, a single quote may be an apostrophe. So the straight one counts only in a pair.
SINGLE_QUOTED = re.compile(r"(?<!\w)(?:[‘‚‹›](.*?)(?:[’‘‹›](?!\w)|$)|'(\w.*?)'(?!\w))")
LEXEME = re.compile(
    rf"""(?P<operator>[()|]|(?<![\w"])[-−–](?=[\w"(=])|(?:OR|AND|NOT|NEAR(?:/[0-9]+)?)(?![^\s("]))
    |(?P<field>(?i:{FIELDS})):\s*(?:"(?P<name>[^"]*)"?|(?P<value>[^\s()"]+))
    |(?P<exact>=)?(?:"(?P<phrase>[^"]*)"?(?:~(?P<distance>[0-9]+)|(?P<star>\*))?|(?P<word>[^\s()"|]+))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Not:
    node: Node


Item = Node | Not | list[Filter] | None


def parse(text: str) -> Query:
    if len(text) > MAX_CHARACTERS:
        raise QueryError(f"The query is too long: the limit is {MAX_CHARACTERS:,} characters.")
    lexemes = deque(LEXEME.finditer(_plain(text)))
    if sum(map(_term_count, lexemes)) > MAX_TERMS:
        raise QueryError(f"The query has more than {MAX_TERMS} terms. Put a long quotation in quotes.")
    node, filters = _all_of(lexemes, depth=0)
    if node is None:
        raise QueryError("Type a word or a “phrase” to look for.")
    dates = [each for each in filters if each.field in DATE_FIELDS]
    if any(each.negated for each in dates):
        raise QueryError("A date cannot be left out. Use before: or after: instead.")
    query = Query(node, tuple(each for each in filters if each not in dates))
    for each in dates:
        query = query.within(*days_of(each.field, each.value))
    check_order(query.first_day, query.last_day)
    return query


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    text = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    text = DOUBLE_QUOTES.sub('"', text)
    return text if '"' in text else SINGLE_QUOTED.sub(r'"\1\2"', text)


def _term_count(lexeme: re.Match[str]) -> int:
    return len(lexeme["phrase"].split()) if lexeme["distance"] else not lexeme["operator"]


Lexemes = deque[re.Match[str]]


def _take(lexemes: Lexemes, *operators: str) -> str | None:
    if lexemes and (lexemes[0]["operator"] or "").partition("/")[0] in operators:
        return lexemes.popleft()[0]
    return None


def _all_of(lexemes: Lexemes, depth: int) -> tuple[Node | None, list[Filter]]:
    if depth > MAX_DEPTH:
        raise QueryError(f"Brackets may be nested {MAX_DEPTH} deep at most.")
    items = []
    while lexemes and not (_take(lexemes, ")") and depth):
        items.append(_any_of(lexemes, depth))
    parts = tuple(item for item in items if isinstance(item, Node))
    without = tuple(item.node for item in items if isinstance(item, Not))
    filters = [each for item in items if isinstance(item, list) for each in item]
    if without and not parts:
        raise QueryError("Say what to look for as well as what to leave out, as in: ferry -harbour")
    return And(parts, without) if len(parts) > 1 or without else next(iter(parts), None), filters


def _any_of(lexemes: Lexemes, depth: int) -> Item:
    items = [_near(lexemes, depth)]
    while _take(lexemes, "OR", "|"):
        items.append(_near(lexemes, depth))
    items = [item for item in items if item]
    if len(items) < 2:
        return next(iter(items), None)
    if len(nodes := tuple(item for item in items if isinstance(item, Node))) == len(items):
        return Or(nodes)
    filters = [each for item in items if isinstance(item, list) for each in item]
    fields = {None if each.negated or each.field in DATE_FIELDS else each.field for each in filters}
    if all(isinstance(item, list) for item in items) and len(fields) == 1 and None not in fields:
        return filters
    raise QueryError("OR joins words, phrases and brackets, or filters of one kind: channel:A OR channel:B")


def _near(lexemes: Lexemes, depth: int) -> Item:
    items, distances = [_signed(lexemes, depth)], []
    while operator := _take(lexemes, "NEAR"):
        distances.append(_distance(operator.partition("/")[2]))
        items.append(_signed(lexemes, depth))
    items = [item for item in items if item]
    if len(items) < 2:
        return next(iter(items), None)
    texts = tuple(item for item in items if isinstance(item, Text))
    if len(texts) < len(items) or len(set(distances)) > 1:
        raise QueryError("NEAR joins words or phrases at one distance, as in: ferry NEAR/5 “old harbour”")
    return Near(texts, distances[0])


def _signed(lexemes: Lexemes, depth: int) -> Item:
    negated = False
    while operator := _take(lexemes, "-", "−", "–", "NOT", "AND"):
        negated ^= operator != "AND"
    item = _atom(lexemes, depth)
    if not (negated and item):
        return item
    if isinstance(item, list):
        return [Filter(each.field, each.value, not each.negated) for each in item]
    return Not(item)


def _atom(lexemes: Lexemes, depth: int) -> Node | list[Filter] | None:
    if _take(lexemes, "("):
        node, filters = _all_of(lexemes, depth + 1)
        if node and filters:
            raise QueryError("A filter holds for the whole query, so put it outside the brackets.")
        return node or filters
    if not lexemes or lexemes[0]["operator"]:
        return None
    lexeme = lexemes.popleft()
    if field := lexeme["field"]:
        value = (lexeme["name"] or lexeme["value"] or "").strip()
        return [Filter(ALIASES.get(field.lower(), field.lower()), value)] if value else None
    exact = bool(lexeme["exact"])
    if lexeme["distance"]:
        return _scattered(lexeme["phrase"].split(), exact, _distance(lexeme["distance"]))
    return _text(lexeme["word"] or lexeme["phrase"] + (lexeme["star"] or ""), exact, not lexeme["word"])


def _scattered(words: list[str], exact: bool, distance: int) -> Node | None:
    texts = tuple(text for word in words if (text := _text(word, exact, quoted=False)))
    return Near(texts, distance) if len(texts) > 1 else next(iter(texts), None)


def _text(typed: str, exact: bool, quoted: bool) -> Text | None:
    if not any(letter.isalnum() for letter in typed):
        return None
    text = typed.strip().rstrip("*")
    prefix = text != typed.strip()
    if "*" in text or (prefix and not re.search(rf"\w{{{MIN_PREFIX}}}$", text)):
        raise QueryError(f"A star goes at the end, after {MIN_PREFIX} letters or more, as in: vaccin*")
    return Text(text, exact, prefix, quoted)


def _distance(digits: str) -> int:
    if (distance := int(digits or DEFAULT_DISTANCE)) > MAX_DISTANCE:
        raise QueryError(f"Near means within {MAX_DISTANCE} words at most.")
    return distance
