"""One run of a scheduled recording, from the stream to its broadcast."""

import shutil
import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.conf import settings

from archive.exports.timing import clock
from archive.intake.cataloguing import without_secrets
from archive.intake.due import NOT_RUNNING
from archive.intake.importing import import_recording
from archive.intake.streams.capture import Capture
from archive.intake.streams.joining import Take, takes
from archive.intake.streams.spool import Spool, StreamError
from archive.models import Broadcast
from archive.models.sources import RecordingRun, ScheduledRecording
from retrieval.errors import AirdateError
from retrieval.progress import Progress, unwatched

State = RecordingRun.State
PAUSE_CHECK_SECONDS = 2
NEGLIGIBLE_SECONDS = 15  # about what a stream buffers


def record(pk: int, progress: Progress = unwatched) -> None:
    """Goes on from what an interrupted attempt left. The outcome is noted on the run."""
    row = RecordingRun.objects.filter(pk=pk, state=State.RECORDING)
    if not (run := row.first()):
        return
    spool = Spool(settings.DATA_DIR / "recordings" / f"{run.recording_id}-{run.starts_at.timestamp():.0f}")
    is_too_late = time.time() >= run.closes_at.timestamp() and not spool.pieces()
    problem = _capture(run, spool, progress)
    recorded = list(takes(spool, run.recording.language))
    try:
        broadcasts = [_import(run, take, is_first=take is recorded[0]) for take in recorded]
    except AirdateError as error:  # another attempt would end the same way
        row.update(state=State.FAILED, note=f"{error} What was recorded is kept in {spool.folder}.")
        return
    if broadcasts:
        row.update(state=State.DONE, broadcast=broadcasts[0], note=_shortfall(run, recorded, problem))
    elif is_too_late:
        row.update(state=State.MISSED, note=NOT_RUNNING)
    else:
        row.update(state=State.FAILED, note=problem or "The stream sent nothing that could be played.")
    shutil.rmtree(spool.folder)


def _capture(run: RecordingRun, spool: Spool, progress: Progress) -> str:
    """The last problem met, if any."""
    since, until = run.opens_at.timestamp(), run.closes_at.timestamp()
    capture = Capture(spool, run.recording.language, since, until, _ticker(run, progress))
    try:
        capture.run(run.recording.url)
    except StreamError as error:
        return str(error)
    return capture.problem


def _ticker(run: RecordingRun, progress: Progress) -> Callable[[], None]:
    since, length = run.opens_at.timestamp(), (run.closes_at - run.opens_at).total_seconds()
    checked_at = time.time()

    def tick() -> None:
        nonlocal checked_at
        progress(min(max(time.time() - since, 0) / length, 1))
        if time.time() - checked_at > PAUSE_CHECK_SECONDS:
            checked_at = time.time()
            if ScheduledRecording.objects.filter(pk=run.recording_id, paused=True).exists():
                raise StreamError("The recording was paused.")

    return tick


def _import(run: RecordingRun, take: Take, is_first: bool) -> Broadcast:
    """It is dated by the programme's start: the padding of a midnight bulletin lies in the day before."""
    recording, title = run.recording, run.recording.programme
    return import_recording(
        take.path,
        aired=run.starts_at if is_first else datetime.fromtimestamp(take.start, UTC),
        title=title if is_first else f"{title} (continued)",
        language=recording.language,
        channel=recording.channel,
        programme=recording.programme,
        timezone=recording.timezone,
        is_ours=True,
        source=without_secrets(recording.url),
        interruptions=take.interruptions,
    )[0]


def _shortfall(run: RecordingRun, recorded: list[Take], problem: str) -> str:
    """What is missing of the programme, in words. Lost padding is no loss."""
    late = recorded[0].start - run.starts_at.timestamp()
    end = run.starts_at.timestamp() + 60 * run.recording.minutes
    early = end - recorded[-1].start - recorded[-1].duration
    gaps = [stop - start for take in recorded for start, stop in take.interruptions]
    notes = [
        f"The first {clock(late)} is missing." if late > NEGLIGIBLE_SECONDS else "",
        f"The stream broke off {len(gaps)}×, for {clock(max(sum(gaps), 1))} in all." if gaps else "",
        f"It is in {len(recorded)} parts, as their formats cannot be joined." if recorded[1:] else "",
        f"The last {clock(early)} is missing." if early > NEGLIGIBLE_SECONDS else "",
    ]
    return " ".join(filter(None, [*notes, problem])) if any(notes) else ""
