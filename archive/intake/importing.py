"""Making a broadcast of a file. The same content twice is one broadcast, and the file is left as it is."""

import contextlib
import hashlib
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import date, timedelta
from pathlib import Path, PurePath
from typing import Any

from django.db import transaction
from django.utils.timezone import localdate

from archive.intake import cataloguing, sidecars
from archive.intake.captions import CaptionError, read_captions
from archive.intake.cataloguing import Stated
from archive.intake.staging import stage, staging_folder
from archive.jobs import queue
from archive.media.files import make_durable
from archive.models import Broadcast, Revision, User
from archive.transcripts.revisions import follow_with_media, publish
from recognizer.audio import MediaError, MediaInfo, probe
from recognizer.checksums import checksum_of
from recognizer.transcript import Transcript
from retrieval.articles.storing import one_line
from retrieval.languages import get_language

logger = logging.getLogger(__name__)

STILL_NEWS = timedelta(days=1)  # what aired since then goes ahead, even as part of a bulk import


def import_recording(
    path: Path,
    *,
    name: str = "",
    aired: date | str | None = None,
    language: str | None = None,
    title: str | None = None,
    channel: object = None,
    programme: object = None,
    timezone: str | None = None,
    captions: Path | None = None,
    companions: Sequence[Path] = (),
    user: User | None = None,
    bulk: bool = False,
    is_ours: bool = False,
    **extra: Any,
) -> tuple[Broadcast, bool]:
    """The broadcast, and whether it is new. Arguments outrank the sidecars among `companions`.

    Channel and programme are names or rows. `is_ours` says that nobody else will write to the file.
    `extra` sets further fields of a new broadcast.
    """
    given = (name or path.name, aired, language, title, channel, programme, timezone)
    arguments = {
        field.name: str(value).strip() for field, value in zip(fields(Stated), given, strict=True) if value
    }
    stated = Stated(**sidecars.described(companions, arguments) | arguments)
    language, seen = cataloguing.stated_language(stated), _state(path)
    media = probe(path, language)
    checksum = checksum_of(path)
    known = Broadcast.objects.filter(checksum=checksum).first()
    language = language or (known.language if known else cataloguing.likely_language(media))
    if captions:
        transcript: Transcript | None = read_captions(captions, get_language(language), media.duration)
    else:
        found = sidecars.captions_among(stated.name, companions, language)
        transcript = _first_usable(found, language, media.duration)
    draft = Broadcast(language=language, checksum=checksum, **_described(stated, media) | extra)
    with _staged(path, draft, known, is_ours) as staged:
        if _state(path) != seen:
            raise MediaError("The file changed while it was read. Import it when it is complete.")
        return _enter(draft, stated, staged, transcript, user, bulk)


def _described(stated: Stated, media: MediaInfo) -> dict[str, Any]:
    return {
        "title": cataloguing.title_of(stated, media),
        "duration": media.duration,
        "has_video": media.has_video,
        "original": f"original{_safe_suffix(stated.name)}",
        "source": one_line(stated.name, 2000),
        **cataloguing.air_fields(stated, media),
    }


def _first_usable(captions: list[Path], language: str, duration: float) -> Transcript | None:
    """Recorders leave an empty caption file where a programme had none. That must not keep it out."""
    for file in captions:
        try:
            return read_captions(file, get_language(language), duration)
        except CaptionError as error:
            logger.warning("%s is not used as the transcript. %s", file.name, error)
    return None


def _state(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None


def _safe_suffix(name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z0-9]{1,5}", suffix) else ""


@contextlib.contextmanager
def _staged(path: Path, draft: Broadcast, known: Broadcast | None, is_ours: bool) -> Iterator[Path | None]:
    """A copy of the file, unless the archive has it. Copying is slow, so it comes before the transaction."""
    if known and (known.folder / known.original).is_file():
        yield None
        return
    with staging_folder() as folder:
        stage(path, folder / draft.original, is_ours)
        make_durable(folder / draft.original)
        yield folder / draft.original


@transaction.atomic
def _enter(
    draft: Broadcast,
    stated: Stated,
    staged: Path | None,
    captions: Transcript | None,
    user: User | None,
    bulk: bool,
) -> tuple[Broadcast, bool]:
    """The row, its file and its jobs appear together. A known broadcast only gains what it lacks."""
    values = {field.name: getattr(draft, field.name) for field in draft._meta.fields if field.editable}
    broadcast, created = Broadcast.objects.select_for_update().get_or_create(values, checksum=draft.checksum)
    _fill_in(broadcast, draft, stated)
    if staged and (created or not (broadcast.folder / broadcast.original).is_file()):
        _keep(broadcast, staged)
    bulk = bulk and not (broadcast.aired_on and broadcast.aired_on >= localdate() - STILL_NEWS)
    if captions:
        _publish_captions(broadcast, captions, user)
    if not broadcast.current_id:
        queue.enqueue("transcribe", broadcast=broadcast, user=user, bulk=bulk)
    if not broadcast.playback:
        queue.enqueue("playback", broadcast=broadcast, user=user, bulk=bulk)
    return broadcast, created


def _fill_in(broadcast: Broadcast, draft: Broadcast, stated: Stated) -> None:
    lacking: dict[str, Any] = {}
    if draft.aired_on and not broadcast.aired_on:
        lacking |= {"aired_on": draft.aired_on, "aired_time": draft.aired_time, "timezone": draft.timezone}
    if (stated.channel or stated.programme) and not (broadcast.channel_id or broadcast.programme_id):
        lacking |= cataloguing.place_fields(stated)
    if lacking:
        Broadcast.objects.filter(pk=broadcast.pk).change(**lacking)
        broadcast.refresh_from_db()


def _keep(broadcast: Broadcast, staged: Path) -> None:
    broadcast.folder.mkdir(parents=True, exist_ok=True)
    staged.replace(broadcast.folder / staged.name)
    make_durable(broadcast.folder)
    Broadcast.objects.filter(pk=broadcast.pk).update(original=staged.name, playback="", media_dropped_at=None)
    broadcast.refresh_from_db()


def _publish_captions(broadcast: Broadcast, captions: Transcript, user: User | None) -> None:
    digest = hashlib.sha256(repr(captions.words).encode()).hexdigest()
    if not broadcast.revisions.filter(details__captions_checksum=digest).exists():
        for job in broadcast.jobs.live().filter(kind="transcribe"):
            queue.cancel(job)
        details = {"captions_checksum": digest, "track": broadcast.audio_track}
        follow_with_media(publish(broadcast, captions, Revision.Kind.CAPTIONS, user, details))
