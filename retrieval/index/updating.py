"""Bringing one part's index in line with the database."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from retrieval.index import folders
from retrieval.index.inverting import Batch, Document
from retrieval.index.segments import Damaged, Segment
from retrieval.languages import get_language
from retrieval.models import Article, IndexPart
from retrieval.progress import Progress, unwatched

ROWS_A_QUERY = 200
# A segment is written again with new articles if it has under so many times as many, up to a size.
MERGE_RATIO = 8
MAX_MERGED_ARTICLES = 2000


def folder_of(part: IndexPart) -> Path:
    return settings.DATA_DIR / "article-index" / str(part)


@contextlib.contextmanager
def writing(part: IndexPart) -> Iterator[Path]:
    """Be the part's one writer. Readers do not wait."""
    folder = folder_of(part)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        part.refresh_from_db()
        yield folder


def update(part: IndexPart, progress: Progress = unwatched, afresh: bool = False) -> None:
    """Compares ids and stamps, so it mends whatever happened before, and may be interrupted anywhere."""
    with writing(part) as folder:
        try:
            segments = folders.read_segments(folder)
        except Damaged:
            segments = []
        folders.sweep(folder, segments)
        stamps = part.articles.order_by("published_on", "stamp").values_list("id", "stamp")
        missing = dict.fromkeys(stamps, True)
        kept = [] if afresh else _keep(folder, segments, missing)
        ids = [article for (article, _), is_missing in missing.items() if is_missing]
        folders.commit(folder, kept + [Segment(folder, batch) for batch in _batches(part, ids, progress)])
        IndexPart.objects.filter(pk=part.pk).update(indexed_changes=part.changes)


def _keep(folder: Path, segments: list[Segment], missing: dict[tuple[int, int], bool]) -> list[Segment]:
    """The segments that stay, less their outdated articles. What they hold is no longer `missing`."""
    for segment in segments:
        for number, stamp in folders.stamps(folder, segment):
            if stamp not in missing:
                segment.delete_document(number)
    kept = sorted((s for s in segments if s.doc_count() > s.deleted_count()), key=Segment.doc_count)
    to_write = len(missing) - sum(segment.doc_count() for segment in kept)
    while kept and kept[0].doc_count() <= min(MERGE_RATIO * to_write, MAX_MERGED_ARTICLES - to_write):
        to_write += kept.pop(0).doc_count()
    missing.update((stamp, False) for segment in kept for _, stamp in folders.stamps(folder, segment))
    return kept


def _batches(part: IndexPart, ids: list[int], progress: Progress) -> Iterator[Batch]:
    batch = Batch(get_language(part.group))
    for start in range(0, len(ids), ROWS_A_QUERY):
        progress(start / len(ids))
        for row in Article.objects.filter(pk__in=ids[start : start + ROWS_A_QUERY]).values_list(
            *Document._fields
        ):
            batch.add(Document(*row))
            if batch.is_full:
                yield batch
                batch = Batch(batch.language)
    if batch.documents:
        yield batch
