"""What no news may change, even if the audio fits the news's word as well as the heard one."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognizer.transcript import GlossaryTerm, span, text_of
from tests.recognizer.adaptation.made_up import FERRY, MOSS, only, publish, revised

pytestmark = pytest.mark.usefixtures("archive")

TALKS = "Envoys from {0} met the minister for trade talks. The minister said that {0} will sign the treaty."


@pytest.mark.parametrize(("said", "printed"), [("Austria", "Australia"), ("Iran", "Iraq"), ("Iraq", "Iran")])
def test_a_similar_name_does_not_replace_a_clearly_spoken_one(said, printed):
    publish(TALKS.format(printed))
    heard = TALKS.format(said) + f" It is an {said}-backed treaty."
    assert revised(heard, only(printed, score=0), glossary=[GlossaryTerm(printed)]).text == heard


def test_a_name_that_people_have_does_not_give_way_to_one_from_another_story():
    publish("The cricketer Jonsson scored twice. Fans say that Jonsson is the best batsman.")
    assert not revised("The bakery of Mr. ~Jensen sells bread.", only("Jonsson", score=-2)).changes


@pytest.mark.parametrize(("runners_up", "written"), [([], "Lindgren"), (["Lindkvest"], "Lindqvist")])
def test_a_name_that_people_have_needs_more_to_become_one_with_other_consonants(runners_up, written):
    publish(FERRY)
    heard = "The electric ferry reached the island with a passenger named ~Lindgren"
    transcript = revised(heard, only("Lindqvist", score=-12), alternatives={"Lindgren": runners_up})
    assert transcript.words[-1].text == written


@pytest.mark.parametrize(("heard", "written"), [("Portugul", "Portugal"), ("Fortuvan", "Fortuvan")])
def test_an_unknown_name_needs_more_to_become_a_familiar_one_of_another_sound(heard, written):
    publish(TALKS.format("Portugal"))
    text = f"The envoys met the minister for trade talks, said ~{heard}"
    assert revised(text, only("Portugal", score=-7)).words[-1].text == written


@pytest.mark.parametrize(("heard", "written"), [("Canedo", "Okonnedo"), ("Oviedo", "Oviedo")])
def test_a_name_that_stands_elsewhere_draws_in_only_its_own_variants(heard, written):
    publish(MOSS)
    text = (
        f"The botanist Okonnedo found glowing moss in a copper mine.\nThat is what her friend said, ~{heard}"
    )
    assert revised(text, only("Okonnedo", score=-13)).words[-1].text == written


@pytest.mark.parametrize(
    ("heard", "printed"),
    [
        ("~fifteen", "fifty"),
        ("~15", "50"),
        ("~fourth", "forth"),
        ("~for", "four"),
        ("~not", "now"),
        ("~now", "not"),
        ("~can't", "can"),
        ("~ever", "never"),
        ("~U.S.", "USA"),
    ],
)
def test_numbers_negations_and_initials_never_change(heard, printed):
    sentence = "The harbor ferry captain counted {} electric ships."
    publish(" ".join([sentence.format(printed)] * 3))
    assert not revised(sentence.format(heard), only(printed, score=5)).changes


def test_the_two_passes_differ_only_by_the_changes():
    publish(FERRY)
    words = "~Lindquist ~Tarromere, the ~twenty ~five ~sixty-five-year-old ~not ~U.S. isle. ~Catherine ~a-"

    @settings(max_examples=25)
    @given(st.lists(st.sampled_from(words.split()), max_size=12))
    def check(heard):
        transcript = revised(" ".join(heard), audio=0)
        rebuilt = list(transcript.first_pass)
        for change in reversed(transcript.changes):
            place = span(rebuilt, change.start, change.end)
            assert text_of(rebuilt[place]) == change.before
            rebuilt[place] = transcript.words[span(transcript.words, change.start, change.end)]
        assert rebuilt == transcript.words
        assert all(one.end <= other.start for one, other in pairwise(rebuilt))

    check()
