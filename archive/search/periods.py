"""Dividing a stretch of days into the points of a chart."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from retrieval.query import QueryError

UNITS = {"day": 1, "week": 7, "month": 30, "year": 365}
USUAL_POINTS = 125
MAX_POINTS = 800


@dataclass(frozen=True)
class Period:
    first: dt.date
    last: dt.date
    label: str


class Periods:
    """Weeks begin on Monday. The first and last period are cut to the days asked for."""

    def __init__(self, first: dt.date, last: dt.date, unit: str = "") -> None:
        days = (last - first).days + 1
        self.unit = unit or next(
            (name for name, size in UNITS.items() if days / size <= USUAL_POINTS), "year"
        )
        if self.unit not in UNITS:
            raise QueryError(f"Count by one of: {', '.join(UNITS)}.")
        if days / UNITS[self.unit] > MAX_POINTS:
            raise QueryError(
                f"That would be over {MAX_POINTS} {self.unit}s. Choose fewer dates or a longer step."
            )
        starts = _starts(first, last, self.unit)
        self._borders = np.append(starts, np.datetime64(last) + 1)
        self._borders[0] = first
        ends = (self._borders[1:] - 1).tolist()
        self.all = [
            Period(max(start, first), end, _label(max(start, first), self.unit))
            for start, end in zip(starts.tolist(), ends, strict=True)
        ]

    def sums(self, days: np.ndarray, values: np.ndarray) -> np.ndarray:
        """Days outside the periods are left out."""
        numbers = self._borders.view(np.int64).searchsorted(days.view(np.int64), "right")
        return np.bincount(numbers, values, len(self._borders) + 1)[1:-1]


def _starts(first: dt.date, last: dt.date, unit: str) -> np.ndarray:
    if unit == "week":
        return np.arange(np.datetime64(first) - first.weekday(), np.datetime64(last) + 1, 7)
    kind = f"datetime64[{unit[0].upper()}]"
    return np.arange(np.datetime64(first).astype(kind), np.datetime64(last).astype(kind) + 1).astype(
        "datetime64[D]"
    )


def _label(start: dt.date, unit: str) -> str:
    return {"year": f"{start:%Y}", "month": f"{start:%b %Y}"}.get(unit, f"{start.day} {start:%b %Y}")
