"""The processor time and memory of `import_articles` at several sizes, beside Whoosh alone.

    python -m benchmarks.import_articles NEWS.jsonl.gz FOLDER [--articles 7105 71054]

The articles are made of the sample's paragraphs, with invented names so that the vocabulary keeps growing.
"""

import argparse
import datetime as dt
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from whoosh import analysis, fields, index

from benchmarks.news_files import read_articles
from retrieval.languages import get_language

ARTICLES_A_DAY = 200
NEW_NAMES = 5  # in each article
FIRST_DAY = dt.date(2020, 4, 1)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]

Row = dict[str, Any]


def invented(sample: list[Row], first_day: dt.date = FIRST_DAY) -> Iterator[Row]:
    chance = random.Random(first_day.toordinal())
    paragraphs = [paragraph for row in sample for paragraph in row["text"].splitlines() if paragraph]
    for number in itertools.count():
        model, day = chance.choice(sample), first_day + dt.timedelta(days=number // ARTICLES_A_DAY)
        text = ", ".join("".join(chance.choices(SYLLABLES, k=4)).title() for _ in range(NEW_NAMES)) + "."
        while len(text) < len(model["text"]):
            text += "\n" + chance.choice(paragraphs)
        yield model | {"text": text, "published": str(day), "url": f"https://news.example/{day}/{number}"}


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def run_import(path: Path, data: Path) -> tuple[float, float]:
    """The whole process's processor seconds and peak megabytes."""
    command = [sys.executable, "manage.py", "import_articles", str(path)]
    process = subprocess.Popen(command, env=os.environ | {"AIRDATE_DATA": str(data)}, stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The import failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def whoosh_alone(rows: list[Row]) -> float:
    """Processor seconds for the same two fields with positions. The terms are made beforehand."""
    documents = []
    for row in rows:
        tokens = get_language(row["language"]).analyze(f"{row['title']}\n{row['text']}")
        terms = (term for token in tokens for term in token.terms)
        documents.append({"exact": " ".join(token.exact for token in tokens), "terms": " ".join(terms)})
    field = fields.TEXT(analysis.SpaceSeparatedTokenizer())
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        with index.create_in(folder, fields.Schema(exact=field, terms=field)).writer(limitmb=256) as writer:
            for document in documents:
                writer.add_document(**document)
        return time.process_time() - start


def rate(articles: int, seconds: float) -> str:
    return f"{articles:,} articles: {seconds:.1f} s, {articles / seconds:.0f} a second"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("folder", type=Path, help="gets a new data folder for each size")
    parser.add_argument("--articles", type=int, nargs="*", default=[7_105, 71_054])
    parser.add_argument("--whoosh", type=int, default=1_000, help="articles for Whoosh alone")
    options = parser.parse_args()
    sample = read_articles(options.sample)
    for size in options.articles:
        data = options.folder / f"news-{size}"
        data.mkdir(parents=True)
        write_rows(path := data / "articles.jsonl", itertools.islice(invented(sample), size))
        seconds, megabytes = run_import(path, data)
        path.unlink()
        print(
            f"{rate(size, seconds)}, {megabytes:.0f} MB",
            flush=True,
        )
    if options.whoosh:
        seconds = whoosh_alone(list(itertools.islice(invented(sample), options.whoosh)))
        print(f"Whoosh alone, {rate(options.whoosh, seconds)}")


if __name__ == "__main__":
    main()
