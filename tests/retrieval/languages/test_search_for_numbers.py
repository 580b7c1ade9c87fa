import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from retrieval.languages import get_language
from tests.retrieval.languages.searching import examples, finds

SAME = examples(
    en="""1983 = nineteen eighty-three; 238,300 = two hundred thirty-eight thousand three hundred
    238300 = 238,300; 2021 = twenty twenty-one; 2021 = two thousand twenty-one; 1905 = nineteen oh five
    1.5 million = one and a half million; 1.5 million = 1,500,000; 500,000 = half a million
    $5 million = five million dollars; $2bn = two billion dollars; $3.50 = three dollars fifty
    50% = fifty per cent; COVID-19 = covid nineteen; April 3 = April third; 3 April = April 3rd
    April 3 = third of April; 21st century = twenty-first century; 1980s = nineteen eighties
    100 = a hundred; 1,500 = fifteen hundred; 7:05 = seven oh five; 9/11 = nine eleven; G-20 = G20""",
    de="""1983 = neunzehnhundertdreiundachtzig; 238.300 = zweihundertachtunddreißigtausenddreihundert
    238 300 = 238.300; 3. Oktober = dritten Oktober; 3.10.2024 = 3. Oktober 2024; 2,5 = zweieinhalb
    1,5 Millionen = anderthalb Millionen; 500.000 = eine halbe Million; 5 Mio. € = fünf Millionen Euro
    1 % = ein Prozent; 80er-Jahre = Achtzigerjahre; 25-Jährige = Fünfundzwanzigjährige; 3-mal = dreimal
    20.15 Uhr = zwanzig Uhr fünfzehn; 101 = hundertundeins; 1. Jänner = 1. Januar""",
    sr="""1983. = tisuću devetsto osamdeset treće; 1983 = хиљаду деветсто осамдесет три
    2022. godine = dve hiljade dvadeset i druge godine; 650 = šesto pedeset; 500 = pet stotina
    25 = dvadesetpet; 1. maj = prvi maj; 5% = pet odsto; 1,5 miliona = milion i po; 2,5 = dva i po
    500.000 = pola miliona; 2.000.000.000 = dve milijarde
    3 = troje; 90-ih = devedesetih; 25-godišnjak = dvadesetpetogodišnjak""",
    sk="""1983 = tisícdeväťstoosemdesiattri; 2024 = dvetisíc dvadsaťštyri; 3. mája = tretieho mája
    21. mája = dvadsiateho prvého mája; 1,5 = jedna celá päť; 5 mil. eur = päť miliónov eur; 5 = piatich
    25-ročný = dvadsaťpäťročný; 2 % = dve percentá""",
)
DIFFERENT = examples(
    en="""1983 = 1984; 19 = 1983; 80 = 1983; 15 = fifty; 5 = 2.5; 100 = three hundred
    20 = twenty-five; 2 = a second""",
    de="1 = ein Haus; 3 = dreizehn; 1 = einmal",
    sr="100 = što; 2 = drugi put; 500.000 = po milion",
    sk="1000000 = päť míľ; 100. = vy ste",
)
amounts = st.integers(0, 3000) | st.integers(0, 10**9 - 1)


@pytest.mark.parametrize(("code", "one", "other"), SAME)
def test_either_form_of_a_number_finds_both(code, one, other):
    assert finds(code, one, other)
    assert finds(code, other, one)


@pytest.mark.parametrize(("code", "query", "text"), DIFFERENT)
def test_a_number_does_not_find_another(code, query, text):
    assert not finds(code, query, text)


@pytest.mark.parametrize("query", ["eighty-three", "nineteen", "eighty three the wall", "in nineteen eighty"])
def test_number_words_find_digits_as_they_were_spoken(query):
    assert finds("en", query, "In 1983 the wall fell")


def test_an_iso_date_finds_the_date_as_it_is_spoken():
    assert finds("de", "2024-10-03", "am dritten Oktober zweitausendvierundzwanzig")


@pytest.mark.parametrize("code", ["en", "de", "sr", "sk"])
@given(amounts)
def test_any_number_that_num2words_spells_is_found_by_its_digits_inside_a_phrase(code, value):
    spelled, digits = f"x {num2words(value, lang=code)} y", f"x {value} y"
    assert finds(code, digits, spelled.replace(",", ""))
    assert finds(code, spelled.replace(",", ""), digits)


@pytest.mark.parametrize("code", ["en", "de", "hr", "sk", "fr"])
@given(st.data())
def test_any_row_of_number_words_and_signs_is_handled(code, data):
    language = get_language(code)
    rules = language.rules.numbers
    words = [*rules.cardinals.values(), *rules.decades.values(), rules.halves, rules.joiners, rules.points]
    signs = [rules.articles, "3 3. 05 1.000 2,5 0.5 3.10.2024 1st 80er $ % , . - ² ٣ ½", "9" * 20]
    row = data.draw(st.lists(st.sampled_from(" ".join([*words, *signs]).split()), max_size=8))
    text = data.draw(st.sampled_from([" ", "", "-"])).join(row)
    for reading in language.readings(text):
        assert [token.position for token in reading] == list(range(len(reading)))
        assert all(set(token.wanted) & set(token.terms) for token in reading)
    changes = language.write_numbers(row)
    places = [place for first, last, _ in changes for place in range(first, last)]
    assert places == sorted(set(places))
    assert bool(language.spoken(text)) == bool(text)
