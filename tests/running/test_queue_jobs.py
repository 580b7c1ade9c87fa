import datetime as dt
import uuid
from pathlib import Path

import pytest
from django.utils import timezone

from archive.jobs import due, faults, lanes, presence, queue, tasks
from archive.jobs.attempts import Interrupted, claim
from archive.jobs.kinds import CHORES, KINDS, RECOGNITION
from archive.jobs.waiting import JobFailed
from archive.models.jobs import Job, Priority, State, Worker
from retrieval.models import Feed
from tests.factories import make_broadcast

# As in a worker, where no transaction is open around a job.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def worker():
    with presence.enlisted(RECOGNITION) as enlisted:
        yield enlisted


def transcription(**options):
    return queue.enqueue(
        "transcribe", broadcast=make_broadcast(duration=options.pop("seconds", 60)), **options
    )


def take(worker):
    return claim(lanes.open_to(worker), worker)


def elsewhere(silent_seconds):
    seen_at = timezone.now() - dt.timedelta(seconds=silent_seconds)
    return Worker.objects.create(id=uuid.uuid4(), lane=RECOGNITION, host="other", pid=1, seen_at=seen_at)


def stored(job):
    return Job.objects.get(pk=job.pk)


def test_every_kind_has_its_task():
    assert all(callable(getattr(tasks, kind)) for kind in KINDS)


def test_asking_twice_gives_one_job_at_the_higher_priority():
    first = transcription(bulk=True)
    assert queue.enqueue("transcribe", broadcast=first.broadcast) == first
    assert Job.objects.get().priority == Priority.NORMAL


def test_todays_bulletin_goes_ahead_of_long_recordings_and_bulk_imports(worker):
    bulk, long, bulletin = transcription(bulk=True), transcription(seconds=6 * 3600), transcription()
    order = []
    while attempt := take(worker):
        order.append(attempt.job)
        attempt.end(State.DONE)
    assert order == [bulletin, long, bulk]


def test_a_long_recording_gives_way_to_a_bulletin_and_keeps_its_progress(worker):
    long, attempt, bulletin = transcription(seconds=6 * 3600), take(worker), transcription()
    Job.objects.update(not_before=timezone.now() - dt.timedelta(minutes=1))
    with pytest.raises(Interrupted):
        attempt.progress(0.7)
    assert (stored(long).state, stored(long).progress, stored(long).crashes) == (State.WAITING, 0.7, 0)
    assert take(worker).job == bulletin


def test_a_transcode_or_a_stalled_feed_is_no_business_of_a_recognition_worker(worker):
    queue.enqueue("playback", broadcast=make_broadcast())
    queue.enqueue("poll_feed", feed=1)
    assert take(worker) is None


def test_downloads_that_fill_their_places_hold_up_no_poll():
    downloads = [queue.enqueue("fetch_enclosure", enclosure=number) for number in range(9)]
    poll = queue.enqueue("poll_feed", feed=1)
    with presence.enlisted(CHORES) as worker:
        taken = [attempt.job for attempt in iter(lambda: take(worker), None)]
    assert taken == [*downloads[: KINDS["fetch_enclosure"].at_once], poll]


def test_the_many_feeds_of_one_stalled_host_hold_up_no_other():
    for number in range(100):
        Feed.objects.create(url=f"https://stalled.example/{number}", language="en")
    other = Feed.objects.create(url="https://other.example/", language="en")
    due.feeds()
    with presence.enlisted(CHORES) as worker:
        assert {"feed": other.pk} in [attempt.job.arguments for attempt in iter(lambda: take(worker), None)]


def test_a_cancelled_job_stops_and_cannot_publish(worker):
    job, attempt = transcription(), take(worker)
    queue.cancel(job)
    with pytest.raises(Interrupted):
        attempt.progress(0.5)
    with pytest.raises(Interrupted):
        attempt.finish()
    assert stored(job).state == State.CANCELLED


def test_a_silent_machine_loses_its_job_and_cannot_publish_when_it_returns(worker):
    job, late = transcription(), take(elsewhere(silent_seconds=600))
    presence.recover()
    assert take(worker).job == job
    with pytest.raises(Interrupted):
        late.finish()


def test_living_workers_keep_their_jobs(worker):
    Worker.objects.update(seen_at=timezone.now() - dt.timedelta(days=1))  # as after the machine slept
    for each in (worker, elsewhere(silent_seconds=5)):
        transcription()
        take(each)
    presence.recover()
    assert [job.state for job in Job.objects.all()] == [State.RUNNING] * 2


def test_a_file_that_crashes_its_worker_is_tried_a_bounded_number_of_times():
    job, tries = transcription(), 0
    while tries < 100 and (attempt := take(elsewhere(silent_seconds=600))):
        attempt.progress(0.005)
        presence.recover()
        tries += 1
    assert tries == presence.MOST_CRASHES
    assert stored(job).state == State.FAILED
    assert "died" in stored(job).error


def test_a_recording_that_gets_further_each_time_outlasts_any_number_of_crashes():
    job = transcription()
    for crash in range(1, 2 * presence.MOST_CRASHES):
        take(elsewhere(silent_seconds=600)).progress(crash / 40)
        presence.recover()
    assert stored(job).state == State.WAITING


def test_a_full_disk_postpones_a_job_and_does_not_fail_it(worker):
    job, attempt = transcription(), take(worker)
    with pytest.raises(OSError, match="space") as refusal:
        Path("/dev/full").write_bytes(b"frames")
    attempt.record(refusal.value)
    assert (stored(job).state, stored(job).error) == (State.WAITING, faults.DISK_FULL)
    assert take(worker) is None
    assert queue.retry(job) == job
    assert take(worker).job == job


def test_waiting_without_a_server_does_the_work_and_names_what_failed():
    lost = make_broadcast(title="Lost", original="original.mp3")
    jobs = [queue.enqueue("playback", broadcast=lost), queue.enqueue("tidy")]
    with pytest.raises(JobFailed, match=rf"^Broadcast {lost.pk} \(Lost\): .+$"):
        queue.wait(jobs)
    assert [stored(job).state for job in jobs] == [State.FAILED, State.DONE]
    assert not Worker.objects.exists()


def test_recurring_work_waits_for_its_interval_and_leaves_one_row():
    for interval, is_queued in [
        (dt.timedelta(hours=1), True),
        (dt.timedelta(hours=1), False),
        (dt.timedelta(), True),
    ]:
        due.ask("tidy", interval)
        assert Job.objects.live().exists() == is_queued
        queue.wait(Job.objects.live())
    assert Job.objects.count() == 1


def test_work_that_failed_and_is_still_due_rests_first():
    Job.objects.filter(pk=queue.enqueue("index").pk).update(state=State.FAILED, finished_at=timezone.now())
    due.ask("index")
    assert not Job.objects.live().exists()
