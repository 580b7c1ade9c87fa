import csv
import io
import re
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archive.views import search as view
from tests.factories import make_broadcast
from tests.search.conftest import FILLER, printed, typed_queries


def page(client, **parameters):
    response = client.get("/search/", parameters, follow=True)
    assert response.status_code == 200
    return response.text


def times(html):
    return re.findall(r'class="moment" href="([^"]+)"', html)


@pytest.fixture
def archive(said):
    said(
        "The ferry left the harbour in 1983, Ђорђе said by e-mail.", heard={"ferry": "fairy"}, channel="North"
    )
    printed("Ferry in the harbour", 1)


@settings(max_examples=120)
@given(typed_queries | st.text(), st.sampled_from(["/search/?", "/search/?in=news&", "/trends/?"]))
def test_any_text_gets_results_or_a_message(archive, as_reader, text, address):
    assert as_reader.get(address + urlencode({"q": text})).status_code == 200


@pytest.mark.parametrize("name", ["page", "broadcast", "sort", "from", "to"])
@pytest.mark.parametrize("where", ["", "news"])
def test_odd_parameters_get_a_page(archive, as_reader, name, where):
    for value in ("", "x", "-1", "0", "9" * 30):
        assert as_reader.get("/search/", {"q": "ferry", "in": where, name: value}).status_code < 500


def test_no_results_says_how_much_was_searched(said, as_reader):
    said("harbour", duration=9000)
    assert "Searched 2.5 hours" in page(as_reader, q="ferry")
    assert "Searched 0 hours" in page(as_reader, q="ferry date:1999")
    said("harbour", duration=72, channel="North")
    make_broadcast()
    html = page(as_reader, q="ferry channel:North")
    assert "Searched 0.02 hours (1 min)" in html and "1 broadcast has no transcript yet" in html


def test_a_hit_opens_the_transcript_with_its_words_marked(said, as_reader):
    broadcast = said("Two old ferries sank.")
    assert f'href="/broadcasts/{broadcast.pk}/?t=0.5&amp;q=old+ferries"' in page(as_reader, q='"old ferry"')


def test_every_hit_can_be_reached_by_paging(said, as_reader, monkeypatch):
    monkeypatch.setattr(view, "BROADCASTS_PER_PAGE", 1)
    monkeypatch.setattr(view, "HITS_PER_PAGE", 3)
    long = said(f"ferry {FILLER} " * 5)
    said(f"ferry {FILLER * 5}")
    assert "All 5 mentions" in page(as_reader, q="ferry")
    assert len(times(page(as_reader, q="ferry", page=2))) == 1
    pages = [times(page(as_reader, q="ferry", broadcast=long.pk, page=number)) for number in (1, 2)]
    assert [len(each) for each in pages] == [3, 2] and len({*pages[0], *pages[1]}) == 5


def test_the_date_fields_become_part_of_the_query(archive, as_reader):
    response = as_reader.get("/search/", {"q": "ferry date:2020", "from": "2024-07-01", "to": "2024-07-31"})
    assert response.url == "/search/?q=ferry+date%3A2024-07"


def test_the_press_is_searched_too(archive, as_reader):
    assert "Ferry in the harbour" in page(as_reader, q="ferries", **{"in": "news"})


def test_text_stays_text_on_the_page_and_in_the_spreadsheet(said, as_reader):
    broadcast = said("=SUM(1) <script> ferry", title="@<i>", channel="+<u>", heard={"ferry": "<s>fairy"})
    assert not re.search("<(script|i|u|s)>", page(as_reader, q="fairy <script>"))
    file = as_reader.get("/search/hits.csv", {"q": "ferry"}).getvalue().decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(file))
    assert (row["title"], row["channel"], row["text"]) == ("'@<i>", "'+<u>", "'=SUM(1) <script> ferry")
    assert row["url"] == f"http://testserver/broadcasts/{broadcast.pk}/?t=1.0"


def test_too_many_hits_are_refused_as_a_spreadsheet(said, as_reader, monkeypatch):
    monkeypatch.setattr(view, "MAX_EXPORTED_HITS", 1)
    said("ferry ferry")
    response = as_reader.get("/search/hits.csv", {"q": "ferry"})
    assert (response.status_code, "at most 1 hits" in response.text) == (400, True)


def test_spreadsheets_are_rationed(as_reader):
    asked = range(2 * view.EXPORTS_PER_MINUTE + 1)  # a new minute may begin meanwhile
    assert {as_reader.get("/search/hits.csv", {"q": "ferry"}).status_code for _ in asked} == {200, 429}


@pytest.mark.parametrize("address", ["/search/?q=ferry", "/trends/?q=ferry&by_channel=on"])
def test_more_broadcasts_take_no_more_queries(said, as_reader, django_assert_max_num_queries, address):
    for number in range(12):
        said("ferry", channel=f"Channel {number}")
    with django_assert_max_num_queries(12):
        as_reader.get(address)
