"""Reading news in the JSON Lines format of `import_articles`, for the benchmarks."""

import argparse
import gzip
import json
from datetime import date
from pathlib import Path
from typing import Any

from recognizer.ngram.corpus import Document
from retrieval.languages import Language, get_language


def news_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("news", type=Path)
    parser.add_argument("language", type=get_language)
    return parser


def read_articles(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_documents(path: Path, language: Language) -> list[Document]:
    """The articles in the language's group, the newest first."""
    rows = [row for row in read_articles(path) if get_language(row["language"]).group == language.group]
    documents = (
        Document(
            number,
            date.fromisoformat((row.get("published") or "2000-01-01")[:10]),
            f"{row['title']}\n{row['text']}",
        )
        for number, row in enumerate(rows)
    )
    return sorted(documents, key=lambda document: document.day, reverse=True)
