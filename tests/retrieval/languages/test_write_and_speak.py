import pytest

from retrieval.languages import get_language
from tests.retrieval.languages.searching import examples

PRINTED = examples(
    en="""in nineteen eighty-three, = in 1983,; two hundred thirty-eight thousand three hundred = 238,300
    in two thousand = in 2000; two thousand people = 2,000 people; one point five billion = 1.5 billion
    the twenty-first century = the 21st century; a twenty-five-year-old = a 25-year-old
    April twenty-second = April 22nd; the nineteen eighties = the 1980s
    between two hundred and three hundred = between 200 and 300
    twenty to thirty million = 20 to 30 million""",
    de="""neunzehnhundertdreiundachtzig = 1983; am dritten Oktober = am 3. Oktober
    dreihunderttausend = 300.000
    zwei Komma fünf Prozent = 2,5 Prozent; zwanzig Millionen = 20 Millionen""",
    hr="""dvije tisuće dvadeset druge. = 2022.; sto pedeset tisuća = 150.000; dvadeset i pet = 25
    šesto pet = 605""",
    sk="dvadsiateho prvého mája = 21. mája; dvestotisíc = 200\N{NO-BREAK SPACE}000",
)
LEFT_IN_WORDS = examples(
    en="""one of them; a million; nine eleven; a thirty second delay; two or three hundred; the eighties
    two and a half; twenty fifteen-year-olds; in April first responders; at that point five; 1,500""",
    de="zwölf Menschen; eine Million; zwischen zwei und dreihundert; der dritte Platz",
    hr="šesto mjesto; stotine tisuća",
    fr="vingt-trois",
)
SPOKEN = examples(
    en="""Dr. Li paid $1 on April 3 = Doctor Li paid one dollar on April third; at 7:30 = at seven thirty
    5% in the 1980s = five percent in the nineteen eighties; $2 billion = two billion dollars""",
    de="""am 3.10.1983 = am dritten Oktober neunzehnhundertdreiundachtzig; z. B. 1 € = zum Beispiel ein Euro
    1 Mio. = eine Million; der 3. Platz = der dritte Platz""",
    hr="3. listopada 2022. godine = trećeg listopada dvije tisuće dvadeset druge godine",
    bs="2000 = dvije hiljade",
    sr="2000 = dve hiljade; 2.000.000.000 = dve milijarde",
    sk="25. mája = dvadsiateho piateho mája",
)


def printed(code, text):
    words = text.split()
    for first, last, digits in reversed(get_language(code).write_numbers(words)):
        words[first:last] = [digits]
    return " ".join(words)


@pytest.mark.parametrize(("code", "spoken", "expected"), PRINTED)
def test_numbers_are_printed_as_a_newspaper_would(code, spoken, expected):
    assert printed(code, spoken) == expected


@pytest.mark.parametrize(("code", "spoken"), LEFT_IN_WORDS)
def test_small_round_and_doubtful_numbers_stay_as_they_are(code, spoken):
    assert printed(code, spoken) == spoken


@pytest.mark.parametrize(("code", "written", "expected"), SPOKEN)
def test_written_text_is_read_aloud(code, written, expected):
    assert get_language(code).spoken(written) == expected


@pytest.mark.parametrize(
    ("code", "abbreviation", "letters"),
    examples(
        en="CIA = see eye ay; OSCE = oh ess see ee; NATO = Nato",
        de="ZDF = zett deh eff",
        hr="HDZ-a = hadeze a",
    ),
)
def test_an_abbreviation_is_spelled_unless_it_reads_as_a_word(code, abbreviation, letters):
    phones, expected = get_language(code).pronounce([abbreviation, letters])
    assert len(phones) == len(expected)
    assert phones[:2] == expected[:2]


@pytest.mark.parametrize(
    ("code", "text"),
    examples(
        en="""Mr. Smith left the U.S. | He is No. 3 at Apple Inc. | The U.S. Senate met J. A. Smith.
        "Why?" she asked. | It cost $2.50. | Nobody paid.""",
        de="""Am 3. Oktober kam Dr. Merkel z. B. nach Bonn. | Er wurde 3. | Das ist alles.
        Das kostet 5 Mio. Euro. | „Nein.“ | Er ging.""",
        hr="Od 1992. do 1995. | Tada je dr. Ivić došao 3. listopada itd. | To je sve.",
    ),
)
def test_a_dot_ends_a_sentence_only_where_a_reader_would_stop(code, text):
    assert get_language(code).sentences(text.replace(" | ", " ")) == text.split(" | ")
