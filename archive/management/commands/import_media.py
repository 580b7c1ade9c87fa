import functools
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from archive.intake import sidecars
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
        recordings = with_their_sidecars(files)
        if options["captions"] and len(recordings) > 1:
            raise CommandError("Captions belong to one recording. Give one file with --captions.")
        details = {name: options[name] for name in DETAILS} | {"bulk": len(recordings) > 1 or not wait}
        imported, failures = [], []
        for file, companions in recordings.items():
            try:
                imported.append(self.add(file, companions, details).pk)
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

    def add(self, file: Path, companions: list[Path], details: dict[str, Any]) -> Broadcast:
        from archive.intake.cataloguing import summary
        from archive.intake.importing import import_recording

        broadcast, created = import_recording(file, companions=companions, **details)
        self.stdout.write(str(broadcast.pk))
        self.stdout.flush()
        outcome = summary(broadcast) if created else "already in the archive, which takes only what it lacked"
        self.stderr.write(f"{file}: {outcome}.", style_func=str)
        return broadcast


def with_their_sidecars(files: list[Path]) -> dict[Path, list[Path]]:
    """A pattern such as news/* names the sidecars too. They are no recordings."""
    names_in = functools.cache(lambda folder: sorted(file.name for file in folder.glob("*")))
    found = {
        file: sidecars.companions(file, names_in(file.parent)) if file.is_file() else [] for file in files
    }
    beside = {
        companion
        for file in found
        for companion in found[file]
        if not file.name.lower().endswith(sidecars.ENDINGS)
    }
    return {file: companions for file, companions in found.items() if file not in beside}
