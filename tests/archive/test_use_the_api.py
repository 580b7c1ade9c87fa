from pathlib import Path

import pytest
import schemathesis
from django.test import Client
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from schemathesis.specs.openapi.checks import positive_data_acceptance

from archive.models import Broadcast, Token
from archive.search import indexing
from tests.factories import make_broadcast

FERRY = Path(__file__).parent.parent / "fixtures" / "ferry.opus"


def with_token(user):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {Token.issue(user, 'test')}"})


@pytest.fixture
def broadcast(db):
    made = make_broadcast("The ferry is back. The ferry sails daily.", channel="Coast News")
    indexing.sync()
    return made


def test_a_token_searches_page_by_page(broadcast, reader):
    found = with_token(reader).get("/api/search", {"q": "ferry", "offset": 1, "limit": 1}).json()
    assert (found["count"], [hit["start"] for hit in found["hits"]]) == (2, [2.5])


def test_a_trend_counts_mentions(broadcast, reader):
    trend = with_token(reader).get("/api/trends", {"q": ["ferry", "back"]}).json()
    assert [series["total"] for series in trend["series"]] == [2, 1]


def test_broadcasts_are_listed_by_channel_and_day(broadcast, reader):
    make_broadcast("Other words.", channel="Hill Radio")
    listed = with_token(reader).get("/api/broadcasts", {"channel": "coast news", "last": "2024-07-01"}).json()
    assert [(b["id"], b["channel"], b["revision"]) for b in listed["broadcasts"]] == [
        (broadcast.pk, "Coast News", 1)
    ]


def test_a_channel_is_one_channel_in_any_letter_case(editor):
    client, known = with_token(editor), make_broadcast(channel="ČT24")
    added = client.post("/api/broadcasts", {"file": FERRY.open("rb"), "language": "en", "channel": "čt24"})
    assert added.json()["channel"] == known.channel.name
    counts = [client.get("/api/broadcasts", {"channel": name}).json()["count"] for name in ("čT24", "Other")]
    assert counts == [2, 0]


def test_uploading_a_withdrawn_recording_says_so(editor):
    client = with_token(editor)
    client.post("/api/broadcasts", {"file": FERRY.open("rb"), "language": "en"})
    Broadcast.objects.change(visibility="withdrawn")
    answer = client.post("/api/broadcasts", {"file": FERRY.open("rb")})
    assert (answer.status_code, "withdrawn" in answer.json()["detail"]) == (400, True)


def test_a_transcript_comes_in_the_format_asked_for(broadcast, reader):
    address = f"/api/broadcasts/{broadcast.pk}/transcript"
    assert with_token(reader).get(address).json()["words"][1]["text"] == "ferry"
    assert with_token(reader).get(address, {"format": "vtt"}).text.startswith("WEBVTT")


def test_an_editor_uploads_once_and_follows_the_job(editor):
    client, details = with_token(editor), {"date": "2026-03-12", "language": "en", "title": "Ferry"}
    answers = [client.post("/api/broadcasts", {"file": FERRY.open("rb"), **details}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 200]
    assert answers[0].json()["aired_on"] == "2026-03-12"
    jobs = client.get(f"/api/broadcasts/{Broadcast.objects.get().pk}/jobs").json()
    assert {job["kind"] for job in jobs} == {"transcribe", "playback"}


def test_asking_twice_for_a_retranscription_gives_one_job(broadcast, editor):
    client = with_token(editor)
    first, second = (client.post(f"/api/broadcasts/{broadcast.pk}/retranscribe").json() for _ in range(2))
    assert first == second == client.get(f"/api/jobs/{first['id']}").json()


def test_options_in_the_wrong_place_are_refused_and_not_ignored(broadcast, editor):
    client, again = with_token(editor), f"/api/broadcasts/{broadcast.pk}/retranscribe"
    answers = [
        client.post(again, {"language": "de"}),
        client.post(again, {"language": "de"}, "application/json"),
        client.post("/api/broadcasts?date=2026-03-12", {"file": FERRY.open("rb")}),
        client.post(again, {}, "application/json"),
    ]
    assert [answer.status_code for answer in answers] == [400, 400, 400, 202]


def test_only_an_editors_token_changes_anything(broadcast, reader, as_editor):
    address = f"/api/broadcasts/{broadcast.pk}/retranscribe"
    assert with_token(reader).post(address).status_code == 403
    assert as_editor.post(address).status_code == 401  # a session, which another site could ride on


def test_reading_needs_a_token_unless_the_archive_is_public(broadcast, client, settings):
    assert client.get("/api/search?q=ferry").status_code == 401
    settings.PUBLIC = True
    assert client.get("/api/search?q=ferry").json()["count"] == 2
    assert client.get("/api/search?q=ferry", headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_token_opens_reading_pages_but_not_the_account_or_the_admin(broadcast, administrator):
    client = with_token(administrator)
    addresses = (broadcast.get_absolute_url(), "/account/", "/admin/archive/broadcast/")
    assert [client.get(address).status_code for address in addresses] == [200, 302, 302]


@pytest.mark.parametrize("limit", ["99999", "many", "1&limit=2"])
def test_a_bad_parameter_is_named(broadcast, reader, limit):
    answer = with_token(reader).get(f"/api/search?q=ferry&limit={limit}")
    assert (answer.status_code, answer.json()["detail"][:6]) == (400, "limit:")


def test_the_api_keeps_to_its_own_description(live_server, editor):
    made = make_broadcast("The ferry is back.", heard={"ferry": "fairy"}, channel="Coast News")
    indexing.sync()
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/openapi.json")
    schema.config.generation.update(allow_extra_parameters=False)  # ignored, as is usual in HTTP
    headers = {"Authorization": f"Bearer {Token.issue(editor, 'test')}"}

    @given(data=st.data())
    @hypothesis_settings(max_examples=12, suppress_health_check=list(HealthCheck))
    def call(operation, data):
        case = data.draw(
            operation.as_strategy(generation_mode=data.draw(st.sampled_from(modes_of(operation))))
        )
        if "id" in (case.path_parameters or {}) and case.meta.generation.mode.is_positive:
            case.path_parameters["id"] = data.draw(st.sampled_from([made.pk, case.path_parameters["id"]]))
        # A string can fit the schema and still be no query, language or recording.
        case.call_and_validate(headers=headers, excluded_checks=[positive_data_acceptance])

    for operation in schema.get_all_operations():
        call(operation.ok())


def modes_of(operation):
    return list(schemathesis.GenerationMode) if operation.query else [schemathesis.GenerationMode.POSITIVE]
