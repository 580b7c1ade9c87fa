"""Opening the segments that hold some days' news."""

from collections.abc import Iterator
from datetime import date

from retrieval.index.folders import read_segments
from retrieval.index.segments import Damaged, SegmentReader
from retrieval.index.updating import folder_of, update, writing
from retrieval.models import IndexPart


def parts_between(first_day: date | None, last_day: date | None) -> list[IndexPart]:
    months = ((first_day or date.min).replace(day=1), last_day or date.max)
    return list(IndexPart.objects.filter(month__range=months).order_by("group", "month"))


def day_numbers(first_day: date | None, last_day: date | None) -> range:
    return range((first_day or date.min).toordinal(), (last_day or date.max).toordinal() + 1)


def open_part(part: IndexPart, days: range) -> list[SegmentReader]:
    """A damaged part is made again first, so that no answer silently lacks its articles."""
    for _ in range(2):  # a commit can remove files between the reading of their names and their opening
        try:
            return list(_readers(part, days))
        except (Damaged, FileNotFoundError):
            if part.is_behind and not part.indexed_changes:
                return []  # still to be indexed for the first time
    update(part)
    with writing(part):
        return list(_readers(part, days))


def _readers(part: IndexPart, days: range) -> Iterator[SegmentReader]:
    folder = folder_of(part)
    for segment in read_segments(folder):
        if segment.days.start < days.stop and days.start < segment.days.stop:
            yield SegmentReader(folder, segment, days)
