"""Keeping the transcript index in step with the database.

There is one way to write: gather broadcasts into a new segment, and delete the segments that it leaves
without use. Updating, merging, repairing and rebuilding differ only in which broadcasts they gather,
so each can be killed at any moment, and search goes on meanwhile.
"""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from archive.models import Broadcast
from archive.search.index.building import SegmentBuilder
from archive.search.index.folder import next_path, read_segment, segment_paths
from archive.search.index.segment import fullness
from archive.search.snapshot import Part, Snapshot, current_snapshot, index_folder
from retrieval.languages import get_language
from retrieval.progress import Progress, part, unwatched

MOST_SMALL_SEGMENTS = 6  # in one language
MOST_WASTE = 0.4  # the share of a segment's broadcasts that later segments have replaced
BATCH = 20


def pending_count() -> int:
    """Broadcasts that have changed, or whose part of the index is damaged or outdated."""
    snapshot = current_snapshot()
    behind = snapshot.catalogue.ids[~snapshot.is_current].tolist()
    return len({*behind, *Broadcast.objects.unindexed().values_list("pk", flat=True)})


def sync(progress: Progress = unwatched) -> None:
    _write(progress, replacing=())


def sync_unless_busy(progress: Progress = unwatched) -> None:
    """For a reader, who is better served by the index as it is than by waiting for another writer."""
    with contextlib.suppress(Timeout):
        _write(progress, replacing=(), wait=False)


def rebuild(progress: Progress = unwatched) -> None:
    _write(progress, replacing=set(segment_paths(index_folder())))


def check() -> list[str]:
    """Read the whole index, and say what is wrong with it."""
    with _writers_lock():
        damaged = [path for path in segment_paths(index_folder()) if not read_segment(path, verify=True)]
        snapshot = current_snapshot()
    behind = set(snapshot.catalogue.ids[~snapshot.is_current].tolist())
    behind -= set(Broadcast.objects.unindexed().values_list("pk", flat=True))  # their turn is yet to come
    problems = [f"The transcript index has a damaged file: {path.name}" for path in damaged]
    return problems + [f"The transcript index lacks {len(behind)} current transcripts."] * bool(behind)


def _writers_lock(wait: bool = True) -> FileLock:
    index_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(index_folder().with_suffix(".lock"), blocking=wait)


def _write(progress: Progress, replacing: Collection[Path], wait: bool = True) -> None:
    """Each round looks afresh, so a correction need not wait for the end of a rebuild."""
    done = 0
    while True:
        with _writers_lock(wait):
            changed = dict(Broadcast.objects.unindexed().values_list("pk", "version"))
            snapshot = current_snapshot()
            _mark_indexed(changed, snapshot)
            _delete_unused(snapshot)
            due = _due(snapshot, changed, replacing)
            if not len(due):
                return
            done += _add_segment(snapshot, due, part(progress, done / (done + len(due)), 1))


def _mark_indexed(changed: dict[int, int], snapshot: Snapshot) -> None:
    behind = set(snapshot.catalogue.ids[~snapshot.is_current].tolist())
    by_version = defaultdict(list)
    for pk in changed.keys() - behind:
        by_version[changed[pk]].append(pk)
    for version, pks in by_version.items():
        for batch in _batches(pks, 500):
            Broadcast.objects.filter(pk__in=batch).update(indexed_version=version)


def _delete_unused(snapshot: Snapshot) -> None:
    used = {each.segment.path for each in snapshot.parts}
    for path in set(segment_paths(index_folder())) - used:
        path.unlink()


def _due(snapshot: Snapshot, changed: Collection[int], replacing: Collection[Path]) -> np.ndarray:
    """Rows to index, the most urgent first. Tidying waits until nothing else is left."""
    ids, due = snapshot.catalogue.ids, ~snapshot.is_current
    for each in snapshot.parts:
        due[each.rows] |= each.segment.path in replacing
    if not due.any():
        for each in _wasteful(snapshot) or _too_small(snapshot):
            due[each.rows] = True
    rows = np.flatnonzero(due)
    return rows[np.argsort(~np.isin(ids[rows], list(changed)), kind="stable")]


def _wasteful(snapshot: Snapshot) -> list[Part]:
    """Those that hold a deleted broadcast too: its words must not stay on the disk."""
    return [
        each
        for each in snapshot.parts
        if len(each.rows) < (1 - MOST_WASTE) * len(each.segment.broadcasts)
        or not np.isin(each.segment.broadcasts, snapshot.catalogue.ids).all()
    ]


def _too_small(snapshot: Snapshot) -> list[Part]:
    """Only segments of like size are merged, so a word is rewritten a few times in all."""
    small = defaultdict(list)
    for each in snapshot.parts:
        if (size := fullness(len(each.segment.clock), int(each.segment.clock[-1]))) < 0.5:
            small[each.segment.language].append((size, each))
    for sized in small.values():
        if len(sized) > MOST_SMALL_SEGMENTS:
            sizes, parts = zip(*sorted(sized, key=lambda pair: pair[0]), strict=True)
            count = next((n for n in range(2, len(sizes)) if sizes[n] > sum(sizes[:n])), len(sizes))
            return list(parts[:count])
    return []


def _add_segment(snapshot: Snapshot, due: np.ndarray, progress: Progress) -> int:
    """Index as many as fit, in the language of the first. Counts them."""
    groups = snapshot.groups[snapshot.catalogue.languages[due]]
    builder, count = SegmentBuilder(get_language(groups[0])), 0
    for broadcast in _with_transcripts(snapshot.catalogue.ids[due[groups == groups[0]]].tolist()):
        assert broadcast.current
        builder.add(broadcast.pk, broadcast.current.pk, broadcast.current.transcript)
        progress((count := count + 1) / len(due))
        if builder.is_full:
            break
    builder.save(next_path(index_folder()))
    return count


def _with_transcripts(pks: list[int]) -> Iterator[Broadcast]:
    for batch in _batches(pks, BATCH):
        found = Broadcast.objects.filter(pk__in=batch).exclude(current=None).select_related("current__run")
        waiting = list(found.order_by("-pk"))
        while waiting:
            yield waiting.pop()  # an unpacked transcript is large, so let each go


def _batches(pks: list[int], size: int) -> Iterator[list[int]]:
    return (pks[first : first + size] for first in range(0, len(pks), size))
