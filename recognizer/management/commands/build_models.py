from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from retrieval.commands import AirdateCommand
from retrieval.languages import get_language


class Command(AirdateCommand):
    help = "Rebuild the language models and lexicons from the archive's news."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--language", action="append", default=[], help="default: all that have news")
        parser.add_argument("--arpa", type=Path, metavar="FOLDER", help="also write each model as ARPA text")

    def handle(self, *, language: list[str], arpa: Path | None, **options: Any) -> None:
        from recognizer.rebuilding import build_models

        languages = [get_language(code) for code in language]
        if arpa:
            arpa.mkdir(parents=True, exist_ok=True)
        with self.progress("Building models") as progress:
            built = build_models(progress, languages, arpa)
        for each in built:
            self.stdout.write(f"Built the {each.name} models.")
        if not built:
            self.stdout.write("There is no news to build models from. Add feeds or import articles first.")
