"""Importing files that came through the browser or the API."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile

from archive.intake.importing import import_recording
from archive.intake.staging import MAX_BYTES, staging_folder
from archive.models import Broadcast, Visibility
from retrieval.errors import AirdateError


def import_upload(
    upload: UploadedFile,
    captions: UploadedFile | None = None,
    companions: Sequence[UploadedFile] = (),
    **details: Any,
) -> tuple[Broadcast, bool]:
    """`details` are the arguments of `import_recording`. An AirdateError names the cause of a refusal."""
    if (upload.size or 0) > MAX_BYTES:
        raise AirdateError(
            f"The file is larger than {MAX_BYTES // 2**30} GiB. Use import_media or a watched folder."
        )
    with staging_folder() as folder:
        (beside := folder / "beside").mkdir()
        broadcast, is_new = import_recording(
            _on_disk(upload, folder / "recording"),
            name=upload.name or "",
            captions=_on_disk(captions, folder / "captions") if captions else None,
            companions=[_written(file, beside / str(file.name)) for file in companions],
            is_ours=True,
            **details,
        )
    if broadcast.visibility == Visibility.WITHDRAWN:
        raise AirdateError(
            "This recording was withdrawn from the archive. An administrator can reinstate it."
        )
    return broadcast, is_new


def _on_disk(upload: UploadedFile, spare: Path) -> Path:
    if isinstance(upload, TemporaryUploadedFile):
        return Path(upload.temporary_file_path())
    return _written(upload, spare)


def _written(upload: UploadedFile, path: Path) -> Path:
    with path.open("wb") as file:
        file.writelines(upload.chunks())
    return path
