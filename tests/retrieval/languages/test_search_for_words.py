import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.languages import UnknownLanguage, get_language, language_choices
from tests.retrieval.languages.searching import examples, finds

SAME = examples(
    en="""vaccine = vaccines; child = children; Biden = Biden’s; U.S. = US; email = e-mail; café = cafe
    Dr Fauci = Doctor Fauci; Jan. 6 = January 6; St. Louis = Saint Louis; AT&T = AT and T
    OBrien = O'Brien""",
    de="""Müller = Mueller; Müller = Muller; Straße = STRASSE; Haus = Häuser; gehen = ging; Erdoğan = Erdogan
    Baerbock = Baerbocks; Coronapandemie = Corona-Pandemie; z. B. = zum Beispiel; 10 km = 10 Kilometer""",
    sr="""Đoković = Djokovic; Đoković = Dokovic; Đoković = Ђоковић; Đokovića = Đokovićem; ЉУБИЧИЋ = Ljubicic
    reka = rijeka; reka = rjeka; predsednik = predsjednika; deo = dio; ovde = ovdje; Nemačkoj = Njemačka
    Tuzla = Tuzli; Banjaluka = Banjaluci; Zadar = Zadru; Čakovec = Čakovcu; Vinkovci = Vinkovcima
    Zelenski = Zelenskog; Plenković = Plenkovićeva; NATO = NATO-a; Messi = Messija""",
    sk="""Fico = Ficom; Čaputová = Caputovej; Pellegrini = Pellegriniho; Ďurčo = Durco; Peter = Petra
    Košice = Košiciach; Zelenskyj = Zelenského; voľby = voľbách""",
    fr="élève = ELEVE",
    el="Αθήνα = ΑΘΗΝΑ",
)
CONTAINED = examples(
    de="""Klima = Klimaschutzgesetz; Gesetz = Klimaschutzgesetzes; Klimaschutz = Klimaschutzgesetz
    Arbeit = Arbeitsmarkt; Schule = Schulhof; Wahl = Landtagswahlen; Buch = Wörterbuch; Öl = Ölpreis
    Ministerium = Innenministerium; Auto = Elektroauto; Haus = Krankenhaus; Geschichte = Geschichtsbücher
    Thema = Themenbereiche; Ende = Wochenende; Jahr = Jahresende""",
    sk="Fico = Ficova vláda",
)
DIFFERENT = examples(
    en="""US = tell us; WHO = who came; William = Williams; new = news; January = Jan Smith
    and peace = in peace""",
    de="""Bauer = Baur; Mann = Hofmann; Berg = Nürnberg; Ente = Studenten; Eis = Preis; Klimaschutz = Klima
    Ende = amtierende; Wiese = zugewiesen; Tisch = islamistisch; Rinne = Fußballerinnen; Ehe = Bestehen
    Spiel = Beispiel; Ende = destabilisierenden""",
    sr="SAD = sad je; Marko = Marković; Niš = ništa",
    ru="мир = mir",
)


@pytest.mark.parametrize(("code", "one", "other"), SAME)
def test_forms_of_one_word_find_each_other(code, one, other):
    assert finds(code, one, other)
    assert finds(code, other, one)


@pytest.mark.parametrize(("code", "query", "text"), CONTAINED)
def test_a_word_finds_the_longer_words_made_of_it(code, query, text):
    assert finds(code, query, text)


@pytest.mark.parametrize(("code", "query", "text"), DIFFERENT)
def test_a_word_does_not_find_one_that_only_looks_like_it(code, query, text):
    assert not finds(code, query, text)


def test_the_encoding_of_a_word_does_not_matter():
    assert finds("de", "Häuser", unicodedata.normalize("NFD", "Häu\N{SOFT HYPHEN}ser"))


@pytest.mark.parametrize("code", ["en", "de", "sr", "sk", "uk"])
@given(st.text())
def test_any_text_gives_tokens_in_order_that_find_themselves(code, text):
    tokens = get_language(code).analyze(text)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    assert all(token.exact and set(token.wanted) & set(token.terms) for token in tokens)


def test_a_word_without_end_is_cut_to_the_longest_term():
    (token,) = get_language("de").analyze("Haus" * 250_000)
    assert max(map(len, token.terms)) == 64


@pytest.mark.parametrize("name", ["de", " DE ", "de-AT", "de_CH", "deu", "ger", "German", "Deutsch"])
def test_a_language_is_found_by_any_of_its_names(name):
    assert get_language(name).code == "de"


def test_another_language_is_refused_with_the_list():
    with pytest.raises(UnknownLanguage, match=r"'ja' is not supported.*bs, cs, da, de"):
        get_language("ja")


def test_every_language_can_be_pronounced():
    for code, _ in language_choices():
        language = get_language(code)
        assert all(language.pronounce([language.alphabet[:4], "21", "3."])), code
