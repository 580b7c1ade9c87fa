from archive.models import Doubt, GlossaryEntry
from archive.search import indexing
from archive.transcripts.revisions import publish
from tests.factories import make_broadcast, make_transcript


def doubtful_broadcast():
    transcript = make_transcript(
        "The ferry took Captain Lindqvist and Okonjo home.", heard={"Okonjo": "Oconyo"}
    )
    transcript.words[1].confidence, transcript.words[4].confidence = 0.1, 0.5
    broadcast = make_broadcast()
    publish(broadcast, transcript)
    return broadcast


def queue(client):
    return [doubt.text for doubt in client.get("/review/").context["page"]]


def test_doubtful_names_come_before_more_doubtful_words(as_editor):
    doubtful_broadcast()
    assert queue(as_editor) == ["Lindqvist", "Okonjo", "ferry"]


def test_a_confirmed_word_leaves_the_queue(as_editor):
    doubtful_broadcast()
    for text in ("Okonjo", "ferry"):
        as_editor.post(f"/review/{Doubt.objects.get(text=text).pk}/confirm/")
    assert queue(as_editor) == ["Lindqvist"]


def test_correcting_a_name_offers_the_glossary_and_its_other_places(as_editor):
    other = make_broadcast("Yesterday Arudondo resigned.")
    here = make_broadcast("Chief Arudondo spoke. Later Aradondo left, and Arredondo came around.")
    indexing.sync()
    address = f"/broadcasts/{here.pk}/edit/?revision=1"
    corrected = as_editor.post(address, {"first": 1, "last": 1, "text": "Arredondo"}, follow=True).context[
        "corrected"
    ]
    assert [(place.broadcast, place.start) for place in corrected.places] == [(here, 2.0), (other, 0.5)]
    as_editor.post(address, {"term": corrected.name, "sounds_like": corrected.heard})
    assert GlossaryEntry.objects.values_list("term", "sounds_like").get() == ("Arredondo", "Arudondo")


def test_correcting_an_ordinary_word_offers_nothing(as_editor):
    here = make_broadcast("The fairy left.")
    page = as_editor.post(
        f"/broadcasts/{here.pk}/edit/", {"first": 1, "last": 1, "text": "ferry"}, follow=True
    )
    assert page.context["corrected"] is None
