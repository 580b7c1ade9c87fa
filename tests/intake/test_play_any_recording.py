import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.media.playback import make_playback
from archive.models import Broadcast
from recognizer.audio import MediaError, probe, read_audio
from recognizer.audio.timeline import Clock
from tests.intake.kinds import KINDS, make_kind
from tests.media import beeps_in, flashes_in, make_media


def played(broadcast):
    return broadcast.folder / broadcast.playback


def packets_of(path, kind):
    with av.open(str(path)) as media:
        return [bytes(packet) for packet in media.demux(**{kind: 0}) if packet.size]


def first_picture(path):
    with av.open(str(path)) as media:
        return next(media.decode(video=0))


@pytest.mark.parametrize("name", KINDS)
def test_the_recognizer_and_the_player_share_the_true_times(playable, name):
    broadcast, expected = playable(name), pytest.approx(KINDS[name][1], abs=0.25)

    assert beeps_in(broadcast.folder / broadcast.original, language="en") == expected
    assert beeps_in(played(broadcast)) == expected
    assert broadcast.duration == pytest.approx(KINDS[name][1][-1] + 1, abs=0.3)
    assert broadcast.has_video == (
        name.rpartition(".")[2] not in "mp3 m4a wav flac ogg aac" and "radio" not in name
    )
    if broadcast.has_video:
        picture = first_picture(played(broadcast))
        assert flashes_in(played(broadcast)) == expected
        assert (picture.format.name, picture.interlaced_frame) == ("yuv420p", False)


def test_a_web_video_is_played_as_it_is(playable):
    broadcast = playable("web.mp4")
    assert broadcast.playback == broadcast.original


@pytest.mark.parametrize(
    ("name", "kind"), [("dropout.mkv", "video"), ("live.flv", "audio"), ("podcast.mp3", "audio")]
)
def test_streams_that_browsers_play_are_not_encoded_again(playable, name, kind):
    broadcast = playable(name)
    assert (
        packets_of(played(broadcast), kind)[5:20]
        == packets_of(broadcast.folder / broadcast.original, kind)[5:20]
    )


@pytest.mark.parametrize(
    ("name", "shape"),
    [("anamorphic.mpg", 16 / 9), ("odd-size.mov", 4 / 3), ("phone.mp4", 3 / 4), ("phone.mov", 3 / 4)],
)
def test_the_poster_has_the_shape_that_was_meant(playable, name, shape):
    poster = first_picture(playable(name).folder / "poster.jpg")
    assert poster.width / poster.height == pytest.approx(shape, abs=0.03)


@pytest.mark.parametrize("name", ["inverted.flac", "inverted.m4a"])
def test_channels_that_would_cancel_can_be_heard_on_one_speaker(playable, name):
    with av.open(str(played(playable(name)))) as media:
        assert max(frame.to_ndarray().mean(axis=0).max() for frame in media.decode(audio=0)) > 0.3


def test_a_video_held_upright_is_turned_the_right_way(playable):
    picture = first_picture(played(playable("phone.mp4"))).to_ndarray(format="gray")
    assert picture[2, -2] > 200 > picture[2, 2]


def test_choosing_another_track_changes_what_is_played(playable):
    broadcast = playable("dubbed.mkv")
    Broadcast.objects.update(audio_track=1)
    make_playback(broadcast)

    assert beeps_in(played(broadcast)) == pytest.approx([2], abs=0.1)
    assert list(broadcast.folder.glob("playback*")) == [played(broadcast)]


def test_a_track_that_is_not_there_is_named(tmp_path):
    with pytest.raises(MediaError, match="no audio track 3: the file has 2"):
        probe(make_kind(tmp_path, "dubbed.mkv"), track=3)


def test_a_cancelled_transcode_leaves_no_file_and_can_be_done_again(playable):
    broadcast = playable("old-site.wmv")
    played(broadcast).unlink()
    before = set(broadcast.folder.iterdir())

    def cancel_halfway(fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_playback(broadcast, cancel_halfway)
    assert set(broadcast.folder.iterdir()) == before
    make_playback(broadcast)
    assert flashes_in(played(broadcast)) == pytest.approx([1, 4], abs=0.25)


def test_a_long_silence_comes_in_short_blocks(tmp_path):
    assert max(map(len, read_audio(make_kind(tmp_path, "long-dropout.ts")))) < 5 * 16_000


@given(st.lists(st.floats(-1e5, 1e5).filter(lambda leap: not -6 < leap < 61), max_size=5), st.booleans())
def test_clock_jumps_leave_both_streams_unbroken_and_together(leaps, audio_first):
    clock, times, stamp = Clock(origin=100), {0: [], 1: []}, 100
    for leap in [*leaps, 0]:
        for _ in range(5):
            for stream in (audio_first, not audio_first):
                times[stream].append(stamp + clock.shift(stream, stamp, 1))
            stamp += 1
        stamp += leap

    assert np.allclose(times[0], range(len(times[0]))) and np.allclose(times[1], times[0])


@pytest.fixture(scope="module")
def sound_bytes(tmp_path_factory):
    return make_media(tmp_path_factory.mktemp("sound") / "a.ts", {}, video={}, seconds=2).read_bytes()


@given(st.data())
def test_damage_anywhere_gives_sound_or_a_plain_error(tmp_path, sound_bytes, data):
    at, junk = data.draw(st.integers(0, len(sound_bytes))), data.draw(st.binary(min_size=1, max_size=400))
    (path := tmp_path / "damaged.ts").write_bytes(sound_bytes[:at] + junk + sound_bytes[at + len(junk) :])
    try:
        assert 0 < sum(map(len, read_audio(path))) / 16_000 < 65
    except MediaError as error:
        assert "\n" not in str(error)
