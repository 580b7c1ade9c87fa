from typing import Any

from retrieval.commands import AirdateCommand


class Command(AirdateCommand):
    help = "Rebuild both search indexes from the database. Search stays up meanwhile."

    def handle(self, **options: Any) -> None:
        from archive.keeping.indexes import rebuild_indexes

        with self.progress("Indexing") as progress:
            rebuild_indexes(progress)
        self.stdout.write("Both indexes are rebuilt.")
