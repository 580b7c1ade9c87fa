"""Restoring a backup into an empty archive, wholly or not at all."""

import contextlib
import json
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from archive.jobs import queue
from archive.keeping import tables
from archive.keeping.backup import FORMAT, MANIFEST, SECRET, member_of
from archive.models import Broadcast
from archive.models.jobs import Job, State, Worker
from retrieval.errors import AirdateError
from retrieval.progress import Progress, unwatched

BOOKKEEPING = {"archive.job", "archive.worker", "retrieval.indexpart"}  # rows that an empty archive may have
Migration = tuple[str, str]


def restore(path: Path, progress: Progress = unwatched) -> None:
    """Bring back the rows and the media. The indexes are to be rebuilt afterwards."""
    require_empty_archive()
    try:
        with ZipFile(path) as bundle:
            migrations = migrations_of(bundle)
            with (
                unpacked(bundle, progress) as staging,
                schema_of(migrations) as own,
                transaction.atomic(),
            ):
                load_tables(bundle, own)
                shutil.rmtree(settings.DATA_DIR / "media", ignore_errors=True)  # only empty folders
                for name in (SECRET, "media"):
                    (staging / name).rename(settings.DATA_DIR / name)
    except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
        raise AirdateError(f"{path} is damaged, cut short or no Airdate backup: {error}") from error
    except (DataError, IntegrityError) as error:
        raise AirdateError(f"The database refuses a row of {path}: {error}") from error
    resume_work()


def require_empty_archive() -> None:
    own = [table for table in tables.own_tables(apps) if table._meta.label_lower not in BOOKKEEPING]
    has_media = any(file.is_file() for file in (settings.DATA_DIR / "media").rglob("*"))
    if has_media or any(table._base_manager.exists() for table in own):
        place = f"{settings.DATA_DIR}" + (" or its database" if connection.vendor != "sqlite" else "")
        raise AirdateError(
            f"{place} already holds an archive, and is left as it is. Restore into an empty one."
        )


def migrations_of(bundle: ZipFile) -> list[Migration]:
    manifest = json.loads(bundle.read(MANIFEST))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] > FORMAT or set(migrations) - set(MigrationExecutor(connection).loader.graph.nodes):
        raise AirdateError("This backup was made by a newer Airdate. Upgrade, then restore it.")
    return migrations


@contextlib.contextmanager
def unpacked(bundle: ZipFile, progress: Progress) -> Iterator[Path]:
    staging = settings.DATA_DIR / "restoring"
    shutil.rmtree(staging, ignore_errors=True)
    (staging / "media").mkdir(parents=True)
    members = [member for member in bundle.infolist() if member.filename.startswith("media/")]
    try:
        if (needed := sum(member.file_size for member in members)) > shutil.disk_usage(staging).free:
            raise AirdateError(
                f"The media needs {needed / 1e9:.1f} GB, more than is free in {settings.DATA_DIR}."
            )
        for done, member in enumerate(members):
            progress(done / len(members))
            bundle.extract(member, staging)  # checks the CRC, and keeps the path inside the folder
        bundle.extract(SECRET, staging)
        yield staging
    finally:
        shutil.rmtree(staging)


@contextlib.contextmanager
def schema_of(migrations: list[Migration]) -> Iterator[list[tables.Table]]:
    """The tables as they were when the backup was made. The migrations since then upgrade its rows."""
    executor = MigrationExecutor(connection)
    executor.migrate([*migrations])
    try:
        yield tables.own_tables(executor.loader.project_state(migrations).apps)
    finally:
        MigrationExecutor(connection).migrate([*executor.loader.graph.leaf_nodes()])


def load_tables(bundle: ZipFile, own: list[tables.Table]) -> None:
    for table in own:
        if table._meta.label_lower in BOOKKEEPING:
            table._base_manager.all().delete()
    for table in own:
        with bundle.open(member_of(table)) as member:
            tables.load(table, member)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), own):
            cursor.execute(statement)


@transaction.atomic
def resume_work() -> None:
    """Queue again what was running, and note media that went while the backup was being written."""
    Job.objects.filter(state=State.RUNNING).update(state=State.WAITING)
    Worker.objects.all().delete()
    Broadcast.objects.update(indexed_version=0)
    for broadcast in Broadcast.objects.exclude(original="").iterator():
        row = Broadcast.objects.filter(pk=broadcast.pk)
        if not (broadcast.folder / broadcast.original).exists():
            row.update(original="", playback="", media_dropped_at=timezone.now())
        elif not (broadcast.folder / broadcast.playback).exists():
            row.update(playback="")
            queue.enqueue("playback", broadcast=broadcast, bulk=True)
