"""Whoosh's segments: written once, sealed with checksums, and read as arrays."""

import itertools
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from whoosh.codec.whoosh3 import W3Segment
from whoosh.filedb.filestore import FileStorage
from whoosh.reading import TermNotFound

from retrieval.index.codec import PLACE, RECORD, RECORD_COLUMN, ArrayCodec, Places, read_places
from retrieval.index.inverting import Batch
from retrieval.languages import ANALYZER_VERSION

INDEX_NAME = "MAIN"
VERSION = (2, ANALYZER_VERSION)
NOWHERE = np.empty(0, PLACE)


class Damaged(Exception):
    """The index cannot be trusted, and has to be made again."""


class Seal(NamedTuple):
    size: int
    modified: int
    checksum: int


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


class Segment(W3Segment):
    def __init__(self, folder: Path, batch: Batch) -> None:
        super().__init__(ArrayCodec(), INDEX_NAME, doccount=len(batch.documents))
        storage, records = FileStorage(str(folder)), batch.records()
        self._write_records(storage, records)
        writer = self.codec().field_writer(storage, self)
        for field, (terms, places) in batch.fields():
            writer.add_terms(field, terms, places)
        writer.close()
        self.version = VERSION
        self.days = range(int(records["day"].min()), int(records["day"].max()) + 1)
        self.seals = {
            path.name: Seal(path.stat().st_size, path.stat().st_mtime_ns, _checksum(path))
            for path in folder.glob(self.make_filename(".*"))
        }

    def _write_records(self, storage: FileStorage, records: NDArray[np.void]) -> None:
        writer = self.codec().per_document_writer(storage, self)
        for number, record in enumerate(records):
            writer.start_doc(number)
            writer.add_field("id", None, int(record["id"]), 0)
            writer.add_column_value("record", RECORD_COLUMN, record.tobytes())
            writer.finish_doc()
        writer.close()

    def verify(self, folder: Path, thoroughly: bool = False) -> None:
        """Unless `thoroughly`, only a file that was touched since it was written is read through."""
        if self.version != VERSION:
            raise Damaged("it was made by another version")
        for name, seal in self.seals.items():
            status = (folder / name).stat()
            untouched = (status.st_size, status.st_mtime_ns) == (seal.size, seal.modified)
            if (thoroughly or not untouched) and _checksum(folder / name) != seal.checksum:
                raise Damaged(f"{name} has changed")

    def records(self, folder: Path) -> tuple[NDArray[np.void], NDArray[np.bool_]]:
        """A record for each article, and whether the article is still there."""
        records = np.fromfile(folder / ArrayCodec.column_filename(self, "record"), RECORD)
        live = np.ones(len(records), bool)
        live[list(self.deleted_docs())] = False
        return records, live


def merged(lists: Sequence[Places]) -> Places:
    """Sorted, each place once. Sorting is many times quicker than `np.unique`, which hashes."""
    places = np.sort(np.concatenate([NOWHERE, *lists]))
    return np.append(places[:1], places[1:][places[1:] != places[:-1]])


class SegmentReader:
    """Holds its files open, so it outlasts a commit that removes them. For one thread."""

    def __init__(self, folder: Path, segment: Segment, days: range) -> None:
        self.records, live = segment.records(folder)
        self.chosen = live & (self.records["day"] >= days.start) & (self.records["day"] < days.stop)
        self._terms = segment.codec().terms_reader(FileStorage(str(folder)), segment)

    def __del__(self) -> None:
        if hasattr(self, "_terms"):
            self._terms.close()

    def places(self, field: str, term: str) -> Places:
        try:
            return read_places(self._terms._postfile, self._terms.term_info(field, term.encode()))
        except TermNotFound:
            return NOWHERE

    def places_of_any(self, field: str, terms: Sequence[str]) -> Places:
        if len(terms) == 1:
            return self.places(field, terms[0])
        return merged([self.places(field, term) for term in terms])

    def places_of_prefix(self, field: str, prefix: str) -> Places:
        """Terms and their places are in the same order, so those of a prefix lie together."""
        start = prefix.encode()
        following = self._terms.items_from(field, start)
        matches = itertools.takewhile(
            lambda item: item[0][0] == field and item[0][1].startswith(start), following
        )
        infos = [info for _, info in matches]
        return merged([read_places(self._terms._postfile, infos[0], infos[-1])]) if infos else NOWHERE
