"""Broadcasts that a browser can play."""

import shutil
from pathlib import Path

import archive
from archive.models import Broadcast
from tests.factories import make_broadcast

DEMO = Path(archive.__file__).parent / "demo" / "bulletin.mp4"  # over a minute long


def playable(text, has_video=True, **fields):
    broadcast = make_broadcast(text, has_video=has_video, original="a.mp4", playback="a.mp4", **fields)
    broadcast.folder.mkdir(parents=True)
    shutil.copy(DEMO, broadcast.folder / "a.mp4")
    return Broadcast.objects.get(pk=broadcast.pk)


def position(page):
    return page.locator("#player :is(video, audio)").evaluate("media => media.currentTime")
