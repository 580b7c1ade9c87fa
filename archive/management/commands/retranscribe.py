from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from archive.jobs.queue import wait
from archive.jobs.retranscribe import retranscribe
from archive.jobs.waiting import server_runs
from archive.models import Broadcast
from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError


class Command(AirdateCommand):
    help = "Make a new revision of broadcasts with today's news and glossary."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="+", type=int, metavar="ID")
        parser.add_argument("--wait", action="store_true", help="return when the result is searchable")
        parser.add_argument("--everything", action="store_true", help="run the first pass again too")
        parser.add_argument("--language", help="hear it in another language")
        parser.add_argument("--track", type=int, help="hear another audio track")

    def handle(self, *, ids: list[int], **options: Any) -> None:
        found = {pk: Broadcast.objects.filter(pk=pk).first() for pk in ids}
        if missing := [str(pk) for pk, broadcast in found.items() if not broadcast]:
            raise AirdateError(f"There is no broadcast {', '.join(missing)}.")
        choices = {name: options[name] for name in ("everything", "language", "track")}
        with transaction.atomic():
            jobs = [
                retranscribe(each, None, bulk=len(found) > 1, **choices) for each in found.values() if each
            ]
        if options["wait"]:
            with self.progress("Transcribing") as progress:
                wait(jobs, progress)
        elif not server_runs():
            self.stderr.write("Queued. The work starts with `airdate serve`, or now with --wait.", str)
        for pk in found:
            self.stdout.write(str(pk))
