"""What each kind of job does. Imports wait until then, so a worker loads only what its lane needs."""

from archive.jobs.attempts import Attempt
from archive.jobs.transcription import transcribe

__all__ = ["transcribe"]


def playback(attempt: Attempt) -> None:
    from archive.media.playback import make_playback

    make_playback(attempt.broadcast, attempt.progress)


def thumbnails(attempt: Attempt) -> None:
    from archive.media.thumbnails import make_thumbnails

    make_thumbnails(attempt.broadcast, attempt.progress)


def index(attempt: Attempt) -> None:
    from archive.search import indexing

    indexing.sync()


def index_news(attempt: Attempt) -> None:
    from retrieval.index import writing

    writing.sync()


def poll_feed(attempt: Attempt, feed: int) -> None:
    from retrieval.feeds.polling import poll
    from retrieval.models import Feed

    if found := Feed.objects.filter(pk=feed).first():
        poll(found)


def send_alerts(attempt: Attempt) -> None:
    from archive.search import alerts

    alerts.send_alerts()
