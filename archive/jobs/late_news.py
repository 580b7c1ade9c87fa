"""Running the second pass again when related news arrives after a broadcast."""

import datetime as dt
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from archive.jobs import queue
from archive.jobs.attempts import Attempt
from archive.models import Broadcast, Revision
from archive.models.jobs import Job, Priority, State
from recognizer.transcript import Transcript, span
from retrieval.languages import get_language
from retrieval.models import Article

QUIET = dt.timedelta(seconds=30)  # news has settled when nothing has arrived for this long
LONGEST_WAIT = dt.timedelta(minutes=30)  # for feeds that never rest
LONGEST_SPACING = dt.timedelta(days=1)
BEST_ARTICLES = 5  # of a story: the second pass weights the rest too low to matter
BEGINNING = dt.datetime.min.replace(tzinfo=dt.UTC)


def unconsidered() -> QuerySet[Article]:
    last = Job.objects.filter(kind="follow_news", state=State.DONE).aggregate(at=Max("started_at"))["at"]
    return Article.objects.filter(created_at__gte=last) if last else Article.objects.all()


def has_settled() -> bool:
    arrivals, now = unconsidered().order_by("created_at").values_list("created_at", flat=True), timezone.now()
    first, last = arrivals.first(), arrivals.last()
    return bool(first and last and (now - last > QUIET or now - first > LONGEST_WAIT))


def follow_news(attempt: Attempt) -> None:
    news = unconsidered()
    # A transcription under way may have missed this news, so the next round looks back to its start.
    under_way = Job.objects.filter(kind="transcribe", state=State.RUNNING).aggregate(since=Min("started_at"))
    if under_way["since"]:
        attempt.mine.filter(started_at__gt=under_way["since"]).update(started_at=under_way["since"])
    for broadcast in broadcasts_around(news):
        attempt.progress(0)
        runs = broadcast.jobs.filter(kind="transcribe", state__in=[State.RUNNING, State.DONE])
        last = runs.aggregate(at=Max("started_at"))["at"]
        if follows_news(broadcast) and is_related(broadcast, news.filter(created_at__gte=last or BEGINNING)):
            rerun(broadcast, next_turn(runs.filter(arguments__unasked=True)))


def next_turn(unasked_runs: QuerySet[Job]) -> dt.datetime:
    """Each waits as long as all before it took, so a week of news costs about a dozen."""
    first, last = unasked_runs.aggregate(first=Min("started_at"), last=Max("started_at")).values()
    return last + min(last - first, LONGEST_SPACING) if last else timezone.now()


def broadcasts_around(news: QuerySet[Article]) -> Iterator[Broadcast]:
    from recognizer.ngram.news import days_around

    days: dict[str, set[dt.date]] = {}
    for group, day in news.values_list("group", "published_on").distinct():
        days.setdefault(group, set()).add(day)
    transcribed = Broadcast.objects.filter(current__isnull=False, aired_on__isnull=False)
    for language, aired_on in list(transcribed.values_list("language", "aired_on").distinct()):
        if aired_on and days.get(get_language(language).group, set()).intersection(days_around(aired_on)):
            yield from transcribed.filter(language=language, aired_on=aired_on).exclude(original="")


def follows_news(broadcast: Broadcast) -> bool:
    """Captions, and a revision that an editor went back to, stay until somebody asks."""
    kinds = (
        broadcast.revisions.exclude(kind=Revision.Kind.EDIT).order_by("number").values_list("kind", flat=True)
    )
    return kinds.last() in (Revision.Kind.TRANSCRIPTION, Revision.Kind.SECOND_PASS)


def is_related(broadcast: Broadcast, news: QuerySet[Article]) -> bool:
    """Whether any of the news is now among the best articles for one of the broadcast's stories."""
    from recognizer.ngram.news import days_around
    from retrieval.index.related import NewsSearcher

    if not (news.exists() and broadcast.current and broadcast.aired_on):
        return False
    days = days_around(broadcast.aired_on)
    searcher = NewsSearcher(get_language(broadcast.language), min(days), max(days))
    best = {
        article.id
        for words in stories_of(broadcast.current.transcript)
        for article in searcher.related(words, BEST_ARTICLES)
    }
    return news.filter(pk__in=best).exists()


def stories_of(transcript: Transcript) -> list[list[str]]:
    parts = [span(transcript.words, story.start, story.end) for story in transcript.stories] or [slice(None)]
    return [[word.text for word in transcript.words[part]] for part in parts]


@transaction.atomic
def rerun(broadcast: Broadcast, earliest: dt.datetime) -> None:
    job = queue.enqueue("transcribe", broadcast=broadcast, priority=Priority.UNASKED, unasked=True)
    if job.is_unasked and job.state == State.WAITING and earliest > job.not_before:
        Job.objects.filter(pk=job.pk).update(not_before=earliest)
