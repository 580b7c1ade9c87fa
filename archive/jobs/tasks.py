"""What each kind of job does. Imports wait until then, so a worker loads only what its lane needs."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from archive.jobs import late_news, queue
from archive.jobs.attempts import Attempt
from archive.jobs.transcription import transcribe as transcribe
from archive.media import retention
from archive.models.jobs import Job, State

HISTORY = timedelta(days=30)


def playback(attempt: Attempt) -> None:
    from archive.media.playback import make_playback

    make_playback(attempt.broadcast, attempt.progress)


def thumbnails(attempt: Attempt) -> None:
    from archive.media.thumbnails import make_thumbnails

    make_thumbnails(attempt.broadcast, attempt.progress)


def index(attempt: Attempt) -> None:
    from archive.search import indexing

    was_behind = indexing.pending_count()
    indexing.sync()
    if was_behind:
        queue.enqueue("send_alerts")


def index_news(attempt: Attempt) -> None:
    from retrieval.index import writing

    writing.sync()


def audit_indexes(attempt: Attempt) -> None:
    from archive.keeping.indexes import mend_indexes

    mend_indexes(attempt.progress)


def poll_feed(attempt: Attempt, feed: int) -> None:
    from retrieval.feeds.polling import poll
    from retrieval.models import Feed

    if found := Feed.objects.filter(pk=feed).first():
        poll(found)


def fetch_enclosure(attempt: Attempt, enclosure: int) -> None:
    from archive.intake import podcasts

    podcasts.fetch_enclosure(enclosure, attempt.progress)


def record(attempt: Attempt, run: int) -> None:
    from archive.intake import recordings

    recordings.record(run, attempt.progress)


def scan_folder(attempt: Attempt, folder: int) -> None:
    from archive.intake import folders

    folders.scan_folder(folder, attempt.progress)


def send_alerts(attempt: Attempt) -> None:
    from archive.search import alerts

    alerts.send_alerts()


def follow_news(attempt: Attempt) -> None:
    late_news.follow_news(attempt)


def build_models(attempt: Attempt) -> None:
    from archive.transcripts.lessons import learn_from_corrections
    from recognizer import rebuilding

    learn_from_corrections()
    rebuilding.build_models(attempt.progress)


def demo(attempt: Attempt) -> None:
    from archive.server.demo import add_demo

    add_demo()


def tidy(attempt: Attempt) -> None:
    retention.drop_expired_media()
    ended = Job.objects.filter(state__in=[State.DONE, State.CANCELLED]).exclude(kind="follow_news")
    # The last round of `follow_news` marks how far the news has been considered.
    ended.filter(finished_at__lt=timezone.now() - HISTORY).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
