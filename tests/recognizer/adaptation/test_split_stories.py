import pytest

from tests.recognizer.adaptation.made_up import FERRY, MOSS, publish, revised

pytestmark = pytest.mark.usefixtures("archive")

ON_THE_FERRY = """The island of Tarrowmere has an electric ferry. Passengers filled the ferry at the harbor.
Captain Lindqvist sailed the ferry to Tarrowmere. Lindqvist thanked the passengers and the island.
The harbor of the island was rebuilt for the captain and her electric ship."""
ON_THE_MOSS = """Scientists have found moss in a copper mine near Velbrooke. The moss glows deep in the mine.
The botanist Okonnedo studied the moss. Okonnedo fears that visitors to Velbrooke harm the plant.
The botanist says that the plant feeds on copper, and that scientists need no visitors."""


def test_each_story_has_its_times_its_title_and_its_own_articles():
    ferry, moss = publish(FERRY, "Ferry returns"), publish(MOSS, "Moss glows")
    stories = revised(f"{ON_THE_FERRY}\n\n{ON_THE_MOSS}", audio=-40).stories
    assert [(story.start, story.title, story.article_ids) for story in stories] == [
        (0, "Ferry returns", [ferry.pk]),
        (len(ON_THE_FERRY.split()) / 2 + 1, "Moss glows", [moss.pk]),
    ]


def test_an_article_that_shares_a_few_words_is_not_related():
    publish(
        "Taxes rise next year, the council said. Bus passengers and drivers will pay more for fuel.", "Taxes"
    )
    [story] = revised(ON_THE_FERRY, audio=-40).stories
    assert (story.title, story.article_ids) == ("", [])


def test_wire_copies_count_once():
    for outlet in ("Courier", "Gazette", "Post"):
        publish(f"{FERRY} {MOSS} Reported for the {outlet}.", outlet)
    [story] = revised(ON_THE_FERRY, audio=-40).stories
    assert len(story.article_ids) == 1
