import datetime as dt

import pytest

from archive.models import Programme
from archive.search.finding import find
from tests.factories import make_broadcast
from tests.search.conftest import FILLER, broadcasts, marked, starts


def test_a_hit_is_one_mention_with_the_time_of_its_word(said):
    said("The ferry left. Then the Ferry, late again, came back.")
    assert starts("ferry") == [0.5, 2.5]
    assert marked("ferry") == [["ferry", "Ferry"]] * 2


def test_a_phrase_is_counted_once_wherever_it_falls(said):
    said(" ".join(f"{'well ' * gap} the old. Harbour wall" for gap in range(60)))
    assert find('"the old harbour wall"', None).count == 60


def test_a_long_quotation_is_found_whole(said):
    said(f"Start {FILLER} finish")
    assert starts(f'"start {FILLER} finish"') == [0]
    assert starts(f'"start {FILLER} start"') == []


@pytest.mark.parametrize("query", ['"ferry harbour"', "ferry harbour", "ferry NEAR harbour"])
def test_nothing_matches_across_two_broadcasts(said, query):
    make_broadcast("the ferry")
    said("harbour news")
    assert starts(query) == []


def test_words_must_be_said_close_in_time(said):
    said(f"ferry in the harbour {FILLER} ferry at sea")
    assert len(starts("ferry harbour")) == 1
    assert starts("harbour ferry") == starts("ferry harbour")
    assert marked("ferry harbour") == [["ferry", "harbour"]]
    assert starts("ferry -harbour") == [62]


def test_nearness_counts_the_words_between_in_either_order(said):
    said("ferry in the harbour")
    assert find("harbour NEAR/2 ferry", None).count == find('"ferry harbour"~2', None).count == 1
    assert find("harbour NEAR/1 ferry", None).count == find("ferry NEAR ferry", None).count == 0


@pytest.mark.parametrize(
    ("language", "text", "query", "marks"),
    [
        ("en", "Two ferries sank.", "ferry", ["ferries"]),
        ("en", "The vaccination began.", "vaccin*", ["vaccination"]),
        ("en", "On climate changes.", '"climate chang*"', ["climate changes"]),
        ("en", "It was nineteen eighty-three, then.", "1983", ["nineteen eighty-three"]),
        ("en", "It was 1983, then.", "nineteen eighty-three", ["1983"]),
        ("en", "It was 1983, then.", "198*", ["1983"]),
        ("en", "On April 3 it sank.", '"3 April"', ["April 3"]),
        ("en", "Send an email.", "e-mai*", ["email"]),
        ("en", "He said “COVID-19” twice.", "covid-19", ["COVID-19"]),
        ("en", "Send an e-mail.", "email", ["e-mail"]),
        ("de", "Der Bundeskanzler sprach.", "Kanzler", ["Bundeskanzler"]),
        ("de", "Herr Müller sprach.", "mueller", ["Müller"]),
        ("sr", "Ђорђе Љубичић говори.", '"Djordje Ljubicic"', ["Ђорђе Љубичић"]),
    ],
)
def test_other_forms_of_a_word_match(said, language, text, query, marks):
    said(text, language=language)
    assert marked(query) == [marks]


def test_a_star_stays_with_the_word_that_it_follows(said):
    said("On April 30 it sank.")
    assert starts('"3 April*"') == []


def test_an_equals_sign_asks_for_the_very_form(said):
    said("One ferry, two ferries.")
    assert starts("=ferries") == [1.5]
    assert starts('="two ferry"') == []


def test_what_the_first_pass_heard_is_found_and_marked(said):
    said("Then doctor Halloumi spoke.", heard={"Halloumi": "hollow me"})
    [hit] = find('"doctor hollow me spoke"', None).hits()
    assert (hit.snippet.heard, hit.snippet.text) == ("hollow me", "Then doctor Halloumi spoke.")
    assert (starts("hollow"), marked("hollow")) == ([1.0], [["Halloumi"]])
    assert starts("hollow", heard=False) == []


@pytest.mark.parametrize("query", ["hal*", "doctor", "Halumi OR Halloumi"])
def test_a_place_that_matches_as_heard_and_as_written_is_one_hit(said, query):
    said("Then doctor Halloumi spoke.", heard={"Halloumi": "Halumi"})
    assert [hit.snippet.heard for hit in find(query, None).hits()] == [""]


@pytest.fixture
def three(said):
    late = Programme.objects.create(name="Late Show")
    return [
        said("ferry", channel="North One", aired_on=dt.date(2024, 6, 30), programme=late),
        said("ferry ferry ferry", channel="South", aired_on=dt.date(2024, 7, 1)),
        said("ferry Fähre", language="de", aired_on=None),
    ]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ('channel:"north one"', [0]),
        ("channel:north", [0]),
        ("channel:north OR channel:south", [0, 1]),
        ("-channel:south", [0, 2]),
        ("programme:“Late Show”", [0]),
        ("language:German", [2]),
        ("date:2024-07", [1]),
        ("before:2024-07-01", [0]),
        ("date:2024..", [0, 1]),
    ],
)
def test_filters_narrow_the_search(three, filters, expected):
    assert broadcasts(f"ferry {filters}", sort="oldest") == [three[number] for number in expected]


def test_an_unknown_channel_is_named(three):
    assert find("ferry channel:West", None).notes == ["No transcript belongs to a channel called “West”."]


def test_broadcasts_are_sorted_with_the_undated_last(three):
    assert broadcasts("ferry", sort="oldest") == three
    assert broadcasts("ferry", sort="newest") == [three[1], three[0], three[2]]
    assert broadcasts("ferry")[0] == three[1]


def test_words_in_a_row_rank_higher(said):
    in_a_row, apart = said("a white house stood"), said("a house stood white")
    assert broadcasts("white house") == [in_a_row, apart]


def test_each_facet_leads_to_as_many_hits_as_it_says(three):
    choices = [choice for facet in find("ferry", None).facets for choice in facet.choices]
    assert {(choice.label, choice.count) for choice in choices} >= {
        *(("South", 3), ("No channel", 1), ("Late Show", 1), ("English", 4), ("July 2024", 3))
    }
    assert all(find(choice.query, None).count == choice.count for choice in choices)


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_paging_reaches_every_hit_once(three, limit):
    results = find("ferry", None)
    pages = [results.as_json(offset, limit)["hits"] for offset in range(0, 9, limit)]
    assert [hit["url"] for page in pages for hit in page] == [hit.url for hit in results.hits()]
    assert len({hit.url for hit in results.hits()}) == 5


def test_a_misspelling_is_mended_from_the_archive(said):
    said("Mayor Arredondo met Müller at the harbour.", channel="North")
    assert find("arudonto", None).suggestion is None  # three letters off
    assert find("aredondo harbor channel:North", None).suggestion == "Arredondo harbour channel:North"
    assert find("Müllre", None).suggestion == "Müller"
    assert find("major zebra harbour", None).suggestion == "Mayor harbour"
    assert find("mayor or harbour", None).suggestion == "mayor OR harbour"
    assert find("mayor", None).suggestion is None


def test_a_snippet_is_the_sentence_or_says_that_it_is_cut(said):
    sentence = "At noon today the island's old ferry sank in the harbour with Dr. Kiel."
    said(f"{FILLER} stop. {sentence} {FILLER} wall {FILLER}")
    [whole], [cut] = find("ferry", None).hits(), find("wall", None).hits()
    assert whole.snippet.text == sentence
    assert [whole.snippet.text[start:end] for start, end in whole.snippet.highlights] == ["ferry"]
    assert not whole.snippet.is_cut_before and cut.snippet.is_cut_before and cut.snippet.is_cut_after
