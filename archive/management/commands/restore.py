from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from archive.models import Broadcast, User
from retrieval.commands import AirdateCommand
from retrieval.models import Article


class Command(AirdateCommand):
    help = "Bring a backup into an empty data folder and database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        from archive.keeping.indexes import rebuild_indexes
        from archive.keeping.restore import restore
        from archive.server.claims import sole_server

        with sole_server():
            with self.progress("Restoring") as progress:
                restore(file, progress)
            with self.progress("Indexing") as progress:
                rebuild_indexes(progress)
        broadcasts, articles, users = (table.objects.count() for table in (Broadcast, Article, User))
        self.stdout.write(f"Restored. Broadcasts: {broadcasts}, articles: {articles}, users: {users}.")
