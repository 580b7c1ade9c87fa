import numpy as np
import pytest

from recognizer.acoustic.hearing import HeardWord, Segment, Token
from recognizer.acoustic.wording import heard_words, with_capitals


def words_of(text, doubts=None):
    """`text` has | between pieces. `doubts` gives a piece's runner-up, and that one's probability."""
    doubts, spoken = doubts or {}, text.split("|")
    pieces = spoken + [other for other, _ in doubts.values()]
    tokens = []
    for at, piece in enumerate(spoken):
        other, share = doubts.get(piece, (None, 0))
        tokens.append(Token(at, 3 * at, 2, 1 - share, (([pieces.index(other)], share),) if other else ()))
    return heard_words(tokens, pieces, lambda start, end: (start + 10, end + 10))


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        (" The| fer|ry|,| too|.", ["The", "ferry,", "too."]),
        ("ry| left", ["ry", "left"]),
        (".| Yes| -| no", ["Yes -", "no"]),
        (" |4|0| boats", ["40", "boats"]),
        (" the| U|.| N|.|,| said", ["the", "U.N.,", "said"]),
        (" plan| B|.| A| pity", ["plan", "B.", "A", "pity"]),
        (" z|.| B|.", ["z.", "B."]),
        (".", []),
    ],
)
def test_pieces_join_into_words(pieces, words):
    assert [word.text for word in words_of(pieces)] == words


def test_a_word_ends_with_its_last_sound_and_not_with_its_mark():
    ferry, _ = words_of(" fer|ry|.| It")
    assert (ferry.start, ferry.end) == pytest.approx((10, 10.4))


def test_a_word_is_as_sure_as_its_least_sure_piece_and_offers_the_runner_up():
    [word] = words_of(" fer|ry|.", {"ry": ("n", 0.3)})
    assert (word.confidence, word.alternatives) == (0.7, (("fern.", 0.3),))


@pytest.mark.parametrize("other", [" The", ","])
def test_doubt_about_a_capital_or_a_comma_is_no_doubt_about_the_word(other):
    [word] = words_of(" the", {" the": (other, 0.4)})
    assert (word.confidence, word.alternatives) == (1, ())


def test_a_segment_that_opens_a_sentence_gets_a_capital():
    texts = ["hello.", "and", "then?", "élan.", "iPhone.", "U.N.", "troops"]
    segments = [Segment(0, 1, (HeardWord(text, 0, 1, 1, 0, 1),), (), np.zeros(0)) for text in texts]
    joined = " ".join(segment.text for segment in with_capitals(segments))
    assert joined == "Hello. And then? Élan. iPhone. U.N. troops"
