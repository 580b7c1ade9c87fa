from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retrieval.commands import AirdateCommand
from retrieval.dates import parse_zone
from retrieval.errors import AirdateError
from retrieval.languages import get_language
from retrieval.schedules import parse_schedule

if TYPE_CHECKING:
    from retrieval.feeds.opml import Outline

CHECKS = {"language": get_language, "timezone": parse_zone, "schedule": parse_schedule}


class Command(AirdateCommand):
    help = "Subscribe to feeds, given their addresses, their sites' pages or OPML files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sources", nargs="+", metavar="URL_OR_OPML")
        parser.add_argument("--language", help="default: the one that each feed names")
        parser.add_argument("--timezone", help="such as Europe/Berlin")
        parser.add_argument("--schedule", help='"every 30 minutes" (the default), or a cron line')
        parser.add_argument("--channel", help="for the broadcasts made of audio and video")
        parser.add_argument(
            "--back-catalogue", type=int, metavar="N", help="past episodes to take (default: 5)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from retrieval.feeds.subscribing import Subscriber

        for name, check in CHECKS.items():
            if options[name]:
                check(options[name])
        self.failures = 0
        outlines = [outline for source in options["sources"] for outline in self._outlines(str(source))]
        names = ("language", "timezone", "schedule", "channel", "back_catalogue")
        subscriber = Subscriber({name: options[name] for name in names})
        for outline, feed, is_new, problem in subscriber.subscribe(outlines):
            if problem:
                place = f"Line {outline.line}, " if outline.line else ""
                self.stderr.write(f"{place}{outline.url}: {problem}")
            if feed:
                self.stdout.write(f"{'Subscribed' if is_new else 'Already subscribed'}: {feed.url}")
            self.failures += not feed
        if self.failures:
            raise AirdateError(f"{self.failures} could not be subscribed.")

    def _outlines(self, source: str) -> "list[Outline]":
        from retrieval.feeds.opml import MAX_OPML_BYTES, Outline, read_opml

        path = Path(source)
        is_file_name = len(path.parts) == 1 and path.suffix.lower() in {".opml", ".xml"}
        if "://" in source or not (path.exists() or path.is_absolute() or is_file_name):
            return [Outline(source)]
        try:
            with path.open("rb") as file:
                return read_opml(file.read(MAX_OPML_BYTES + 1))
        except (AirdateError, OSError) as error:
            self.stderr.write(f"{source}: {getattr(error, 'strerror', None) or error}")
            self.failures += 1
            return []
