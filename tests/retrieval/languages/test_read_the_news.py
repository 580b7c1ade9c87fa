"""What the second pass and the language models ask about the words of the news."""

import pytest

from retrieval.languages import get_language
from tests.retrieval.languages.searching import examples


@pytest.mark.parametrize(
    ("code", "published", "expected"),
    examples(
        bs="""Gradonacelnik ce sutra otvoriti skolu = Gradonačelnik će sutra otvoriti školu
        Djokovic je takodjer dosao = Đoković je također došao; Ђоковић и ЉУБИЧИЋ = Đoković i LJUBIČIĆ
        Novi odjel ce raditi = Novi odjel će raditi; NOVA SKOLA CE RADITI = NOVA ŠKOLA ĆE RADITI""",
        sk="Vlada schvalila rozpocet = Vláda schválila rozpočet",
    ),
)
def test_news_gets_one_script_and_the_diacritics_that_it_lacked(code, published, expected):
    assert get_language(code).tidy(published) == expected


@pytest.mark.parametrize(
    ("code", "text"),
    examples(bs="Sto ljudi je na trgu; Kupio je sto i četiri stolice", de="schon", ru="Москва"),
)
def test_news_that_lacks_nothing_is_left_alone(code, text):
    assert get_language(code).tidy(text) == text


def test_a_stripped_line_is_restored_beside_a_whole_one():
    assert get_language("bs").tidy("Nova skola ce raditi\nSto učenika") == "Nova škola će raditi\nSto učenika"


def test_dialects_and_scripts_count_as_one_word():
    key = get_language("sr").key
    assert key("rijeka") == key("reka") == key("Река")
    assert key("njemu") != key("nemu")
    assert "rijeka" in get_language("sr").inflections("reka")


@pytest.mark.parametrize(
    ("code", "name", "offered", "impossible"),
    examples(
        sr="""Đoković = Đokovića Đokoviću Đokovićem = Đokovićom; Đokovića = Đoković Đokovićem = Đokovićeta
        Tuzla = Tuzli Tuzle Tuzlom = Tuzl; Luka = Luci Luke = Lukeo; Zadar = Zadru = Zadarem""",
        sk="Čaputová = Čaputovej Čaputovú = Čaputováa; Fico = Fica Ficovi = Fic",
        de="Baerbocks = Baerbock = Baerbockss",
    ),
)
def test_a_name_is_offered_in_its_other_cases(code, name, offered, impossible):
    forms = get_language(code).inflections(name)
    assert set(offered.split()) <= set(forms)
    assert impossible not in forms


@pytest.mark.parametrize(
    ("word", "parts"),
    [("Arbeitsmärkte", ("Arbeit", "Markt")), ("Schulhof", ("Schule", "Hof")), ("Hamburg", ())],
)
def test_a_compound_is_taken_apart_at_its_linking_letters(word, parts):
    assert get_language("de").compound_parts(word) == parts


@pytest.mark.parametrize(
    ("code", "negation", "other"),
    examples(en="didn’t = note", de="keinem = Keil", sr="није = nit", sk="nemá = nebo"),
)
def test_negations_are_known(code, negation, other):
    assert get_language(code).is_negation(negation)
    assert not get_language(code).is_negation(other)


@pytest.mark.parametrize(
    ("code", "number", "other"), examples(en="eighty-three = half", de="dreizehnten = eine", sr="sto = što")
)
def test_numbers_are_known(code, number, other):
    assert get_language(code).is_number(number)
    assert not get_language(code).is_number(other)


@pytest.mark.parametrize(("code", "name", "other"), examples(en="Fauci = Monday", de="Baerbock = Regierung"))
def test_a_capital_does_not_always_make_a_name(code, name, other):
    assert get_language(code).is_name(name)
    assert not get_language(code).is_name(other)
