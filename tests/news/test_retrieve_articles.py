import datetime as dt
import math
import random
import shutil

import pytest
from whoosh import index, query

from retrieval.index import inverting, writing
from retrieval.index.related import NewsSearcher
from retrieval.index.search import counts_per_day
from retrieval.models import Article
from retrieval.query import parse
from tests.news.press import STORY, found, make_article

pytestmark = pytest.mark.django_db
NAMES = [
    f"{first}{last}" for first in ("zol", "kav", "mur", "bex", "tig") for last in ("ak", "ot", "um", "ix")
]
FIRST_DAY, LAST_DAY = dt.date(2024, 6, 28), dt.date(2024, 7, 3)


def scores(words, first_day=FIRST_DAY, last_day=LAST_DAY):
    return {each.id: each.score for each in NewsSearcher("en", first_day, last_day).related(words, 100)}


def naive_okapi(documents, words):
    mean_length = sum(map(len, documents.values())) / len(documents)
    totals = {}
    for word in words:
        holding = [pk for pk, document in documents.items() if word in document]
        for pk in holding:
            count, length = documents[pk].count(word), len(documents[pk])
            rarity = math.log((len(documents) - len(holding)) / len(holding))
            totals[pk] = totals.get(pk, 0) + count / (count + math.sqrt(length / mean_length)) * rarity
    return totals


@pytest.mark.parametrize("seed", range(3))
def test_scores_are_the_okapi_formula_across_months_segments_and_edits(seed, monkeypatch):
    monkeypatch.setattr(inverting, "MAX_SEGMENT_ARTICLES", 7)
    chance = random.Random(seed)

    def text():
        return " ".join(chance.choices([*chance.sample(NAMES, 4), "the"], k=chance.randint(8, 40)))

    for _ in range(3):
        for _ in range(25):
            make_article(text(), dt.date(2024, 6, 26) + dt.timedelta(days=chance.randrange(10)))
        writing.sync()
        removed, edited = chance.sample(list(Article.objects.order_by("pk")), 2)
        removed.delete()
        edited.text = text()
        edited.save()
    make_article(text(), language="de")
    window = Article.objects.filter(language="en", published_on__range=(FIRST_DAY, LAST_DAY))
    words = chance.sample(NAMES, 5)
    expected = naive_okapi({article.pk: article.text.split() for article in window}, words)
    assert len(expected) > 10
    assert scores([*words, "the", words[0]]) == pytest.approx(expected)
    assert writing.check() == []


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_a_new_archive_finds_a_word_that_all_its_articles_have(count):
    articles = [make_article(f"Zolak {NAMES[number + 1]}") for number in range(count)]
    assert set(scores(["Zolak"])) == {article.pk for article in articles}
    assert len(found("zolak")) == count


def test_in_a_new_archive_the_rarer_word_still_counts_for_more():
    *_, rare = (make_article(text) for text in ("zolak kavot", "zolak murum", "zolak bexix", "tigak tigum"))
    assert next(iter(scores(["zolak", "tigak"]))) == rare.pk


def test_the_copies_of_an_agencys_report_count_once():
    report = make_article(" ".join(STORY))
    copy, other = make_article(" ".join([*STORY, "With agency reports."])), make_article("Lindqvist retires.")
    searcher = NewsSearcher("en", None, None)
    assert [each.id for each in searcher.related(["Lindqvist"])] == [other.pk, report.pk]
    assert searcher.original(copy.pk) == report.pk


@pytest.fixture
def news():
    make_article(STORY[0], "2024-06-30", title="Strike ends", source="Courier")
    make_article(STORY[1], "2024-07-01", title="Boats return", source="Post")
    make_article("Die Fähren fahren. Lindqvist dankt.", "2024-07-02", title="Streik", language="de")
    writing.sync()


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("ferries", ["Strike ends"]),
        ("Fähre", ["Streik"]),
        ('"first boat"', ["Boats return"]),
        ('"boat first"', []),
        ('"return captain"', []),
        ('"captain talks"~4', ["Boats return"]),
        ('"captain talks"~3', []),
        ("Lindq*", ["Boats return", "Streik"]),
        ("Lindqvist -dawn", ["Streik"]),
        ("rota OR dawn", ["Strike ends", "Boats return"]),
        ("Lindqvist language:de", ["Streik"]),
        ("the channel:post", ["Boats return"]),
    ],
)
def test_readers_search_the_news_in_the_language_of_queries(news, text, titles):
    assert found(text, sort="oldest") == titles


def test_matches_are_counted_by_day(news):
    query = parse("Lindqvist")
    assert counts_per_day(query, [query.node])[1] == {dt.date(2024, 7, 1): 1, dt.date(2024, 7, 2): 1}


def test_whoosh_itself_reads_the_index(news, data_dir):
    with index.open_dir(data_dir / "article-index" / "en-2024-07").searcher() as searcher:
        hits = searcher.search(query.Phrase("exact", ["first", "boat"]), scored=False)
        assert [hit["id"] for hit in hits] == [Article.objects.get(title="Boats return").pk]


@pytest.mark.parametrize("ending", ["toc", "trm", "pst", "col", None])
def test_a_damaged_index_is_reported_and_mends_itself(news, data_dir, ending):
    folder = data_dir / "article-index" / "en-2024-07"
    if ending:
        for path in folder.glob(f"*.{ending}"):
            path.write_bytes(bytes(path.stat().st_size))
    else:
        shutil.rmtree(folder)
    assert len(writing.check()) == 1
    assert (found("dawn"), writing.check()) == (["Boats return"], [])


def test_an_interrupted_rebuild_leaves_search_as_it_was(news):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        writing.rebuild(interrupt)
    assert (found("Lindqvist", sort="oldest"), writing.check()) == (["Boats return", "Streik"], [])
