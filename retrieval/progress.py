"""How long work reports on itself."""

from collections.abc import Callable

# Called with the fraction done. It raises to cancel the work, so call it often.
Progress = Callable[[float], None]


def unwatched(fraction: float) -> None:
    """The progress of work that nobody follows."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes `start`..`end` of the whole."""
    return lambda fraction: progress(start + (end - start) * fraction)
