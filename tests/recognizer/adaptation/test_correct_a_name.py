import datetime as dt

import pytest

from recognizer.transcript import GlossaryTerm
from tests.recognizer.adaptation.made_up import DAY, FERRY, MOSS, only, publish, revised

pytestmark = pytest.mark.usefixtures("archive")

HEARD = "The electric ferry reached the island, said its captain, ~Lindquist. Passengers cheered."


def test_a_name_takes_the_spelling_of_the_news_and_says_where_from():
    publish(MOSS, "Moss")
    article = publish(FERRY, "Ferry")
    transcript = revised(HEARD, only("Lindqvist"))
    assert transcript.text == HEARD.replace("~Lindquist", "Lindqvist")
    assert transcript.first_pass_text == HEARD.replace("~", "")
    [change] = transcript.changes
    assert (change.before, change.after, change.start, change.end) == ("Lindquist.", "Lindqvist.", 4.5, 4.9)
    assert (change.criterion, change.source_url, change.article_id) == ("okapi", article.url, article.pk)
    assert transcript.article_ids == [article.pk]
    assert 0.5 < transcript.words[9].confidence < 1


def test_the_audio_has_the_last_word():
    publish(FERRY)
    assert not revised(HEARD, audio=-30).changes


def test_a_name_that_was_heard_as_another_word_is_found_by_a_runner_up():
    publish(MOSS)
    heard, audio = "A botanist found glowing moss in the copper mine at ~Wilbur", only("Velbrooke")
    assert not revised(heard, audio).changes
    [change] = revised(heard, audio, alternatives={"Wilbur": ["Velbruck"]}).changes
    assert (change.after, change.criterion) == ("Velbrooke", "alternatives")


@pytest.mark.parametrize(("runner_up", "written"), [("Velbrook", "Velbrooke"), ("Velbrock", "Wilbur")])
def test_the_audio_counts_less_against_a_rare_spelling_of_what_was_nearly_heard(runner_up, written):
    publish(MOSS)
    heard = "A botanist found glowing moss in the copper mine at ~Wilbur"
    transcript = revised(heard, only("Velbrooke", score=-22), alternatives={"Wilbur": [runner_up]})
    assert transcript.words[-1].text == written


def test_without_news_the_first_pass_stands():
    transcript = revised(HEARD)
    assert (transcript.words, transcript.changes) == (transcript.first_pass, [])


def test_silence_stays_empty_whatever_the_news_says():
    publish(FERRY)
    transcript = revised("")
    assert (transcript.words, transcript.stories) == ([], [])


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ('~"Tarromere,"', '"Tarrowmere,"'),
        ("~Tarromere's", "Tarrowmere's"),
        ("~Tarromere-bound", "Tarrowmere-bound"),
        ("~tarro ~mere", "Tarrowmere"),
    ],
)
def test_marks_hyphens_and_times_stay_right(heard, written):
    publish(FERRY)
    whole = only("Tarrowmere")
    transcript = revised(
        f"The electric ferry left {heard} island harbor.",
        lambda offer: whole(offer) - 30 * (len(offer.span.places) != len(heard.split())),
    )
    assert transcript.text == f"The electric ferry left {written} island harbor."
    assert (transcript.words[4].start, transcript.words[4].end) == (2, transcript.first_pass[-3].end)


def test_a_plain_word_keeps_the_capital_of_a_sentences_start():
    publish("Cyprus sells halloumi abroad. Farmers say that halloumi is a cheese of goat milk.")
    transcript = revised("~Halumi is a cheese. Cyprus farmers sell ~Halumi abroad.", only("halloumi"))
    assert transcript.text == "Halloumi is a cheese. Cyprus farmers sell halloumi abroad."


def test_a_word_of_an_old_article_is_found_in_the_fallback_lexicon():
    old = publish(FERRY, "Ferry", DAY - dt.timedelta(400))
    transcript = revised("The storm reached ~Tarromere last night.", only("Tarrowmere", score=-1))
    assert [(c.after, c.criterion, c.article_id) for c in transcript.changes] == [
        ("Tarrowmere", "grapheme", old.pk)
    ]
    assert not transcript.stories[0].article_ids


@pytest.mark.parametrize(("days", "is_used"), [(-8, False), (-7, True), (1, True), (2, False)])
def test_the_week_before_and_the_day_after_are_topical(days, is_used):
    publish(FERRY, day=DAY + dt.timedelta(days))
    assert bool(revised(HEARD).stories[0].article_ids) == is_used


def test_a_broadcast_without_a_date_reads_all_the_news():
    publish(FERRY)
    assert "Lindqvist" in revised(HEARD, only("Lindqvist"), day=None).text


def test_one_person_keeps_one_spelling_where_the_audio_is_poor():
    publish(MOSS)
    heard = "The botanist ~Okanedo found glowing moss in a copper mine.\nThat is what ~Okanedo told us."

    def audio(second):
        return lambda offer: only("Okonnedo", score=second if offer.span.first > 9 else -3)(offer)

    assert revised(heard, audio(-24)).text.count("Okonnedo") == 2
    assert revised(heard, audio(-26)).text.count("Okonnedo") == 1
    assert not revised(heard, only("Okonnedo", score=-24.9)).changes


def test_a_name_heard_clearly_once_mends_the_others_without_news():
    heard = "The coach Dravecki has resigned.\nNobody knows what ~Dravekki will do."
    assert revised(heard, only("Dravecki", "Dravekki", score=-1)).text.count("Dravecki") == 2


def test_a_glossary_term_is_found_by_what_it_sounds_like():
    glossary = [GlossaryTerm("Siobhán", "Shivawn"), GlossaryTerm("Apple")]
    transcript = revised("Then ~Shivon ate an ~apple.", only("Siobhán", "Apple"), glossary=glossary)
    assert transcript.text == "Then Siobhán ate an apple."
    assert [(change.criterion, change.source_url) for change in transcript.changes] == [("glossary", None)]


def test_a_term_that_was_heard_right_is_no_change():
    assert not revised("~Halloumi is a cheese.", audio=0, glossary=[GlossaryTerm("halloumi")]).changes


@pytest.mark.parametrize(("others", "written"), [(0, "Haldayne"), (2_000, "Holdain")])
def test_each_term_of_a_large_glossary_needs_more_from_the_audio(others, written):
    glossary = [GlossaryTerm(name) for name in ("Haldayne", *["Velbrooke"] * others)]
    assert (
        revised("The race went to ~Holdain", only("Haldayne", score=-6), glossary=glossary).words[-1].text
        == written
    )


def test_a_german_compound_that_was_heard_in_parts_is_joined():
    text = "Die Fähre bringt Gäste zum Leuchtturmfest. Beim Leuchtturmfest auf der Insel spielt eine Kapelle."
    publish(text, language="de")
    heard = "Auf der Insel beginnt das ~Leuchtturm ~Fest mit einer Kapelle."
    assert "das Leuchtturmfest mit" in revised(heard, only("Leuchtturmfest"), "de").text


@pytest.mark.parametrize(("heard", "printed_case"), [("~Zdrafčevićem", -12), ("Zdravčevićem", -7)])
def test_cyrillic_news_gives_a_latin_name_in_the_case_that_was_spoken(heard, printed_case):
    text = "Тенисер Здравчевић је освојио турнир. Публика каже да је Здравчевић најбољи тенисер."
    article, audio = publish(text, language="sr"), {"Zdravčevićem": -4, "Zdravčević": printed_case}
    sentence = "Publika je na turniru razgovarala sa teniserom {}."
    transcript = revised(sentence.format(heard), lambda offer: audio.get(offer.entry.text, -40), "sr")
    assert transcript.text == sentence.format("Zdravčevićem")
    assert {(c.criterion, c.article_id) for c in transcript.changes} <= {("inflections", article.pk)}
