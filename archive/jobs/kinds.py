"""The kinds of job. Each lane has its own workers, so work in one never waits for another."""

from dataclasses import dataclass
from datetime import timedelta

RECOGNITION, MEDIA, CHORES = LANES = ("recognition", "media", "chores")
SCHEDULER, COMMAND = "scheduler", "command"  # processes that serve no lane


@dataclass(frozen=True)
class Kind:
    label: str
    lane: str
    at_once: int = 1  # chores mostly wait for other servers, so they run side by side
    gives_way_until: float = 0  # up to this progress, a more urgent job interrupts it
    rest: timedelta = timedelta(minutes=5)  # after a failure, before the scheduler asks again
    needs_room: bool = True  # it waits while the disk is full


# The function of the same name in `tasks` does the work.
KINDS = {
    "transcribe": Kind("Transcribing", RECOGNITION, gives_way_until=0.9),  # it goes on where it stopped
    "playback": Kind("Preparing playback", MEDIA, gives_way_until=0.5),  # it starts over
    "thumbnails": Kind("Making thumbnails", MEDIA),
    "build_models": Kind("Building language models", MEDIA),
    "index": Kind("Indexing transcripts", CHORES, needs_room=False),
    "index_news": Kind("Indexing news", CHORES),
    "poll_feed": Kind("Polling a feed", CHORES, at_once=32),
    "fetch_enclosure": Kind("Fetching an episode", CHORES, at_once=4),
    "record": Kind("Recording a stream", CHORES, at_once=200, rest=timedelta(seconds=10)),
    "scan_folder": Kind("Scanning a watched folder", CHORES, at_once=4),
    "follow_news": Kind("Matching late news to broadcasts", CHORES),
    "send_alerts": Kind("Sending alerts", CHORES, needs_room=False),
    "audit_indexes": Kind("Checking the indexes", CHORES),
    "demo": Kind("Adding the demo", CHORES),
    "tidy": Kind("Applying retention", CHORES, needs_room=False),
}
