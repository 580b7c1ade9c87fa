"""A Whoosh codec that keeps a term's postings as one array, which NumPy writes and reads whole.

Whoosh's own codec handles each posting in Python, which takes most of the time of both indexing and search.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh import columns, fields
from whoosh.codec.whoosh3 import W3Codec, W3FieldWriter, W3TermInfo
from whoosh.matching import ListMatcher

# A place is an article's number in its segment, followed by a word's position in the article.
Places = NDArray[np.uint32]
PLACE = np.dtype("<u4")
POSITION_BITS = 18
MAX_SEGMENT_ARTICLES = 1 << (32 - POSITION_BITS)
TITLE_GAP = 1000  # unused positions after the title and after the text: no phrase spans them
MAX_TOKENS = (1 << POSITION_BITS) - 2 * TITLE_GAP

SKETCH_SIZE = 32
RECORD = np.dtype(
    [
        ("id", "<i8"),
        ("stamp", "<i8"),
        ("day", "<i4"),
        ("published", "<i8"),
        ("length", "<i4"),
        ("source", "<i8"),
        ("sketch", "<u4", SKETCH_SIZE),
    ]
)
RECORD_COLUMN = columns.FixedBytesColumn(RECORD.itemsize)


def source_key(source: str) -> int:
    return int.from_bytes(hashlib.blake2b(source.casefold().encode(errors="replace"), digest_size=7).digest())


EXACT, TERMS = "exact", "terms"
SCHEMA = fields.Schema(
    id=fields.STORED, record=fields.COLUMN(RECORD_COLUMN), exact=fields.TEXT, terms=fields.TEXT
)


class ArrayFieldWriter(W3FieldWriter):
    def add_terms(self, field: str, terms: Iterable[tuple[str, int, int]], places: Places) -> None:
        """`terms` are sorted, each with its number of places and of articles; `places` are in that order."""
        self.start_field(field, SCHEMA[field])
        key_prefix = self._fieldid.to_bytes(2)
        offset = self._postfile.tell()
        self._postfile.write(places.astype(PLACE, copy=False).data)
        for term, occurrences, articles in terms:
            info = W3TermInfo(weight=occurrences, df=articles, maxweight=occurrences)
            info.set_extent(offset, occurrences * PLACE.itemsize)
            self._tindex.add(key_prefix + term.encode(), info.to_bytes())
            offset += occurrences * PLACE.itemsize
        self.finish_field()


def read_places(postings_file: Any, first: W3TermInfo, last: W3TermInfo | None = None) -> Places:
    """The places of one term, or of a run of terms."""
    start, _ = first.extent()
    offset, (length,) = (last or first).extent()  # Whoosh leaves the length in a tuple
    return np.frombuffer(postings_file.get(start, offset + length - start), PLACE)


class ArrayCodec(W3Codec):
    def field_writer(self, storage: Any, segment: Any) -> ArrayFieldWriter:
        return ArrayFieldWriter(self, storage, segment)

    def postings_reader(self, dbfile: Any, terminfo: Any, format_: Any, **options: Any) -> ListMatcher:
        """Serves Whoosh's own searchers."""
        places = read_places(dbfile, terminfo)
        articles, firsts, counts = np.unique(places >> POSITION_BITS, return_index=True, return_counts=True)
        positions = np.split(places % (1 << POSITION_BITS), firsts[1:])
        values = [format_.encode(each.tolist()) for each in positions]
        return ListMatcher(articles.tolist(), counts.tolist(), values, format_, terminfo=terminfo, **options)
