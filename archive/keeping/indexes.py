"""Both search indexes, rebuilt from the database."""

from archive.search import indexing
from retrieval.index import writing
from retrieval.progress import Progress, part, unwatched


def rebuild_indexes(progress: Progress = unwatched) -> None:
    indexing.rebuild(part(progress, 0, 0.5))
    writing.rebuild(part(progress, 0.5, 1))
