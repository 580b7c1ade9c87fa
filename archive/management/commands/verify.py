from typing import Any

from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError


class Command(AirdateCommand):
    help = "Check the media's checksums, and the indexes against the database."

    def handle(self, **options: Any) -> None:
        from archive.keeping.verification import problems

        with self.progress("Verifying") as progress:
            found = list(problems(progress))
        self.stdout.write("\n".join(found) or "All is in order.")
        if found:
            raise AirdateError("The archive has problems.")
