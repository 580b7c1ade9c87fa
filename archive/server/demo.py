"""The demo: a fictional bulletin and its news, taken in like any other."""

import io
import json
from pathlib import Path

from django.core.management import call_command

from archive.intake.importing import import_recording

FOLDER = Path(__file__).parents[1] / "demo"


def add_demo() -> None:
    call_command("import_articles", FOLDER / "articles.jsonl", stdout=io.StringIO())
    facts = json.loads((FOLDER / "bulletin.json").read_bytes())
    described = {name: facts[name] for name in ("title", "language", "channel")}
    import_recording(FOLDER / "bulletin.mp4", aired=facts["date"], **described)
