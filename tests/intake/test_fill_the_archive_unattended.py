import json
import shutil
from pathlib import Path

import pytest

from benchmarks.installation import Installation, until

SPEECH = Path(__file__).parents[1] / "fixtures"
FEED = """<rss version="2.0"><channel><title>Harbour Radio</title>
<item><title>{title}</title><guid>{title}</guid>
<pubDate>Thu, 12 Mar 2026 10:00:00 GMT</pubDate>
<description>{title}.</description>{more}</item></channel></rss>"""
SET_UP = """
from django.utils.timezone import now
ScheduledRecording.objects.create(
    programme="Live", url={stream}, language="en", schedule="daily", minutes=5, next_start=now()
)
WatchedFolder.objects.create(path={folder}, language="en", settle_seconds=1)
"""


@pytest.mark.model
def test_transcribed_broadcasts_arrive_from_the_schedules_alone(station, tmp_path):
    ferry, mayor = ((SPEECH / f"{name}.opus").read_bytes() for name in ("ferry", "mayor"))
    enclosure = f'<enclosure url="{station.offer("/mayor.opus", mayor)}" type="audio/ogg"/>'
    trailer, episode = FEED.format(title="Trailer", more=""), FEED.format(title="Bulletin", more=enclosure)
    feeds = [
        station.offer("/news", FEED.format(title="A storm closed the harbour", more="")),
        station.offer("/podcast", trailer, trailer, episode),
    ]
    live, last = station.offer("/live", ferry, live=True), station.offer("/last", ferry)
    stream = station.offer("/radio.m3u", live, last)
    (inbox := tmp_path / "inbox").mkdir()

    with Installation(tmp_path, AIRDATE_PUBLIC="1", AIRDATE_FETCH_PRIVATE="1") as archive:
        archive.run("import_feeds", *feeds, "--language", "en", "--schedule", "every 2 seconds")
        archive.run("shell", "-c", SET_UP.format(stream=json.dumps(stream), folder=json.dumps(str(inbox))))
        archive.serve()
        shutil.copy(SPEECH / "ferry.opus", inbox / "news-2026-03-11.opus")
        ready = "archive_broadcast WHERE current_id > 0 AND playback != '' AND version = indexed_version"
        until(
            lambda: archive.count(ready) == 3 or archive.count("archive_job WHERE state = 'failed'"),
            "all is in",
        )

        assert archive.rows("SELECT error FROM archive_job WHERE state = 'failed'") == []
        found = {
            word: {
                hit["broadcast"]
                for hit in json.loads(archive.run("search", word, "--format", "json"))["hits"]
            }
            for word in ("captain", "library")
        }
        rows = {
            row[0]: row[1:]
            for row in archive.rows("SELECT title, id, aired_on, interruptions FROM archive_broadcast")
        }
        assert found == {
            "captain": {rows["Live"][0], rows["news-2026-03-11"][0]},
            "library": {rows["Bulletin"][0]},
        }
        assert (rows["Bulletin"][1], rows["news-2026-03-11"][1]) == ("2026-03-12", "2026-03-11")
        assert len(json.loads(rows["Live"][2])) == 1
        assert archive.count("retrieval_article WHERE title = 'A storm closed the harbour'") == 1
