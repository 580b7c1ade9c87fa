"""Both search indexes, rebuilt from the database."""

from archive.search import indexing
from retrieval.index import writing
from retrieval.progress import Progress, part, unwatched


def rebuild_indexes(progress: Progress = unwatched) -> None:
    indexing.rebuild(part(progress, 0, 0.5))
    writing.rebuild(part(progress, 0.5, 1))


def mend_indexes(progress: Progress = unwatched) -> None:
    """Read every byte, which finds damage that opening an index does not."""
    for index in (indexing, writing):
        if index.check():
            index.rebuild(progress)
