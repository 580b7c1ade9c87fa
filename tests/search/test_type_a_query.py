import contextlib
import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retrieval.query import And, Filter, Near, Or, Query, QueryError, Text, parse
from retrieval.query.writing import write
from tests.search.conftest import typed_queries

A, B, C = Text("aa"), Text("bb"), Text("cc")
PHRASE = Text("aa bb", quoted=True)


@pytest.mark.parametrize(
    ("text", "node"),
    [
        ("aa bb", And((A, B))),
        ("aa AND bb", And((A, B))),
        ("aa bb OR cc", And((A, Or((B, C))))),
        ("(aa bb) | cc", Or((And((A, B)), C))),
        ("aa -bb NOT cc", And((A,), (B, C))),
        ("aa –(bb OR cc)", And((A,), (Or((B, C)),))),
        ("aa - bb", And((A, B))),
        ("aa-bb", Text("aa-bb")),
        ("aa NEAR/3 bb", Near((A, B), 3)),
        ('"aa bb"~3', Near((A, B), 3)),
        ("=aa*", Text("aa", exact=True, prefix=True)),
        ("((aa) bb", And((A, B))),
        ("OR aa) bb OR", And((A, B))),
        ("note:aa", Text("note:aa")),
        ("aa’s", Text("aa’s")),
        *(
            (text, PHRASE)
            for text in ('"aa bb"', "“aa bb”", "„aa bb“", "»aa bb«", "‘aa bb’", '"aa bb', "'aa bb'")
        ),
    ],
)
def test_the_text_becomes_a_tree(text, node):
    assert parse(text) == Query(node)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("date:2024-02", "2024-02-01", "2024-02-29"),
        ("Date:1.7.2024", "2024-07-01", "2024-07-01"),
        ("date:2023..2024/3", "2023-01-01", "2024-03-31"),
        ("after:2023 before:2024-03", "2024-01-01", "2024-02-29"),
        ("from:2024-07-01 to:2024 date:..2030", "2024-07-01", "2024-12-31"),
    ],
)
def test_dates_become_a_range_of_days(text, first, last):
    assert parse(f"aa {text}") == Query(A, (), dt.date.fromisoformat(first), dt.date.fromisoformat(last))


def test_filters_are_gathered():
    filters = (Filter("channel", "North One"), Filter("language", "de", negated=True))
    assert parse("Channel: “North One” aa -lang:de") == Query(A, filters)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("?!", "Type a word"),
        ("channel:North", "Type a word"),
        ("-aa", "what to look for"),
        ("aa OR -bb", "OR joins"),
        ("(aa channel:x) OR bb", "outside the brackets"),
        ("aa date:03/04/2024", "is no date"),
        ("aa date:2024-02-30", "is no date"),
        ("aa from:2025 to:2024", "no day to search"),
        ("a*", "2 letters or more"),
        ("wom*n", "at the end"),
        ("aa NEAR/101 bb", "within 100 words"),
        ("a" * 1001, "1,000 characters"),
        ("aa " * 41, "more than 40 terms"),
        ('"aa bb cc dd"~2 ' * 11, "more than 40 terms"),
        ("(" * 9 + "aa", "8 deep"),
    ],
)
def test_what_cannot_be_searched_gets_a_message(text, message):
    with pytest.raises(QueryError, match=message):
        parse(text)


@settings(max_examples=400)
@given(typed_queries | st.text())
def test_any_query_can_be_written_out_and_read_back(text):
    query = None
    with contextlib.suppress(QueryError):
        query = parse(text)
    if query:
        assert repr(parse(write(query))).replace("quoted=True", "quoted=False") == repr(query).replace(
            "quoted=True", "quoted=False"
        )
