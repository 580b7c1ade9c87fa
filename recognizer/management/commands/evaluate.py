import datetime as dt
import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError
from retrieval.languages import get_language
from retrieval.models import Article

if TYPE_CHECKING:
    from recognizer.evaluation.sets import Bulletin

LONGEST_SHIFT = 36_500  # days


class Command(AirdateCommand):
    help = "Measure both passes on recordings with references, or the language models on held-out news."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("sets", nargs="*", type=Path, metavar="SET", help="a folder with a bulletins.jsonl")
        add("--criteria", action="store_true", help="add a row for each selection criterion alone")
        add("--shift-days", type=int, default=0, metavar="N", help="use the news of N days later")
        add("--learn", action="store_true", help="afterwards, learn from the sets which phones are confused")
        add("--text", action="store_true", help="measure coverage and perplexity on the archive's news")
        add("--language", action="append", default=[], help="with --text; default: all that have news")
        add("--format", choices=["txt", "json"], default="txt", type=str.lower)

    def handle(self, *, sets: list[Path], text: bool, language: list[str], **options: Any) -> None:
        if not sets and not text:
            raise AirdateError("Name a set of recordings, or give --text.")
        if abs(options["shift_days"]) > LONGEST_SHIFT:
            raise AirdateError(f"--shift-days takes {LONGEST_SHIFT:,} at most.")
        self.is_json = options["format"] == "json"
        if sets:
            self.measure_speech(sets, options["criteria"], options["shift_days"], options["learn"])
        if text:
            self.measure_text(language)

    def measure_speech(self, paths: list[Path], each_criterion: bool, shift_days: int, learn: bool) -> None:
        from recognizer.evaluation.sets import read_set
        from recognizer.evaluation.speech import DEFAULT_ROWS, ROW_FOR_EACH, evaluate_speech

        sets = {path: read_set(path) for path in paths}
        rows = ROW_FOR_EACH if each_criterion else DEFAULT_ROWS
        for path, bulletins in sets.items():
            with self.progress(f"Transcribing {path.name}") as progress:
                report = evaluate_speech(str(path), bulletins, rows, dt.timedelta(shift_days), progress)
            self.show(report, report.as_json())
        if learn:
            _learn([bulletin for bulletins in sets.values() for bulletin in bulletins])

    def measure_text(self, codes: list[str]) -> None:
        from recognizer.evaluation.text import evaluate_text

        codes = codes or sorted(Article.objects.order_by().values_list("group", flat=True).distinct())
        if not codes:
            raise AirdateError("There is no news to measure on. Add feeds or import articles first.")
        for language in [get_language(code) for code in codes]:
            with self.progress(f"Measuring {language.name}") as progress:
                report = evaluate_text(language, progress)
            self.show(report, asdict(report))

    def show(self, table: object, facts: dict[str, Any]) -> None:
        self.stdout.write(json.dumps(facts) if self.is_json else f"{table}\n\n")


def _learn(bulletins: "list[Bulletin]") -> None:
    from recognizer.evaluation.learning import learn_confusions
    from recognizer.pipeline import hear

    for group in {bulletin.language.group for bulletin in bulletins}:
        own = (bulletin for bulletin in bulletins if bulletin.language.group == group)
        texts = ((hear(bulletin.audio, bulletin.language).text, bulletin.text) for bulletin in own)
        learn_confusions(get_language(group), "references", texts)
