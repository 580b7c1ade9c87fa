from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from archive.keeping.backup import back_up
from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError


class Command(AirdateCommand):
    help = "Write the database and the media to one file. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a new file, written as ZIP")

    def handle(self, *, file: Path, **options: Any) -> None:
        with self.progress("Backing up") as progress:
            missing = back_up(file, progress)
        self.stdout.write(str(file))
        if missing:
            raise AirdateError("\n".join(["The backup is written, but is not whole.", *missing]))
