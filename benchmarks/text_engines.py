"""Whoosh and tantivy as indexes of transcripts, cut into passages of half a minute so that a hit has a time.

Both get one term a word from Airdate's analyzer.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import tantivy
import whoosh.index
from whoosh import analysis, fields, query, sorting

from retrieval.languages import get_language
from retrieval.query import And, Near, Node, Or, Text

BEST = 10


class Passage(NamedTuple):
    text: str
    channel: int
    day: int


def terms_of(text: str) -> list[str]:
    return [token.wanted[0] for token in get_language("en").analyze(text)]


def _made_once(folder: Path, write: Callable[[Path], None]) -> str:
    if not folder.exists():
        (draft := folder.with_suffix(".draft")).mkdir(exist_ok=True)
        write(draft)
        draft.rename(folder)
    return str(folder)


class Whoosh:
    def __init__(self, folder: Path, passages: Iterable[Passage]) -> None:
        index = whoosh.index.open_dir(_made_once(folder, lambda draft: self._write(draft, passages)))
        self.searcher = index.searcher()

    def _write(self, folder: Path, passages: Iterable[Passage]) -> None:
        text, number = (
            fields.TEXT(analysis.SpaceSeparatedTokenizer()),
            fields.NUMERIC(sortable=True, shift_step=0),
        )
        schema = fields.Schema(text=text, channel=number, day=number)
        with whoosh.index.create_in(str(folder), schema).writer(limitmb=512) as writer:
            for passage in passages:
                writer.add_document(**passage._asdict())

    def prepare(self, node: Node) -> Any:
        match node:
            case Text(prefix=True):
                return query.Prefix("text", node.text)
            case Text():
                terms = terms_of(node.text)
                return query.Phrase("text", terms) if len(terms) > 1 else query.Term("text", terms[0])
            case Near():
                return query.Phrase("text", terms_of(" ".join(p.text for p in node.parts)), node.distance + 1)
            case Or():
                return query.Or([*map(self.prepare, node.parts)])
            case And():
                wanted = query.And([*map(self.prepare, node.parts)])
                return query.AndNot(wanted, self.prepare(*node.without)) if node.without else wanted

    def search(self, prepared: Any) -> int:
        found = self.searcher.search(prepared, limit=BEST, groupedby="channel", maptype=sorting.Count)
        return sum(found.groups().values())

    def trend(self, prepared: Any) -> int:
        found = self.searcher.search(prepared, limit=1, scored=False, groupedby="day", maptype=sorting.Count)
        return sum(found.groups().values())


class Tantivy:
    def __init__(self, folder: Path, passages: Iterable[Passage]) -> None:
        builder = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="whitespace")
        self.schema = (
            builder.add_integer_field("channel", fast=True).add_integer_field("day", fast=True).build()
        )
        index = tantivy.Index.open(_made_once(folder, lambda draft: self._write(draft, passages)))
        self.searcher = index.searcher()

    def _write(self, folder: Path, passages: Iterable[Passage]) -> None:
        with tantivy.Index(self.schema, str(folder), reuse=False).writer(512_000_000, 1) as writer:
            for passage in passages:
                writer.add_document(tantivy.Document(**passage._asdict()))

    def prepare(self, node: Node) -> Any:
        make, occur = tantivy.Query, tantivy.Occur
        match node:
            case Text(prefix=True):
                return make.regex_query(self.schema, "text", f"{node.text}.*")
            case Text() if len(terms := terms_of(node.text)) == 1:
                return make.term_query(self.schema, "text", terms[0])
            case Text():
                return make.phrase_query(self.schema, "text", terms_of(node.text))
            case Near():
                terms = terms_of(" ".join(part.text for part in node.parts))
                return make.phrase_query(self.schema, "text", terms, node.distance)
            case Or():
                return make.boolean_query([(occur.Should, self.prepare(part)) for part in node.parts])
            case And():
                wanted = [(occur.Must, self.prepare(part)) for part in node.parts]
                return make.boolean_query(wanted + [(occur.MustNot, self.prepare(p)) for p in node.without])

    def search(self, prepared: Any) -> int:
        self.searcher.search(prepared, BEST, count=False)
        return self._count_by("channel", prepared)

    def trend(self, prepared: Any) -> int:
        return self._count_by("day", prepared)

    def _count_by(self, field: str, prepared: Any) -> int:
        found = self.searcher.aggregate(prepared, {"by": {"terms": {"field": field, "size": 10_000}}})
        return sum(bucket["doc_count"] for bucket in found["by"]["buckets"])
