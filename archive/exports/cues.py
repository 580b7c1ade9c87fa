"""Cutting words into subtitles of two short lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from archive.exports.paragraphs import ends_sentence
from recognizer.transcript import Word, text_of

LINE_LETTERS = 42
LONGEST_SECONDS = 7.0
SHORTEST_SECONDS = 1.0
BREAKING_PAUSE = 1.0


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str


def cues(words: Sequence[Word]) -> Iterator[Cue]:
    """A brief cue lingers so that it can be read, but never into the next."""
    groups = list(_groups(words))
    for index, group in enumerate(groups):
        next_start = groups[index + 1][0].start if index + 1 < len(groups) else float("inf")
        end = min(max(group[-1].end, group[0].start + SHORTEST_SECONDS), next_start)
        yield Cue(group[0].start, end, _in_lines(text_of(group).split()))


def _groups(words: Sequence[Word]) -> Iterator[list[Word]]:
    group: list[Word] = []
    for word in words:
        if group and word.start > group[0].start and _is_full(group, word):
            yield group
            group = []
        group.append(word)
    if group:
        yield group


def _is_full(group: list[Word], following: Word) -> bool:
    letters = len(text_of(group))
    return (
        letters + len(following.text) > 2 * LINE_LETTERS - 8  # slack, as lines break only between words
        or following.end - group[0].start > LONGEST_SECONDS
        or following.start - group[-1].end > BREAKING_PAUSE
        or ends_sentence(group[-1], following)
        or (letters > LINE_LETTERS and group[-1].text.endswith((",", ";", ":")))
    )


def _in_lines(words: list[str]) -> str:
    """One line, or the two most even ones."""
    if len(words) < 2 or len(" ".join(words)) <= LINE_LETTERS:
        return " ".join(words)
    pairs = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))
    return "\n".join(min(pairs, key=lambda pair: max(map(len, pair))))
