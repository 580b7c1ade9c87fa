"""With the real model, on synthetic speech."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from recognizer.acoustic import first_pass as first_pass_module
from recognizer.acoustic.cache import FrameCache
from recognizer.acoustic.encoder import Encoder
from recognizer.acoustic.features import log_mel
from recognizer.acoustic.first_pass import first_pass
from recognizer.acoustic.hearing import SAMPLE_RATE
from recognizer.acoustic.journal import Journal
from recognizer.acoustic.model import load_model
from recognizer.acoustic.rescoring import Span, rescore
from recognizer.audio import read_audio
from retrieval.languages import get_language

pytestmark = pytest.mark.model

FIXTURES = Path(__file__).parents[2] / "fixtures"
ENGLISH = get_language("en")


def plain(text):
    return re.findall(r"\w+", text.lower().replace("fairy", "ferry"))  # this voice says them alike


def silence(seconds):
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def hear(*blocks, language=ENGLISH, **options):
    return first_pass(blocks, language, **options)


@pytest.fixture(scope="module")
def ferry():
    return np.concatenate(list(read_audio(FIXTURES / "ferry.opus")))


@pytest.fixture(scope="module")
def script():
    return plain(json.loads((FIXTURES / "speech.json").read_text())["ferry.opus"])


@pytest.fixture(scope="module")
def heard(ferry):
    return hear(ferry)


def alter_encoder(monkeypatch, is_deaf_to):
    """The model skips some stretches of real newsreaders. Here it is made to, by being given silence."""
    encode, lengths = Encoder.encode, []

    def altered(encoder, samples):
        lengths.append(len(samples) / SAMPLE_RATE)
        return encode(encoder, samples * 0 if is_deaf_to(samples) else samples)

    monkeypatch.setattr(Encoder, "encode", altered)
    return lengths


def test_speech_becomes_sure_words_with_capitals_and_marks(heard, ferry, script):
    assert plain(heard.text) == script
    assert "on Sunday. The captain" in heard.text
    assert heard.segments[0].words[1].confidence > 0.9
    assert (heard.duration, heard.gaps) == (len(ferry) / SAMPLE_RATE, ())


def test_silence_is_skipped_but_counts_in_the_times(heard, ferry, monkeypatch):
    lengths = alter_encoder(monkeypatch, lambda _: False)
    hearing = hear(silence(60), ferry, silence(2), ferry, silence(10))
    expected = [word.start + shift for shift in (60, 62 + heard.duration) for word in heard.words]
    assert [word.start for word in hearing.words] == pytest.approx(expected, abs=0.3)
    assert sum(lengths) < 2 * heard.duration


@pytest.mark.parametrize(
    ("gain", "offset"), [(0.003, 0), (0.1, 0.4), (30, 0)], ids=["faint", "offset", "clipped"]
)
def test_badly_recorded_speech_is_heard(ferry, script, gain, offset):
    assert plain(hear((ferry * gain + offset).clip(-1, 1)).text) == script


def test_silence_noise_and_music_yield_no_words():
    time = np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    notes = [
        sum(np.sin(2 * np.pi * pitch * overtone * time) / overtone for overtone in range(1, 6))
        * np.exp(-4 * time)
        / 4
        for pitch in (262, 330, 392, 523, 392, 330, 220, 262)
    ]
    hearing = hear(silence(3), *notes, np.random.default_rng(1).normal(0, 0.05, 3 * SAMPLE_RATE))
    assert (hearing.text, hearing.gaps) == ("", ())


@pytest.mark.parametrize("samples", [0, 1, 700, 3000])
def test_a_recording_too_short_for_a_word_is_no_error(ferry, samples):
    hearing = hear(ferry[SAMPLE_RATE : SAMPLE_RATE + samples])
    assert len(hearing.words) <= 1
    assert hearing.duration == samples / SAMPLE_RATE


@pytest.mark.parametrize(
    "is_deaf_to",
    [lambda samples: samples[: SAMPLE_RATE // 4].any(), lambda samples: len(samples) > 5 * SAMPLE_RATE],
    ids=["unless padded", "unless cut"],
)
def test_speech_that_the_model_skips_is_heard_again(heard, ferry, script, monkeypatch, is_deaf_to):
    lengths = alter_encoder(monkeypatch, is_deaf_to)
    hearing = hear(ferry)
    assert len(lengths) > 1
    assert (plain(hearing.text), hearing.gaps) == (script, ())
    assert hearing.words[-1].start == pytest.approx(heard.words[-1].start, abs=0.3)


def test_speech_that_stays_unheard_is_reported_after_a_bounded_effort(heard, ferry, monkeypatch):
    lengths = alter_encoder(monkeypatch, lambda _: True)
    hearing = hear(ferry)
    [gap] = hearing.gaps
    assert not hearing.words
    assert gap == pytest.approx((heard.words[0].start, heard.words[-1].end), abs=0.5)
    assert sum(lengths) < 8 * heard.duration


def test_only_letters_of_the_language_are_written(ferry):
    hearing = hear(ferry, language=SimpleNamespace(code="xx", alphabet=set(ENGLISH.alphabet) - set("yY")))
    assert "captain" in hearing.text
    assert "y" not in hearing.text.lower()


def test_slovak_cannot_drift_into_polish_or_czech_letters():
    vocabulary = load_model().vocabulary
    mask = vocabulary.mask(get_language("sk").alphabet)
    usable = [word for word in ("Ľudovít", "kôň", "łódź", "řeka") if mask[list(vocabulary.spell(word))].all()]
    assert usable == ["Ľudovít", "kôň"]


def test_an_interrupted_recording_goes_on_from_its_last_segment(ferry, script, tmp_path, monkeypatch):
    def add_until_full(journal, heard, add=Journal.add):
        if len(journal.entries) == 2:
            raise OSError("No space left on device")
        add(journal, heard)

    blocks, cache = [ferry, silence(6)] * 3, FrameCache(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Journal, "add", add_until_full)
        hear(*blocks, cache=cache, key="key")
    assert cache.load("key", "en") is None
    lengths = alter_encoder(monkeypatch, lambda _: False)
    assert plain(hear(*blocks, cache=cache, key="key").text) == 3 * script
    assert len(lengths) == 1
    assert plain(cache.load("key", "en").text) == 3 * script


def test_progress_follows_the_words_and_can_cancel_an_endless_silence(ferry, monkeypatch):
    monkeypatch.setattr(first_pass_module, "DECODING_BATCH", 1)
    shown = []
    hear(ferry, silence(30), progress=shown.append, duration=len(ferry) / SAMPLE_RATE + 30)
    assert sorted(set(shown)) == pytest.approx([0, 0.17, 1], abs=0.05)

    def cancel(fraction):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        first_pass((silence(4) for _ in iter(int, 1)), ENGLISH, progress=cancel)


def test_subsampling_in_steps_changes_nothing(ferry):
    encoder, features = load_model().encoder, log_mel(ferry)
    [at_once] = encoder.subsampler.run(None, {"features": features})
    np.testing.assert_allclose(encoder._subsample(features), at_once, atol=1e-3)


def test_other_words_fit_the_audio_as_well_as_they_sound_alike(heard):
    [segment] = heard.segments
    at = plain(segment.text).index("ferry")
    [(same, alike, unlike)] = rescore(
        [Span(segment, at, at + 1, [segment.words[at].text, "berry", "bicycle"])]
    )
    assert same == pytest.approx(0, abs=0.1)
    assert same > alike > unlike + 5


def test_a_hopeless_candidate_is_abandoned_even_at_the_end_of_a_segment(heard):
    [segment] = heard.segments
    end = len(segment.words)
    spans = [Span(segment, 0, 1, []), Span(segment, end - 2, end, ["damage it.", "sing songs."], [-5, -5])]
    nothing, (same, hopeless) = rescore(spans)
    assert (len(nothing), same, hopeless) == (0, pytest.approx(0, abs=0.1), -np.inf)
