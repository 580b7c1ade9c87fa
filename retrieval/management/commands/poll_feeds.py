from typing import Any

from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError
from retrieval.feeds.polling import poll
from retrieval.feeds.together import as_they_finish
from retrieval.models import Feed


def _count(number: int, noun: str) -> str:
    return f"{number:,} new {noun}{'' if number == 1 else 's'}"


class Command(AirdateCommand):
    help = "Poll every feed that is not paused, and wait until its articles are searchable."

    def handle(self, *args: Any, **options: Any) -> None:
        from retrieval.index.writing import sync

        feeds = list(Feed.objects.filter(paused=False))
        if not feeds:
            self.stderr.write("There is no feed to poll. Add one with “airdate import_feeds URL”.")
        failures = episodes = 0
        for outcome in as_they_finish(poll, feeds, lambda feed: feed.url):
            if outcome.error:
                failures += 1
                self.stderr.write(f"{outcome.feed.url}: {outcome.error}")
            else:
                news = _count(outcome.articles, "article"), _count(outcome.episodes, "episode")
                self.stdout.write(f"{outcome.feed}: {', '.join(news)}")
            episodes += outcome.episodes
            if outcome.articles:
                sync()  # not held up by the feeds that are still to answer
        sync()
        if episodes:
            self.stderr.write("Episodes are fetched and transcribed while “airdate serve” runs.")
        if failures:
            raise AirdateError(f"{failures} of {len(feeds)} feeds failed.")
