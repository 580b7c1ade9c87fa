import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.articles.rows import MAX_LINE_CHARACTERS, read_article_rows
from retrieval.articles.storing import MAX_TEXT_CHARACTERS
from retrieval.models import Article
from tests.news.press import found, run, stored

ROWS = [
    {
        "title": "Fähre; wieder, da",
        "text": 'Sie sagte: "Endlich".\nDann fuhr sie.',
        "published": "2024-07-02 00:30",
        "url": "https://news.example/1",
        "language": "de",
        "source": "Bote",
    },
    {
        "title": "=1+1",
        "text": "Sums.",
        "published": "2024-07-31",
        "url": "",
        "language": "en",
        "source": "Post",
    },
]


def jsonl(rows=ROWS):
    return "".join(json.dumps(row) + "\n" for row in rows)


def table(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(
        [rows[0], *(map(row.get, rows[0]) for row in rows)]
    )
    return text.getvalue()


def dated(first, second):
    return table([row | {"published": day} for row, day in zip(ROWS, (first, second), strict=True)])


@pytest.fixture
def load(db, tmp_path):
    def import_articles(content, *options):
        (file := tmp_path / "news").write_bytes(content.encode() if isinstance(content, str) else content)
        return run("import_articles", file, *options)

    return import_articles


FILES = {
    "JSON Lines": jsonl(),
    "gzip": gzip.compress(jsonl().encode()),
    "Windows": "\ufeff" + jsonl().replace("\n", "\r\n\r\n"),
    "JSON array": json.dumps(ROWS, indent=2),
    "CSV": table(),
    "semicolons": "\ufeffsep=;\n" + table(delimiter=";") + ";;;;;\n",
    "tabs": table(delimiter="\t", lineterminator="\r", quoting=csv.QUOTE_ALL),
    "a title above": "Cuttings, July\n\n" + table(),
    "other headings": table()
    .replace("title,text,published", "HEADLINE, Body ,Date")
    .replace(",de,", ",DE-at,"),
    "German dates": dated("2.7.2024 0:30", "31. Juli 2024"),
    "American dates": dated("7/2/2024 12:30 AM", "7/31/2024"),
    "British dates": dated("02/07/2024 00:30", "31/07/2024"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_gives_the_same_articles_however_it_was_saved(load, kind):
    assert load(FILES[kind], "--timezone", "Europe/Berlin") == (
        "Articles: 2 added, 0 already here.\n",
        "",
        True,
    )
    for field in ("title", "text", "url", "language", "source"):
        assert stored(field) == [row[field] for row in ROWS]
    assert [article.published_local.isoformat() for article in Article.objects.order_by("pk")] == [
        "2024-07-02T00:30:00+02:00",
        "2024-07-31T00:00:00+02:00",
    ]


def test_articles_are_searchable_at_once_and_importing_twice_adds_nothing(load):
    rows = [
        *ROWS,
        ROWS[0] | {"url": "http://www.news.example/1?utm_source=x"},
        {"title": "A", "language": "en"},
    ]
    assert load(jsonl(rows))[0] == "Articles: 3 added, 1 already here.\n"
    assert load(jsonl(rows))[0] == "Articles: 0 added, 4 already here.\n"
    assert found("endlich") == [ROWS[0]["title"]]
    assert stored("date_is_guessed") == [False, False, True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"title": "Cut', "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"title": "\xe4"}', "not UTF-8"),
        (b'{"title": "A"}', "--language"),
        (b'{"title": "A", "language": "Elvish"}', "not supported"),
        (b'{"language": "en"}', "neither title nor text"),
        (b'{"title": "A", "language": "en", "published": "2024-02-30"}', "not a date"),
        (b'{"title": "A", "language": "en", "published": "01/02/2024"}', "--date-order"),
        (b'{"language": "en", "text": "%s"}' % (b"x" * (MAX_TEXT_CHARACTERS + 1)), "limit of 500,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_is_reported_by_line_and_the_rest_arrive(load, line, cause):
    _, messages, succeeded = load(jsonl(ROWS[:1]).encode() + line + b"\n" + jsonl(ROWS[1:]).encode())
    assert "line 2: " in messages and cause in messages
    assert (succeeded, len(stored())) == (False, 2)


def test_a_tables_line_numbers_count_the_lines_inside_cells(load):
    assert "line 5: It has more cells" in load(table() + "A,b,c,2024-07-01,,en,Post\n")[1]


def test_options_fill_in_what_the_rows_leave_open(load):
    load("title,published\nFerry,01/02/2024\n", "--language", "hr", "--date-order", "mdy")
    assert (stored("language"), str(stored("published_on")[0])) == (["hr"], "2024-01-02")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(jsonl().encode())[:-9], "cut short"),
        (table().encode("utf-16"), "not UTF-8"),
        ('title,text\nA,"Left open\nB,Swallowed\n', "quotation mark"),
        ("", "no articles"),
        ("title,text\n", "no articles"),
        ("name,age\nAda,3\n", "No header row"),
        (gzip.compress(b"x" * 2 * MAX_LINE_CHARACTERS), "limit of 4,000,000"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(load, content, cause):
    _, messages, succeeded = load(content)
    assert cause in messages and not succeeded


cells = st.text('ab ä,;"\t\n{[', min_size=1).map(lambda text: f"x{text}x")


@given(
    st.lists(st.builds(dict, title=cells, text=cells), min_size=1, max_size=4),
    st.sampled_from([jsonl, json.dumps, table, lambda rows: table(rows, delimiter=";")]),
)
def test_any_cells_come_back_as_they_were_written(tmp_path, rows, save):
    (file := tmp_path / "news").write_bytes(save(rows).encode())
    assert [{name: row[name] for name in ("title", "text")} for _, row in read_article_rows(file)] == rows
