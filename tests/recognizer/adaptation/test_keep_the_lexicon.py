import pytest

from recognizer.adaptation.days import counts_on
from recognizer.adaptation.lexicon import Sighting, general_lexicon, texts
from recognizer.adaptation.word_lists import build_lexicon, current_lexicon, day_counts
from retrieval.languages import get_language
from tests.recognizer.adaptation.made_up import DAY, FERRY, MOSS, publish

pytestmark = pytest.mark.usefixtures("archive")

ENGLISH = get_language("en")


def listed(key):
    """Its spelling, its count in the archive and its count on the day."""
    lexicon = current_lexicon(ENGLISH)
    [row], [on_the_day] = lexicon.rows([key]), counts_on(day_counts(ENGLISH, [DAY]), [key])
    return (lexicon.spellings[row].decode(), lexicon.counts[row], on_the_day) if row >= 0 else None


def test_new_articles_are_counted_once_when_next_needed():
    publish(FERRY)
    assert (listed("lindqvist"), listed("okonnedo")) == (("Lindqvist", 2, 2), None)
    publish(f"{MOSS} She thanked Lindqvist.")
    assert (listed("lindqvist"), listed("okonnedo")) == (("Lindqvist", 3, 3), ("Okonnedo", 2, 2))


def test_headlines_and_the_starts_of_sentences_do_not_decide_a_spelling():
    publish(
        "Harbor dues rise. Harbor masters use an iPhone in the harbor.", "New Harbor Dues For IPHONE Users"
    )
    assert (listed("harbor")[0], listed("iphone")[0]) == ("harbor", "iPhone")


def test_a_rebuild_forgets_deleted_articles():
    ferry, _ = publish(FERRY), publish(MOSS)
    assert listed("lindqvist")
    ferry.delete()
    build_lexicon(ENGLISH)
    assert not listed("lindqvist")


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"x" * 9])
@pytest.mark.parametrize("name", ["lexicon.npy", f"{DAY}.npy"])
def test_a_damaged_file_is_made_again(data_dir, name, damage):
    publish(FERRY)
    before = listed("lindqvist")
    [path] = data_dir.rglob(name)
    path.write_bytes(damage(path.read_bytes()))
    assert listed("lindqvist") == before


def test_new_words_take_the_places_of_the_rarest():
    before = general_lexicon(ENGLISH, 100)
    size = len(before.keys)
    after = before.with_news({"velbrooke": Sighting("Velbrooke", 1, 1, 7)}, ENGLISH, size)
    [dropped] = set(texts(before.keys)) - set(texts(after.keys))
    assert (len(after.keys), after.article_ids[after.rows(["velbrooke"])]) == (size, 7)
    assert before.frequencies_of([dropped]) == before.frequencies.min()
