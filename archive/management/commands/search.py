import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from archive.exports.timing import clock
from archive.search.options import DEFAULT_LIMIT, MAX_LIMIT, SORTS
from archive.search.plain import printable
from retrieval.commands import AirdateCommand
from retrieval.errors import AirdateError


class Command(AirdateCommand):
    help = "Search the transcripts, or the news."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "query", nargs="+", help='words, "phrases", OR, -not, prefix*, NEAR, channel:, date:'
        )
        parser.add_argument("--articles", action="store_true", help="search the news instead")
        parser.add_argument("--format", choices=["text", "json"], default="text", type=str.lower)
        parser.add_argument("--sort", choices=SORTS, default=SORTS[0], type=str.lower)
        parser.add_argument(
            "--limit", type=int, default=DEFAULT_LIMIT, help="hits to print (default: %(default)s)"
        )
        parser.add_argument("--offset", type=int, default=0, help="hits to skip")

    def handle(self, *, query: list[str], sort: str, offset: int, limit: int, **options: Any) -> None:
        if offset < 0 or not 1 <= limit <= MAX_LIMIT:
            raise AirdateError(f"--limit is from 1 to {MAX_LIMIT}, and --offset is 0 or more.")
        search = self.articles if options["articles"] else self.transcripts
        found = search(" ".join(query), sort, offset, limit)
        if options["format"] == "json":
            self.stdout.write(json.dumps(found, ensure_ascii=False))
            return
        for hit in found["hits"]:
            cells = _article(hit) if options["articles"] else _mention(hit)
            self.stdout.write("\t".join(map(printable, cells)))
        self.stderr.write(" ".join(_summary(found)), style_func=str)

    def transcripts(self, text: str, sort: str, offset: int, limit: int) -> dict[str, Any]:
        from archive.search import finding, indexing

        if indexing.pending_count():
            with self.progress("Indexing") as progress:
                indexing.sync_unless_busy(progress)
        return finding.find(text, None, sort=sort).as_json(offset, limit)

    def articles(self, text: str, sort: str, offset: int, limit: int) -> dict[str, Any]:
        from archive.search.articles import articles_as_json

        return articles_as_json(text, sort, offset, limit)


def _article(hit: dict[str, Any]) -> list[str]:
    return [hit["published"][:10], hit["source"], hit["title"], hit["url"]]


def _mention(hit: dict[str, Any]) -> list[str]:
    text = f"{hit['text']} (first heard as “{hit['heard']}”)" if hit["heard"] else hit["text"]
    return [str(hit["broadcast"]), hit["aired_on"] or "undated", hit["title"], clock(hit["start"]), text]


def _summary(found: dict[str, Any]) -> Iterator[str]:
    yield f"Hits: {found['count']:,}."
    if len(found["hits"]) < found["count"]:
        yield f"Shown: {len(found['hits'])}; see --limit and --offset."
    if "hours_searched" in found:
        yield f"Hours searched: {found['hours_searched']:,g}."
        yield from found["notes"]
    if found.get("suggestion"):
        yield f"Did you mean: {found['suggestion']}"
