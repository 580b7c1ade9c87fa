"""Watched folders. Their files are only read."""

import hashlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.timezone import now

from archive.intake import sidecars
from archive.intake.importing import import_recording
from archive.models import Broadcast, Visibility
from archive.models.sources import WatchedFile, WatchedFolder
from retrieval.errors import AirdateError
from retrieval.progress import Progress, unwatched

SCAN_SECONDS = 15
TURN_SECONDS = 60  # then the folder is looked at again, so that today's file need not wait for a backlog
MAX_ATTEMPTS = 3  # for a file that takes the process down
UNFINISHED = (".part", ".partial", ".tmp", ".temp", ".crdownload", ".download", ".filepart", ".ytdl", "~")
NOT_RECORDINGS = (
    *sidecars.ENDINGS,
    *(".jpg", ".jpeg", ".png", ".webp", ".pdf", ".log", ".ini", ".db", ".md5", ".sha256", ".csv"),
    *(".ap", ".cue", ".cuts", ".edl", ".eit", ".meta", ".sc"),  # recorders' indexes and cutting marks
)
HIDDEN = (".", "@", "$", "~$", "lost+found")  # what systems and file servers keep for themselves


@dataclass(frozen=True)
class Sighting:
    path: Path
    companions: list[Path]
    signature: str
    modified: float


def scan_folder(pk: int, progress: Progress = unwatched) -> None:
    if not (folder := WatchedFolder.objects.filter(pk=pk).first()):
        return
    problems: list[OSError] = []
    sightings = dict(_sightings(Path(folder.path), problems))
    settled = _settled(folder, sightings)
    deadline, pause = time.monotonic() + TURN_SECONDS, min(SCAN_SECONDS, folder.settle_seconds)
    for done, file in enumerate(sorted(settled, key=lambda file: -sightings[file.name].modified)):
        progress(done / len(settled))
        _take(folder, file, sightings[file.name])
        if time.monotonic() > deadline:
            pause = 0
            break
    error = f"{_printable(str(problems[0].filename))}: {problems[0].strerror}." if problems else ""
    WatchedFolder.objects.filter(pk=pk).update(error=error, next_scan_at=now() + timedelta(seconds=pause))


def _sightings(root: Path, problems: list[OSError]) -> Iterator[tuple[str, Sighting]]:
    for parent, folders, names in os.walk(root, onerror=problems.append):
        folders[:] = [n for n in folders if not n.startswith(HIDDEN) and Path(parent, n) != settings.DATA_DIR]
        names.sort()
        for name in names:
            if not (name.startswith(HIDDEN) or name.lower().endswith(UNFINISHED + NOT_RECORDINGS)):
                path = Path(parent, name)
                if sighting := _sight(path, sidecars.companions(path, names)):
                    yield _printable(str(path.relative_to(root))), sighting


def _sight(path: Path, companions: list[Path]) -> Sighting | None:
    """Some copiers set a file's size and date first and fill it in later. Only its change time shows it."""
    try:
        states = [file.stat() for file in (path, *companions)]
    except OSError:
        return None
    signature = " ".join(f"{state.st_size}:{state.st_mtime_ns}:{state.st_ctime_ns}" for state in states)
    return Sighting(path, companions, signature, states[0].st_mtime) if states[0].st_size else None


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def _settled(folder: WatchedFolder, sightings: dict[str, Sighting]) -> list[WatchedFile]:
    """Notes what is new or has changed, and returns what has been steady for long enough."""
    known = dict(folder.files.values_list("name", "signature"))
    changed = [
        WatchedFile(folder=folder, name=name, signature=sighting.signature, steady_since=now())
        for name, sighting in sightings.items()
        if known.get(name) != sighting.signature
    ]
    reset = ["signature", "steady_since", "attempts", "error"]
    WatchedFile.objects.bulk_create(
        changed, 500, update_conflicts=True, update_fields=reset, unique_fields=["folder", "name"]
    )
    # Rows of imported files stay, so a share that was away for a while is not read again.
    unfinished = folder.files.exclude(steady_since=None, error="")
    for gone in [file for file in unfinished if file.name not in sightings]:
        gone.delete()
    return list(folder.files.filter(steady_since__lte=now() - timedelta(seconds=folder.settle_seconds)))


def _take(folder: WatchedFolder, file: WatchedFile, sighting: Sighting) -> None:
    row = WatchedFile.objects.filter(pk=file.pk)
    if _sight(sighting.path, sighting.companions) != sighting:
        return
    if file.attempts >= MAX_ATTEMPTS:
        row.update(steady_since=None, error=f"Reading it failed {MAX_ATTEMPTS} times without an answer.")
        return
    row.update(attempts=file.attempts + 1)
    try:
        broadcast = _import(folder, file.name, sighting)
    except (AirdateError, PermissionError, FileNotFoundError) as error:
        row.update(steady_since=None, error=_printable(str(error)))
    except OSError:  # such as a full disk, which is not the file's fault
        row.update(attempts=file.attempts)
        raise
    else:
        if file.broadcast and file.broadcast != broadcast and _is_start_of(file.broadcast, broadcast):
            _supersede(file.broadcast, broadcast)
        row.update(steady_since=None, broadcast=broadcast)


def _import(folder: WatchedFolder, name: str, sighting: Sighting) -> Broadcast:
    """A sidecar knows better than the folder's settings."""
    usual = {field: getattr(folder, field) for field in ("language", "channel", "programme", "timezone")}
    details: dict[str, Any] = usual | sidecars.described(sighting.companions)
    return import_recording(sighting.path, name=name, companions=sighting.companions, bulk=True, **details)[0]


@transaction.atomic
def _supersede(part: Broadcast, whole: Broadcast) -> None:
    """The whole holds what was restricted or withdrawn in the part, so it is hidden likewise."""
    part.refresh_from_db()
    Broadcast.objects.filter(pk=whole.pk, visibility=Visibility.OPEN).change(visibility=part.visibility)
    Broadcast.objects.filter(pk=part.pk).change(visibility=Visibility.WITHDRAWN)


def _is_start_of(earlier: Broadcast, later: Broadcast) -> bool:
    """True if a copy stalled for so long that its first part was taken for the whole."""
    if not (earlier.folder / earlier.original).is_file():
        return False
    left, digest = (earlier.folder / earlier.original).stat().st_size, hashlib.sha256()
    with (later.folder / later.original).open("rb") as file:
        while block := file.read(min(left, 2**20)):
            digest.update(block)
            left -= len(block)
    return digest.hexdigest() == earlier.checksum
