from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from retrieval.articles.importing import ArticleFile, Tally, import_file
from retrieval.commands import AirdateCommand
from retrieval.dates import parse_zone
from retrieval.errors import AirdateError
from retrieval.languages import get_language


class Command(AirdateCommand):
    help = "Import articles from JSON Lines or CSV (title, text, published, url, language, source)."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="may be gzipped")
        parser.add_argument("--language", help="for rows that name none")
        parser.add_argument("--timezone", default=settings.TIME_ZONE, help="for times that name none")
        parser.add_argument("--date-order", choices=["dmy", "mdy"], help="how to read 01/02/2024")

    def handle(self, *args: Any, **options: Any) -> None:
        from retrieval.index.writing import sync

        language = get_language(options["language"]).code if options["language"] else ""
        zone = parse_zone(options["timezone"])
        day_first = {"dmy": True, "mdy": False}.get(options["date_order"])
        tally = Tally()
        for path in map(Path, options["files"]):
            with self.progress(f"Reading {path.name}") as progress:
                import_file(ArticleFile(path, language, zone, day_first), tally, self.stderr.write, progress)
        with self.progress("Indexing") as progress:
            sync(progress)
        self.stdout.write(f"Articles: {tally.added:,} added, {tally.known:,} already here.")
        if tally.refused:
            raise AirdateError(f"Not everything was imported: see the {tally.refused:,} message(s) above.")
