from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from archive.keeping.backup import back_up
from retrieval.commands import AirdateCommand


class Command(AirdateCommand):
    help = "Write the database and the media to one file. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a new file, written as ZIP")

    def handle(self, *, file: Path, **options: Any) -> None:
        with self.progress("Backing up") as progress:
            missing = back_up(file, progress)
        for line in missing:
            self.stderr.write(line)
        self.stdout.write(str(file))
