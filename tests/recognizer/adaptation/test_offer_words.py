import pytest

from recognizer.adaptation import clues
from recognizer.adaptation.criteria import CRITERIA
from recognizer.adaptation.heard import places_of
from recognizer.adaptation.news import sources_for
from recognizer.adaptation.second_pass import adapt
from recognizer.evaluation.learning import learn_confusions
from recognizer.transcript import GlossaryTerm
from retrieval.languages import get_language
from tests.recognizer.adaptation.made_up import DAY, FERRY, hearing_of, publish

pytestmark = pytest.mark.usefixtures("archive")

ENGLISH = get_language("en")
EXAMPLES = {
    "glossary": ("~Halldane", "Haldayne"),
    "okapi": ("ferry captain ~Catherine ~Linkwist", "Katharyn Lindqvist"),
    "topicality": ("~Taromeer", "Tarrowmere"),
    "broadcast": ("~Dravecky met Dravecki", "Dravecki"),
    "grapheme": ("~goverment", "government"),
    "phone_equality": ("~fizzicks", "physics"),
    "phone_hamming": ("~bassenger", "passenger"),
    "confusability": ("~bassenger", "passenger"),
    "morphology": ("~electrifid", "electrical"),
    "compounds": ("~light ~house", "lighthouse"),
    "inflections": ("ferry captain ~Lindquists", "Lindqvists"),
    "alternatives": ("~Coralpool", "corporal"),
}


def offered(text, criterion):
    sources = sources_for(ENGLISH, DAY, [GlossaryTerm("Maryam Haldayne")])
    hearing = hearing_of(text, alternatives={"Coralpool": ["corporal", "Quirlpool"]})
    [story] = adapt(places_of(hearing, ENGLISH, sources.lexicon), sources, [criterion])
    return {offer.entry.text for offer in story.offers}


@pytest.mark.parametrize("criterion", CRITERIA)
def test_each_criterion_alone_offers_its_kind_of_word(criterion):
    publish(FERRY)
    heard, said = EXAMPLES[criterion]
    assert said in offered(heard, criterion)


def test_a_runner_up_that_is_no_word_is_not_offered():
    assert offered("~Coralpool", "alternatives") == {"corporal"}


def test_the_adapted_vocabulary_keeps_its_budget_however_many_words_are_near(monkeypatch):
    names = [f"Tarro{one}{other}mere" for one in "bdfgklmnprst" for other in "aeiou"]
    publish("The ferry calls at " + ", ".join(names))
    monkeypatch.setattr(clues, "TOPICAL_WORDS", 10)
    monkeypatch.setattr(clues, "TOPICAL_PHRASES", 0)
    assert len(offered("~Tarromere", "grapheme")) == clues.BEST_OF_LEXICON
    assert 0 < len(offered("The ferry calls at ~Tarromere", "okapi")) <= 10


def test_a_confusion_that_was_learnt_brings_a_word_within_reach():
    assert "shop" not in offered("~mop", "confusability")
    learn_confusions(ENGLISH, "references", [("the mip left the more", "the ship left the shore")] * 20)
    assert "shop" in offered("~mop", "confusability")
    learn_confusions(ENGLISH, "references", [])
    assert "shop" not in offered("~mop", "confusability")
