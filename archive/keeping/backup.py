"""A backup is a ZIP file: a manifest, the tables as of one moment, and those broadcasts' media."""

import contextlib
import json
import os
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from archive.keeping import tables
from archive.models import Broadcast
from retrieval.errors import AirdateError
from retrieval.progress import Progress, part, unwatched

FORMAT = 1
MANIFEST = "airdate-backup.json"
SECRET = "secret-key"


def member_of(table: tables.Table) -> str:
    return f"tables/{table._meta.label_lower}.jsonl"


def back_up(path: Path, progress: Progress = unwatched) -> list[str]:
    """Write the backup, which gets its name once it is whole. Returns a line for each missing original."""
    if path.exists():
        raise AirdateError(f"{path} exists already. A backup never replaces a file: choose another name.")
    if not path.parent.is_dir():
        raise AirdateError(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}-") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as bundle:
                broadcasts = add_tables(bundle, part(progress, 0, 0.2))
                missing = add_media(bundle, broadcasts, part(progress, 0.2, 1))
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    return missing


def add_tables(bundle: ZipFile, progress: Progress) -> list[Broadcast]:
    newest = [node for node in MigrationLoader(connection).graph.leaf_nodes() if node[0] in tables.OWN_APPS]
    manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(), "migrations": newest}
    bundle.writestr(MANIFEST, json.dumps(manifest, indent=1))
    bundle.writestr(SECRET, settings.SECRET_KEY)  # it signs addresses that people have subscribed to
    own = tables.own_tables(apps)
    with tables.snapshot():
        for done, table in enumerate(own):
            progress(done / len(own))
            with bundle.open(member_of(table), "w", force_zip64=True) as member:
                tables.dump(table, member)
        return list(Broadcast.objects.only("checksum", "original").order_by("pk"))


def add_media(bundle: ZipFile, broadcasts: list[Broadcast], progress: Progress) -> list[str]:
    missing = []
    for done, broadcast in enumerate(broadcasts):
        progress(done / len(broadcasts))
        copied = {file.name for file in sorted(broadcast.folder.rglob("*")) if add_file(bundle, file)}
        is_lost = broadcast.original and broadcast.original not in copied
        if is_lost and Broadcast.objects.filter(pk=broadcast.pk).exclude(original="").exists():
            missing.append(f"Broadcast {broadcast.pk}: its original is missing, so the backup lacks it too.")
    return missing


def add_file(bundle: ZipFile, file: Path) -> bool:
    with contextlib.suppress(FileNotFoundError):  # retention or a job may remove it meanwhile
        if file.is_file() and not file.name.startswith("."):  # a dot marks work in progress
            bundle.write(file, file.relative_to(settings.DATA_DIR), ZIP_STORED)
            return True
    return False
