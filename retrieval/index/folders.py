"""One part's Whoosh index on disk. A change is published by renaming a new table of contents into place."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from retrieval.index.codec import SCHEMA
from retrieval.index.segments import INDEX_NAME, Damaged, Segment


def read_segments(folder: Path, thoroughly: bool = False) -> list[Segment]:
    try:
        segments = TOC.read(FileStorage(str(folder)), INDEX_NAME, schema=SCHEMA).segments
        for segment in segments:
            segment.verify(folder, thoroughly)
    except Damaged:
        raise
    except Exception as error:  # unpickling damaged bytes can raise anything
        raise Damaged("it is missing or unreadable") from error
    return segments


def stamps(folder: Path, segment: Segment) -> Iterator[tuple[int, tuple[int, int]]]:
    """The number, and the id and stamp, of each article that is still in the segment."""
    records, live = segment.records(folder)
    return zip(live.nonzero()[0].tolist(), records[["id", "stamp"]][live].tolist(), strict=True)


def commit(folder: Path, segments: list[Segment]) -> None:
    storage = FileStorage(str(folder))
    generation = TOC._latest_generation(storage, INDEX_NAME) + 1
    TOC(SCHEMA, segments, generation).write(storage, INDEX_NAME)
    sweep(folder, segments)


def sweep(folder: Path, segments: list[Segment]) -> None:
    """Remove old segments, and whatever an interrupted writer left."""
    generation = TOC._latest_generation(FileStorage(str(folder)), INDEX_NAME)
    needed = {TOC._filename(INDEX_NAME, generation)}.union(*(segment.seals for segment in segments))
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name not in needed:
            path.unlink()
