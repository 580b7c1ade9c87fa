"""How long work reports on itself."""

import contextlib
from collections.abc import Callable, Iterator

# Called with the fraction done. It raises to cancel the work, so call it often.
Progress = Callable[[float], None]
BAR = "{l_bar}{bar}| {elapsed}<{remaining}"


def unwatched(fraction: float) -> None:
    """The progress of work that nobody follows."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes `start`..`end` of the whole."""
    return lambda fraction: progress(start + (end - start) * fraction)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, for work that takes more than a moment."""
    from tqdm import tqdm

    with tqdm(desc=label, total=1.0, delay=1, mininterval=0.5, bar_format=BAR) as bar:

        def show(fraction: float) -> None:
            bar.update(min(fraction, 1.0) - bar.n)

        yield show
        show(1.0)
