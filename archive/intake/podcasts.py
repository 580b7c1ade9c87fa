"""Making broadcasts of the audio and video that feeds enclose."""

import logging
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.utils.timezone import now

from archive.intake import text
from archive.intake.captions import CaptionError
from archive.intake.cataloguing import without_secrets
from archive.intake.importing import import_recording
from archive.intake.staging import MAX_BYTES, staging_folder
from retrieval import http
from retrieval.errors import AirdateError
from retrieval.models import Enclosure
from retrieval.progress import Progress, part, unwatched

logger = logging.getLogger(__name__)

KEEP_TRYING_FOR = timedelta(days=1)
PUBLISHING_LAG = timedelta(hours=1)  # a feed can name a file before it is there


def fetch_enclosure(pk: int, progress: Progress = unwatched) -> None:
    """After a failure that may pass, the enclosure goes on waiting, and the scheduler asks again."""
    row = Enclosure.objects.filter(pk=pk).exclude(state=Enclosure.State.DONE)
    if not (enclosure := row.first()):
        return
    try:
        with staging_folder() as folder:
            _fetch(enclosure, folder, progress)
    except AirdateError as error:
        state = (
            Enclosure.State.WAITING
            if _may_pass(error, now() - enclosure.created_at)
            else Enclosure.State.FAILED
        )
        row.update(state=state, error=str(error))
        raise AirdateError(f"{enclosure.title}: {error}") from error
    row.update(state=Enclosure.State.DONE, error="")


def _may_pass(error: AirdateError, age: timedelta) -> bool:
    if not isinstance(error, http.FetchError):
        return False
    if error.status is None or error.status >= 500 or error.status in (408, 429):
        return age < KEEP_TRYING_FOR
    return error.status == 404 and age < PUBLISHING_LAG


def _fetch(enclosure: Enclosure, folder: Path, progress: Progress) -> None:
    feed, episode = enclosure.feed, folder / "episode"
    http.download(enclosure.url, episode, max_bytes=MAX_BYTES, progress=part(progress, 0, 0.9))
    details: dict[str, Any] = {
        "name": unquote(urlsplit(enclosure.url).path),
        "source": without_secrets(enclosure.url),
        "aired": enclosure.published,
        "timezone": feed.timezone,
        "language": feed.language,
        "title": enclosure.title,
        "channel": feed.channel,
        "programme": feed.title,
        "bulk": enclosure.is_back_catalogue,
        "is_ours": True,
    }
    try:
        import_recording(episode, captions=_captions(enclosure, folder), **details)
    except (CaptionError, http.FetchError) as error:
        logger.warning("“%s” will be transcribed, as its captions failed: %s", enclosure.title, error)
        import_recording(episode, **details)


def _captions(enclosure: Enclosure, folder: Path) -> Path | None:
    if not enclosure.captions_url:
        return None
    http.download(enclosure.captions_url, folder / "captions", max_bytes=text.MAX_BYTES, seconds=60)
    return folder / "captions"
