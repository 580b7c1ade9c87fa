"""Dropping old media, where a channel asks for it. The text stays."""

import shutil
from datetime import timedelta

from django.utils import timezone

from archive.models import Broadcast, Channel
from archive.models.jobs import LIVE


def drop_expired_media() -> None:
    """Days count from a broadcast's arrival. Media without a transcript is all there is, so it stays."""
    for channel, days in Channel.objects.exclude(keep_media_days=None).values_list("pk", "keep_media_days"):
        cutoff = timezone.now() - timedelta(days=min(days or 1, 36_500))
        expired = Broadcast.objects.filter(channel=channel, created_at__lt=cutoff, media_dropped_at=None)
        for broadcast in expired.exclude(current=None).exclude(jobs__state__in=LIVE):
            _drop(broadcast)


def _drop(broadcast: Broadcast) -> None:
    """In this order, no page points to a missing file, and an interrupted drop is finished next time."""
    row = Broadcast.objects.filter(pk=broadcast.pk)
    row.update(original="", playback="")
    if broadcast.folder.exists():
        shutil.rmtree(broadcast.folder)
    row.update(media_dropped_at=timezone.now())
