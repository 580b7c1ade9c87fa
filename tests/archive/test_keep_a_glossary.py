import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from archive.models import Channel, GlossaryEntry
from archive.transcripts.glossary import add_entry, terms_for
from recognizer.transcript import GlossaryTerm
from retrieval.spreadsheets import csv_lines, read_rows
from tests.factories import make_broadcast

WANTED = [GlossaryTerm("Đoković", "jokovich"), GlossaryTerm("Niamh Ó Sé", "")]


def upload(client, content):
    file = SimpleUploadedFile("terms.csv", content if isinstance(content, bytes) else content.encode())
    return client.post("/glossary/", {"form": "upload", "language": "en", "file": file}, follow=True).text


@pytest.mark.parametrize(
    "content",
    [
        "term,sounds like\nĐoković,jokovich\nNiamh Ó Sé,\n",
        "\ufeffTerm;Sounds_Like\r\nĐoković;jokovich\r\n;\r\nNiamh Ó Sé\r\n",
        "Our names\n\nSOUNDS LIKE\tNAME\tNote\njokovich\tĐoković\ttennis\n\t Niamh  Ó Sé \t\n",
        'sep=,\rterm, sounds like, language\r"Đoković", "jokovich", EN-GB\rNiamh Ó Sé,,English',
    ],
)
def test_a_file_gives_the_same_terms_however_it_was_saved(as_editor, content):
    for _ in range(2):
        upload(as_editor, content)
    assert sorted(terms_for("en"), key=str) == sorted(WANTED, key=str)


def test_a_bad_row_is_named_and_the_rest_arrive(as_editor):
    page = upload(as_editor, "term,language,channel\nOne,,\nTwo,xx,\nThree,,Nowhere\n,en,\nA,b,c,d\nSix,,\n")
    assert all(f"Line {line}:" in page for line in (3, 4, 5, 6))
    assert [term.text for term in terms_for("en")] == ["One", "Six"]


@pytest.mark.parametrize(
    ("content", "cause"), [("a,b\n1,2\n", "No header row"), ("term\nMüller".encode("cp1252"), "not UTF-8")]
)
def test_an_unreadable_file_names_its_cause(as_editor, content, cause):
    assert cause in upload(as_editor, content)


def test_a_term_applies_to_its_channel_and_to_kindred_languages(db):
    coast, hill = (Channel.objects.create(name=name) for name in ("Coast", "Hill"))
    add_entry("Šibenik", "", "hr", coast)
    assert [len(terms_for(*scope)) for scope in (("bs", coast), ("hr", hill), ("de", coast))] == [1, 0, 0]


def test_the_download_holds_no_formula_and_imports_unchanged(as_editor):
    add_entry("=Equals", "-minus", "en", None)
    saved = b"".join(as_editor.get("/glossary.csv").streaming_content)
    assert b"'=Equals,'-minus" in saved
    GlossaryEntry.objects.all().delete()
    upload(as_editor, saved)
    assert terms_for("en") == [GlossaryTerm("=Equals", "-minus")]


cells = st.text("ab=+-@'\",;\n ", min_size=1, max_size=6).map(str.strip).filter(bool)


@given(rows=st.lists(st.tuples(cells, cells), max_size=4))
def test_written_cells_read_back_and_never_start_a_formula(rows):
    text = "".join(csv_lines([("a", "b"), *rows])).removeprefix("\ufeff")
    read = read_rows(io.StringIO(text, newline=""), {"a": [], "b": []}, required="a")
    assert [(row["a"], row["b"]) for _, row in read] == rows
    assert not any(cell[0] in "=+-@" for row in csv.reader(io.StringIO(text, newline="")) for cell in row)


def test_the_forms_propose_the_language_of_the_archive(as_editor):
    make_broadcast(language="de")
    assert as_editor.get("/glossary/").text.count('value="de" selected') == 2


def test_a_row_without_letters_is_no_term(as_editor):
    assert "Line 3: The term has no letters." in upload(as_editor, "term\nKvarnvik\n---\n")
    assert terms_for("en") == [GlossaryTerm("Kvarnvik", "")]


@pytest.mark.parametrize("rows", ['Tarrow,"tar\nVelbrooke,vel\n', '"Tarrow,tar\nVelbrooke,"vel"\n'])
def test_an_open_quotation_mark_is_named_and_swallows_no_row(as_editor, rows):
    assert "Line 3" in upload(as_editor, f"term,sounds like\nKvarnvik,\n{rows}")
    assert not GlossaryEntry.objects.exists()


def test_a_term_is_found_in_any_letter_case(as_editor):
    upload(as_editor, "term\nŠi\xadbenik\nSplit\n")
    assert [entry.term for entry in as_editor.get("/glossary/?q=šIB").context["page"]] == ["Šibenik"]
