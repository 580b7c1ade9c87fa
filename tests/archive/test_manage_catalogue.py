import datetime as dt

import pytest

from archive.models import Broadcast, Channel, Programme
from archive.models.jobs import Job
from tests.factories import make_broadcast

LIST = "/admin/archive/broadcast/"


@pytest.fixture
def week(db):
    return [
        make_broadcast(
            "words", title=f"{name} {day}", channel=name, aired_on=dt.date(2024, 7, day), original="a"
        )
        for name in ("One", "Two")
        for day in (1, 2, 3)
    ]


def act(client, action, chosen, query="", **more):
    form = {"action": action, "_selected_action": [broadcast.pk for broadcast in chosen], **more}
    return client.post(f"{LIST}?{query}", form, follow=True)


def listed(client, query):
    return sorted(broadcast.title for broadcast in client.get(f"{LIST}?{query}").context["cl"].result_list)


def test_broadcasts_are_filtered_by_channel_dates_and_title(as_administrator, week):
    assert listed(as_administrator, f"from=2024-07-02&to=&channel__id__exact={week[0].channel_id}") == [
        "One 2",
        "One 3",
    ]
    assert listed(as_administrator, "from=2024-07-02&to=2024-07-02") == ["One 2", "Two 2"]
    assert listed(as_administrator, "q=two&to=2024-07-01&language=en") == ["Two 1"]
    make_broadcast(title="Waiting")
    assert listed(as_administrator, "transcript=no") == ["Waiting"]
    assert as_administrator.get(f"{LIST}?from=soon").url.endswith("?e=1")


@pytest.mark.parametrize(("action", "arguments"), [("second_pass", {}), ("everything", {"fresh": True})])
def test_a_whole_selection_is_re_transcribed_once(as_administrator, week, action, arguments):
    for _ in range(2):
        act(as_administrator, action, week[:1], "from=2024-07-03", select_across=1)
    jobs = Job.objects.filter(kind="transcribe").order_by("broadcast")
    assert [(job.broadcast.title, job.arguments) for job in jobs] == [
        ("One 3", arguments),
        ("Two 3", arguments),
    ]


def test_broadcasts_without_media_are_reported_as_skipped(as_administrator, week):
    page = act(as_administrator, "everything", [week[0], make_broadcast("words")]).text
    assert "Queued 1 broadcast." in page
    assert "Skipped 1" in page


def test_a_broadcast_is_restricted_withdrawn_and_reinstated(as_administrator, as_editor, as_reader, week):
    seen = []
    for action in ("restrict", "withdraw", "reinstate"):
        act(as_administrator, action, week[:1])
        seen.append([client.get(week[0].get_absolute_url()).status_code for client in (as_reader, as_editor)])
    assert seen == [[404, 200], [404, 404], [200, 200]]


def test_deleting_a_broadcast_removes_its_folder_and_no_other(
    as_administrator, week, django_capture_on_commit_callbacks
):
    for broadcast in week[:3]:
        broadcast.folder.mkdir(parents=True)
        (broadcast.folder / "a").write_text("media")
    assert "One 1, with its recording" in act(as_administrator, "delete_selected", week[:1]).text
    with django_capture_on_commit_callbacks(execute=True):
        act(as_administrator, "delete_selected", week[:1], post="yes")
        as_administrator.post(f"{LIST}{week[1].pk}/delete/", {"post": "yes"})
    assert [broadcast.folder.exists() for broadcast in week[:3]] == [False, False, True]
    assert Broadcast.objects.count() == 4


def test_details_are_saved_unless_the_programme_is_another_channels(as_administrator, week):
    programme = Programme.objects.create(name="At Six", channel=week[3].channel)
    form = {"title": "Renamed", "programme": programme.pk, "timezone": "UTC", "visibility": "open"}
    address = f"{LIST}{week[0].pk}/change/"
    assert "belongs to Two" in as_administrator.post(address, form | {"channel": week[0].channel_id}).text
    as_administrator.post(address, form | {"channel": programme.channel_id})
    assert programme.broadcasts.get().title == "Renamed"


def test_a_channel_is_kept_while_it_has_broadcasts(as_administrator, week):
    for channel in (week[0].channel, Channel.objects.create(name="Unused")):
        as_administrator.post(f"/admin/archive/channel/{channel.pk}/delete/", {"post": "yes"})
    assert [channel.name for channel in Channel.objects.all()] == ["One", "Two"]


def test_a_selections_runs_are_cancelled_but_no_first_transcription(as_administrator, week):
    new = make_broadcast(original="a")
    act(as_administrator, "everything", [*week, new])
    assert "the runs of 5 broadcasts" in act(as_administrator, "cancel_runs", [*week[1:], new]).text
    assert {job.broadcast for job in Job.objects.live().filter(kind="transcribe")} == {week[0], new}
