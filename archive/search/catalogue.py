"""The facts about every transcribed broadcast, as columns.

They come from the database and not from the index, so a change or a deletion counts at once.
"""

import datetime as dt
from functools import lru_cache

import numpy as np
from django.conf import settings
from django.db.models import CharField, Count, Max, Sum
from django.db.models.functions import Cast

from archive.models import Broadcast, Visibility
from archive.models.broadcasts import Viewer


class Catalogue:
    """Each column has one row for a broadcast, in order of id. A missing channel or programme is 0."""

    def __init__(self) -> None:
        rows = (
            Broadcast.objects.exclude(current=None)
            .annotate(
                day=Cast("aired_on", CharField()), time=Cast("aired_time", CharField())
            )  # NumPy parses faster
            .order_by("pk")
            .values_list("pk", "current", "channel", "programme", "language", "duration", "day", "time")
        )
        *numbers, languages, durations, days, times = list(zip(*rows, strict=True)) or [()] * 8
        self.ids, self.revisions, self.channels, self.programmes = (
            np.array([number or 0 for number in column], np.int64) for column in numbers
        )
        self.language_codes, self.languages = np.unique(np.array(languages, str), return_inverse=True)
        self.hours = np.array(durations, float) / 3600
        self.days = np.array(days, "datetime64[D]")
        # The place of each in the order of airing, from the earliest.
        self.ranks = np.lexsort((np.array([time or "" for time in times], str), self.days)).argsort()

    def __len__(self) -> int:
        return len(self.ids)

    def visible_to(self, viewer: Viewer) -> np.ndarray:
        """Asked afresh for every search, however the database was changed."""
        hidden = Broadcast.objects.filter(visibility__in=set(Visibility) - set(Visibility.shown_to(viewer)))
        return ~np.isin(self.ids, list(hidden.values_list("pk", flat=True)))

    def aired_within(self, first: dt.date | None, last: dt.date | None) -> np.ndarray:
        """A broadcast of unknown date is in no range."""
        return (self.days >= np.datetime64(first or dt.date.min)) & (
            self.days <= np.datetime64(last or dt.date.max)
        )


def current_catalogue() -> Catalogue:
    """Every change raises a version and no id is used twice, so three figures tell whether it is current."""
    stamp = Broadcast.objects.aggregate(Count("version"), Sum("version"), Max("pk"))
    return _catalogue(settings.DATA_DIR, *stamp.values())


@lru_cache(maxsize=1)
def _catalogue(*stamp: object) -> Catalogue:
    return Catalogue()
