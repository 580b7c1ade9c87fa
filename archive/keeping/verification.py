"""Checking that what the database promises is there and whole."""

import zlib
from collections.abc import Iterator

from django.db import connection

from archive.models import Broadcast, Revision
from archive.search import indexing
from recognizer.checksums import checksum_of
from recognizer.transcript import Transcript
from retrieval.index import writing
from retrieval.progress import Progress, unwatched


def problems(progress: Progress = unwatched) -> Iterator[str]:
    yield from database_problems()
    ids = list(Broadcast.objects.order_by("pk").values_list("pk", flat=True))
    for done, pk in enumerate(ids):
        progress(done / len(ids))
        if broadcast := Broadcast.objects.filter(pk=pk).first():
            found = [*media_problems(broadcast), *transcript_problems(broadcast)]
            yield from (f"Broadcast {pk} ({broadcast}): {problem}" for problem in found)
    if found := [*indexing.check(), *writing.check()]:
        yield from found
        yield "`airdate reindex` mends the indexes."


def database_problems() -> list[str]:
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        return [f"Database: {line}" for (line,) in cursor.execute("PRAGMA integrity_check") if line != "ok"]


def media_problems(broadcast: Broadcast) -> Iterator[str]:
    if broadcast.original:
        try:
            if checksum_of(original := broadcast.folder / broadcast.original) != broadcast.checksum:
                yield f"{original} no longer matches its checksum."
        except OSError as error:
            yield f"{original} cannot be read: {error.strerror}."
    if broadcast.playback != broadcast.original and not (broadcast.folder / broadcast.playback).exists():
        yield f"its playback copy {broadcast.folder / broadcast.playback} is missing."


def transcript_problems(broadcast: Broadcast) -> Iterator[str]:
    runs = Revision.objects.filter(broadcast=broadcast, run=None)
    for number, data in runs.values_list("number", "data"):
        try:
            Transcript.unpack(bytes(data))
        except (zlib.error, ValueError, KeyError):
            yield f"revision {number} cannot be read."
