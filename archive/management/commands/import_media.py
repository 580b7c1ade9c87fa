import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.jobs import queue
from archive.models import Broadcast
from archive.models.jobs import Job
from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError

DETAILS = ("aired", "timezone", "language", "title", "channel", "programme", "captions")


class Command(AirdateCommand):
    help = "Add recordings to the archive, and print each broadcast's id. The files stay as they are."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--date", dest="aired", help="such as 2024-07-31 or '2024-07-31 20:00'")
        parser.add_argument("--timezone", help="of the date; default: the channel's")
        parser.add_argument(
            "--language", help="default: the channel's, the audio track's, or the archive's usual one"
        )
        parser.add_argument("--title")
        parser.add_argument("--channel")
        parser.add_argument("--programme")
        parser.add_argument(
            "--captions", type=Path, help="an SRT, WebVTT or TTML file to use as the transcript"
        )
        parser.add_argument(
            "--wait", action="store_true", help="return when they are searchable and playable"
        )

    def handle(self, *, files: list[Path], wait: bool, **options: Any) -> None:
        if options["captions"] and len(files) > 1:
            raise CommandError("Captions belong to one recording. Give one file with --captions.")
        details = {name: options[name] for name in DETAILS} | {"bulk": len(files) > 1 or not wait}
        imported, failures = [], []
        for file in files:
            try:
                imported.append(self.add(file, details).pk)
            except (AirdateError, PermissionError) as error:
                failures.append(f"{file}: {error}")
        try:
            if wait and imported:
                with self.progress("Transcribing") as progress:
                    queue.wait(Job.objects.live().filter(broadcast__in=imported), progress)
        except AirdateError as error:
            failures.append(str(error))
        if failures:
            raise CommandError("\n".join(failures))

    def add(self, file: Path, details: dict[str, Any]) -> Broadcast:
        from archive.intake import importing, sidecars

        companions = sidecars.companions(file, sorted(os.listdir(file.parent))) if file.is_file() else []  # noqa: PTH208
        broadcast, created = importing.import_recording(file, companions=companions, **details)
        self.stdout.write(str(broadcast.pk))
        self.stdout.flush()
        if not created:
            self.note(f"{file} is in the archive already.")
        elif not details["language"]:
            self.note(f"{file}: the language is taken to be {broadcast.language}.")
        if not broadcast.aired_on:
            self.note(f"{file}: no unambiguous air date was found, so it is unknown. Give it with --date.")
        return broadcast

    def note(self, line: str) -> None:
        self.stderr.write(line, style_func=str)
