"""What the scheduler looks for every second. Each duty only queues jobs."""

from collections import Counter
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.utils import timezone

from archive.intake.due import due_enclosures, due_folders, due_runs
from archive.jobs import late_news, queue
from archive.jobs.kinds import KINDS
from archive.models import Broadcast
from archive.models.jobs import Job, State
from retrieval.feeds.polling import due_feeds
from retrieval.feeds.together import AT_ONCE_A_HOST
from retrieval.models import Article

INDEX_CHECK = timedelta(seconds=20)  # a sync also mends an index that is damaged or of another version


def ask(kind: str, every: timedelta = timedelta(), bulk: bool = False, **arguments: Any) -> None:
    """Queue the job unless its last run is too recent. What stays due must not fail in a tight loop."""
    last = Job.objects.filter(kind=kind, subject=queue.subject_of(None, arguments)).order_by("pk").last()
    if last and last.finished_at is None:
        return
    rest = KINDS[kind].rest if last and last.state != State.DONE else every
    if not (last and last.finished_at) or abs(timezone.now() - last.finished_at) >= rest:
        queue.enqueue(kind, bulk=bulk, **arguments)


def transcript_index() -> None:
    """Asks the database alone: a damaged index must not harm the process that restarts the rest."""
    ask("index", timedelta() if Broadcast.objects.unindexed().exists() else INDEX_CHECK)


def news_index() -> None:
    from retrieval.index import writing

    ask("index_news", timedelta() if writing.pending_count() else INDEX_CHECK)


def feeds() -> None:
    """A few of each host at a time, so that a stalled one cannot take every thread."""
    asked: Counter[str] = Counter()
    for pk, url in due_feeds().values_list("pk", "url"):
        asked[host := urlsplit(url).netloc] += 1
        if asked[host] <= AT_ONCE_A_HOST:
            ask("poll_feed", feed=pk)


def sources() -> None:
    for run in due_runs():
        ask("record", run=run.pk)
    for folder in due_folders():
        ask("scan_folder", folder=folder.pk)
    for enclosure in due_enclosures():
        ask("fetch_enclosure", bulk=enclosure.is_back_catalogue, enclosure=enclosure.pk)


def settled_news() -> None:
    if late_news.has_settled():
        ask("follow_news", late_news.QUIET)


def language_models() -> None:
    """Daily, if there is news. The first are built when a transcription needs them."""
    day, news = timedelta(days=1), Article.objects
    yesterday = timezone.now() - day
    if news.filter(created_at__lt=yesterday).exists() and news.filter(created_at__gte=yesterday).exists():
        ask("build_models", day)


def rounds() -> None:
    ask("send_alerts", timedelta(minutes=5))
    ask("tidy", timedelta(hours=1))
    ask("audit_indexes", timedelta(days=1))


DUTIES = [sources, transcript_index, news_index, feeds, settled_news, language_models, rounds]
