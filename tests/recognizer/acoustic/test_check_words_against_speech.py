import pytest

from recognizer.acoustic.checking import unheard_speech, without_inventions
from recognizer.acoustic.hearing import FRAME_SECONDS, HeardWord, Token
from tests.recognizer.acoustic.made_up import excerpt_of, voice


def said(*words):
    """From (text, second, confidence)."""
    tokens = [Token(0, round(second / FRAME_SECONDS), 4, sure) for _, second, sure in words]
    return [HeardWord(text, at, at, sure, n, n + 1) for n, (text, at, sure) in enumerate(words)], tokens


def kept(speech, *words):
    return [word.text for word in without_inventions(excerpt_of(speech), *said(*words))]


def test_an_ending_made_up_after_the_speech_is_dropped_from_its_first_doubtful_word():
    words = ("among", 2.4, 0.99), ("the", 2.96, 0.1), ("first", 2.96, 0.9)
    assert kept(voice(0, 3), *words) == ["among"]


def test_a_doubtful_word_in_music_is_dropped():
    assert kept(voice(5, 0.06, 3, 2), ("Yeah", 5, 0.3), ("Hello", 8.2, 0.9)) == ["Hello"]


def test_a_doubtful_name_in_speech_stays():
    assert kept(voice(1, 1, 1), ("Okonnedo", 1.1, 0.1)) == ["Okonnedo"]


def test_a_sure_word_stays_even_if_the_detector_missed_it():
    assert kept(voice(0, 1, 2), ("yes", 2, 0.95)) == ["yes"]


def test_clear_speech_without_words_is_a_gap():
    [gap] = unheard_speech(excerpt_of(voice(0, 0.5, 1, 3, 1, 0.5)), *said(("a", 0, 1), ("b", 5.5, 1)))
    assert gap == pytest.approx((1.5, 4.5), abs=0.05)


def test_a_cough_is_no_gap():
    assert not unheard_speech(excerpt_of(voice(0, 0.5, 1, 0.4, 1)), *said(("a", 0, 1)))
