"""The index against the plainest reading of the query language."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archive.search.index.building import SegmentBuilder
from archive.search.index.matching import CLOSE_SECONDS, Interpreter, Matcher
from archive.search.index.segment import Segment
from archive.search.index.snippets import snippet_at
from recognizer.transcript import Change, Transcript, Word
from retrieval.languages import get_language
from retrieval.query import And, Near, Or, Text

ENGLISH = get_language("en")
SECONDS_PER_WORD = 7
LEMMAS = {"ferry": "ferry", "ferries": "ferry", "fern": "fern", "wall": "wall"}

words = st.sampled_from(sorted(LEMMAS))
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
texts = st.builds(Text, phrases, exact=st.booleans()) | st.just(Text("wall fer", prefix=True))
nodes = st.recursive(
    texts | st.builds(Near, st.tuples(texts, texts), st.integers(0, 3)),
    lambda inner: (
        st.builds(Or, st.tuples(inner, inner))
        | st.builds(And, st.tuples(inner, inner), st.tuples() | st.tuples(inner))
    ),
    max_leaves=4,
)
archives = st.lists(st.lists(words, max_size=25), min_size=1, max_size=3)


@pytest.fixture(autouse=True)
def some_words_are_common(monkeypatch):
    monkeypatch.setattr("archive.search.index.segment.COMMON_POSITIONS", 6)


def scan(node, spoken):
    if isinstance(node, Text):
        return scan_text(node, spoken)
    if isinstance(node, Or):
        return {place for part in node.parts for place in scan(part, spoken)}
    rarest, other = Interpreter(ENGLISH).rarest_first(node.parts)
    places, others = scan(rarest, spoken), scan(other, spoken)
    if isinstance(node, Near):
        own, others_length = len(rarest.text.split()), len(other.text.split())
        gaps = range(node.distance + 1)
        return {a for a in places for b in others if b - a - own in gaps or a - b - others_length in gaps}
    unwanted = {place for part in node.without for place in scan(part, spoken)}
    return {place for place in places if is_close(place, others) and not is_close(place, unwanted)}


def scan_text(text, spoken):
    *whole, last = typed = text.text.split()

    def same(sought, word):
        return sought == word if text.exact else LEMMAS[sought] == LEMMAS[word]

    return {
        place
        for place in range(len(spoken) - len(typed) + 1)
        if all(map(same, whole, spoken[place:]))
        for word in [spoken[place + len(whole)]]
        if (word.startswith(last) if text.prefix else same(last, word))
    }


def is_close(place, others):
    return any(abs(place - other) * SECONDS_PER_WORD <= CLOSE_SECONDS for other in others)


def timed(spoken):
    return [Word(word, n * SECONDS_PER_WORD, n * SECONDS_PER_WORD + 1) for n, word in enumerate(spoken)]


def search(node, transcripts, path):
    """Each match as (broadcast, word number)."""
    builder = SegmentBuilder(ENGLISH)
    for number, transcript in enumerate(transcripts):
        builder.add(number, number, transcript)
    builder.save(path)
    matcher = Matcher(segment := Segment(path), Interpreter(ENGLISH), with_heard=True)
    return [
        (
            segment.starts.searchsorted(position) - 1,
            snippet_at(segment, position, matcher.sought(node), show_all=True).start / SECONDS_PER_WORD,
        )
        for position in sorted(itertools.chain(*matcher.disjoint_matches(node)))
    ]


@settings(max_examples=300)
@given(nodes, archives)
def test_the_index_finds_what_a_scan_finds(tmp_path, node, archive):
    transcripts = [Transcript("en", 0, timed(spoken), timed(spoken)) for spoken in archive]
    expected = [
        (number, place) for number, spoken in enumerate(archive) for place in sorted(scan(node, spoken))
    ]
    assert search(node, transcripts, tmp_path / "segment") == expected


@settings(max_examples=150)
@given(
    texts, st.lists(words, min_size=1, max_size=40), st.dictionaries(st.integers(0, 39), words, max_size=4)
)
def test_hits_are_those_of_the_transcript_and_of_the_first_pass(tmp_path, text, spoken, misheard):
    heard = [misheard.get(place, word) for place, word in enumerate(spoken)]
    pairs = zip(timed(heard), timed(spoken), strict=True)
    changes = [Change(old.text, new.text, new.start, new.end, "") for old, new in pairs if old != new]
    transcript = Transcript("en", 0, timed(spoken), timed(heard), changes)
    written, length = scan(text, spoken), len(text.text.split())
    only_heard = {place for place in scan(text, heard) if not written & set(range(place, place + length))}
    assert search(text, [transcript], tmp_path / "segment") == [(0, n) for n in sorted(written | only_heard)]
