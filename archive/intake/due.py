"""What the scheduler should start now. It asks every second, so nothing here is slow."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.timezone import now

from archive.models.sources import RecordingRun, ScheduledRecording, WatchedFolder
from retrieval.models import Enclosure

RUNS_AT_ONCE = 100  # of one recording, when catching up after a long stop
NOT_RUNNING = "Airdate was not running."


def due_folders() -> QuerySet[WatchedFolder]:
    return WatchedFolder.objects.filter(paused=False, next_scan_at__lte=now())


def due_enclosures() -> QuerySet[Enclosure]:
    return Enclosure.objects.filter(state=Enclosure.State.WAITING, feed__paused=False)


def due_runs() -> QuerySet[RecordingRun]:
    """Opens the runs whose time has come, notes those whose time has passed, and returns the open ones."""
    moment = now()
    for recording in ScheduledRecording.objects.filter(paused=False):
        if recording.next_start is None or _opening(recording, recording.next_start) <= moment:
            _advance(recording.pk, moment)
    return RecordingRun.objects.filter(state=RecordingRun.State.RECORDING)


@transaction.atomic
def _advance(pk: int, moment: datetime) -> None:
    recording = ScheduledRecording.objects.select_for_update().get(pk=pk)
    start = recording.next_start or recording.start_after(moment)
    for _ in range(RUNS_AT_ONCE):
        if _opening(recording, start) > moment:
            break
        _open_run(recording, start.astimezone(UTC), moment)
        start = recording.start_after(start)
    ScheduledRecording.objects.filter(pk=pk).update(next_start=start)


def _opening(recording: ScheduledRecording, start: datetime) -> datetime:
    return start - timedelta(seconds=recording.seconds_before)


def _open_run(recording: ScheduledRecording, start: datetime, moment: datetime) -> None:
    """Lengths are added in UTC, so a programme is as long on the night that the clocks change."""
    end = start + timedelta(minutes=recording.minutes)
    closes_at = end + timedelta(seconds=recording.seconds_after)
    times = {"opens_at": _opening(recording, start), "closes_at": closes_at}
    missed = {"state": RecordingRun.State.MISSED, "note": NOT_RUNNING} if end <= moment else {}
    recording.runs.get_or_create(starts_at=start, defaults=times | missed)
