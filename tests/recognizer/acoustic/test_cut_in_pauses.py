import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.acoustic.cutting import BREAK, HORIZON, LONGEST, MAYBE_SPEECH, cut
from recognizer.acoustic.encoder import MAX_FRAMES
from recognizer.acoustic.hearing import FRAME_SECONDS
from recognizer.acoustic.listener import PADDING
from recognizer.acoustic.voice import WINDOW, WINDOW_SECONDS
from tests.recognizer.acoustic.made_up import voice

lengths = st.lists(st.floats(0.04, 1) | st.floats(1, 70), min_size=1, max_size=20)


def listened(speech, step=192):
    """Each window's samples are its number."""
    for start in range(0, len(speech), step):
        part = speech[start : start + step]
        yield np.arange(start, start + len(part), dtype=np.float32)[:, None].repeat(WINDOW, 1), part


@given(lengths)
def test_all_speech_is_kept_once_in_order_and_in_excerpts_that_the_encoder_takes(seconds):
    speech = voice(*seconds)
    excerpts = list(cut(listened(speech)))
    places = [place for excerpt in excerpts for place in excerpt.places]
    assert places == sorted(set(places))
    assert set(np.flatnonzero(speech)) <= set(places)
    for excerpt in excerpts:
        assert (excerpt.windows[:, 0] == excerpt.places).all()
        assert len(excerpt.padded(PADDING)) * WINDOW_SECONDS <= MAX_FRAMES * FRAME_SECONDS
        assert len(excerpt) <= LONGEST
        assert np.diff(excerpt.places).max(initial=0) <= BREAK


@given(lengths, st.integers(30, 3000))
def test_the_cuts_do_not_depend_on_how_the_audio_arrives(seconds, step):
    def places(step):
        return [excerpt.places.tolist() for excerpt in cut(listened(voice(*seconds), step))]

    assert places(step) == places(192)


@given(st.lists(st.tuples(st.floats(0.2, 6), st.floats(0.5, 9)), min_size=1, max_size=30))
def test_phrases_are_never_cut_through(phrases):
    for excerpt in cut(listened(voice(*np.ravel(phrases), 1))):
        assert max(excerpt.speech[0], excerpt.speech[-1]) < MAYBE_SPEECH


def test_the_longest_pause_is_chosen():
    first, _ = cut(listened(voice(0, 10, 0.3, 5, 1.5, 5, 0.4, 12)))
    assert first.end == pytest.approx(15.3 + 0.25, abs=0.1)


def test_speech_without_a_pause_is_cut_where_it_is_faintest():
    speech = voice(0, 40)
    speech[600] = 0.6
    assert [excerpt.places[0] for excerpt in cut(listened(speech))] == [0, 600]


def test_silence_yields_nothing():
    assert not list(cut(listened(voice(600))))


def test_the_first_excerpt_comes_before_much_is_read():
    blocks = listened(voice(0, 3600), 100)
    next(cut(blocks))
    assert next(blocks)[0][0, 0] <= HORIZON + 100


def test_a_word_that_reaches_across_a_skipped_pause_keeps_to_the_side_with_speech():
    [excerpt] = cut(listened(voice(0, 2, 3, 2)))  # the second phrase is 2.5 s into the excerpt
    assert excerpt.times_of(2.1, 3) == pytest.approx((5, 5.5), abs=0.3)
    assert excerpt.times_of(1.5, 2.4) == pytest.approx((1.5, 2), abs=0.3)
