"""Dropping old media, for channels that ask for it. The text stays."""

import datetime as dt
import shutil

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from archive.models import Broadcast, Channel
from archive.models.jobs import LIVE


def expired(channel: Channel, days: int) -> QuerySet[Broadcast]:
    """Old on air and in the archive, so an import of old recordings is not dropped the same hour."""
    limit = timezone.now() - dt.timedelta(days=min(days, 100 * 365))
    old = channel.broadcasts.filter(created_at__lt=limit).exclude(aired_on__gte=limit.date())
    return old.filter(current__isnull=False).exclude(original="").exclude(jobs__state__in=LIVE)


def drop_expired_media() -> None:
    for channel in Channel.objects.filter(keep_media_days__gt=0):
        for broadcast in expired(channel, channel.keep_media_days or 0):
            drop_media(broadcast)


@transaction.atomic
def drop_media(broadcast: Broadcast) -> None:
    """After a crash in between, the row still names the files, and the next round finishes the work."""
    Broadcast.objects.filter(pk=broadcast.pk).update(
        original="", playback="", media_dropped_at=timezone.now()
    )
    if broadcast.folder.exists():
        shutil.rmtree(broadcast.folder)
