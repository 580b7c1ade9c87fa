"""Where a broadcast's pictures are kept."""

from pathlib import Path

from archive.models import Broadcast


def poster_path(broadcast: Broadcast) -> Path:
    return broadcast.folder / "poster.jpg"


def still_path(broadcast: Broadcast, second: int) -> Path:
    return broadcast.folder / "stills" / f"{second}.jpg"


def still_at(broadcast: Broadcast, second: int) -> Path:
    """The last still at or before this time."""
    made = (int(file.stem) for file in (broadcast.folder / "stills").glob("[0-9]*.jpg"))
    return still_path(broadcast, max((time for time in made if time <= second), default=0))
