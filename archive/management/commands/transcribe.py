from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from archive.exports.formats import FORMATS, render
from retrieval.commands import AirdateCommand


class Command(AirdateCommand):
    help = "Transcribe a file with the archive's news, and add no broadcast."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--date", help="the day that it aired, which selects the news")
        parser.add_argument("--language", required=True, help="such as en or de")
        parser.add_argument("--format", choices=FORMATS, default="json", type=str.lower)
        parser.add_argument("--track", type=int, help="the audio track; default: the language's")
        parser.add_argument("--fresh", action="store_true", help="do not use frames cached by an earlier run")

    def handle(self, *, file: Path, date: str | None, language: str, **options: Any) -> None:
        from archive.transcripts.glossary import terms_for
        from recognizer.pipeline import transcribe
        from retrieval.dates import parse_day
        from retrieval.languages import get_language

        code, day = get_language(language).code, parse_day(date) if date else None
        with self.progress("Transcribing") as progress:
            transcript = transcribe(
                file,
                code,
                day,
                track=options["track"],
                fresh=options["fresh"],
                glossary=terms_for(code, None),
                progress=progress,
            )
        self.stdout.write(render(transcript, options["format"]))
