import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.acoustic.cache import FrameCache
from recognizer.acoustic.hearing import FRAME_WIDTH, Heard, HeardWord, Segment, Token

COUNT = 3


def heard(number):
    frames = np.random.default_rng(number).standard_normal((4, FRAME_WIDTH)).astype(np.float16)
    word = HeardWord(f"Đ{number}", number, number + 0.5, 0.7, 0, 1, (("other", 0.3),))
    token = Token(7, 1, 2, 0.7, (([8, 9], 0.3),))
    return Heard((Segment(number, number + 1, (word,), (token,), frames),), ((number + 0.6, number + 1),))


def complete(cache, key="key"):
    """Returns how many entries were there before."""
    with cache.writing(key, "hr") as journal:
        found = len(journal.entries)
        for number in range(found, COUNT):
            journal.add(heard(number))
        journal.finish(9.5)
    return found


def assert_whole(hearing):
    assert (hearing.duration, hearing.text, len(hearing.gaps)) == (9.5, "Đ0 Đ1 Đ2", COUNT)
    for number, segment in enumerate(hearing.segments):
        [written] = heard(number).segments
        assert (segment.words, segment.tokens) == (written.words, written.tokens)
        assert (segment.frames[1:3] == written.frames[1:3]).all()


@pytest.fixture
def cache(tmp_path):
    return FrameCache(tmp_path)


def test_a_first_pass_is_read_back_for_its_key_and_language_only(cache):
    complete(cache)
    assert_whole(cache.load("key", "hr"))
    assert cache.load("key", "sk") is cache.load("other", "hr") is None


@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_cut_or_damaged_file_is_never_used_and_is_mended_from_the_damage_on(cache, share, is_cut):
    cache.forget("key")
    complete(cache)
    [path] = cache.folder.iterdir()
    content = path.read_bytes()
    at = int(share * len(content))
    path.write_bytes(content[:at] + (b"" if is_cut else bytes([content[at] ^ 0x55]) + content[at + 1 :]))
    assert cache.load("key", "hr") is None
    assert complete(cache) >= int(share * COUNT)
    assert_whole(cache.load("key", "hr"))


def test_the_least_recently_used_files_make_room(cache):
    for age, key in enumerate(["newer", "older"]):
        before = set(cache.folder.iterdir())
        complete(cache, key)
        [path] = set(cache.folder.iterdir()) - before
        os.utime(path, (1000 - age, 1000 - age))
    cache.load("older", "hr")
    complete(FrameCache(cache.folder, max_bytes=2 * path.stat().st_size), "third")
    assert [key for key in ("newer", "older", "third") if cache.load(key, "hr")] == ["older", "third"]


def test_frames_in_use_outlive_their_file(cache):
    complete(cache)
    hearing = cache.load("key", "hr")
    cache.forget("key")
    assert cache.load("key", "hr") is None
    assert_whole(hearing)
