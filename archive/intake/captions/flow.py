"""From cues as they are shown to words as they are spoken: each once, and in order."""

import re
from itertools import accumulate, chain, groupby, pairwise

from archive.exports.cues import Cue
from recognizer.transcript import Word, spread

FOLLOWS_WITHIN = 1.0  # seconds
ROLLING_SHARE = 1 / 3
SLIDING_WORDS = 3  # as many repeated from within a line are no accident
ROLLING_WORDS = 100  # more than a screen of captions holds
SECONDS_PER_WORD = 0.4  # for a cue without an end
SPEAKER_MARK = re.compile(r"^(?:>>+ ?|[-–—](?!\d) ?)")
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


def spoken_words(cues: list[Cue]) -> list[Word]:
    """`cues` are sorted by their start."""
    fresh = [cue for cue in _without_repeats(cues) if cue.text]
    together = [list(group) for _, group in groupby(fresh, key=lambda cue: cue.start)]
    words: list[Word] = []
    for group, following in zip(together, [*together[1:], None], strict=False):
        texts = re.sub(r"(?<=\w-)\n(?=[^\W\d])", _joiner, "\n".join(cue.text for cue in group)).split()
        start, end = group[0].start, max(cue.end for cue in group)
        end = end if end > start else start + SECONDS_PER_WORD * len(texts)
        words += spread(texts, start, min(end, following[0].start) if following else end)
    return words


def _joiner(line_break: re.Match[str]) -> str:
    """A name broken at its hyphen is one word; "Ein- und Ausfuhr" is three."""
    return "" if line_break.string[line_break.end()].isupper() else " "


def _without_repeats(cues: list[Cue]) -> list[Cue]:
    """Live captions show each line again as it rolls up. In other files, a repeated line was said twice."""
    lines = [_lines(cue) for cue in cues]
    repeats = [0] + [
        _repeated(lines[at], lines[at + 1]) if cue.start - before.end < FOLLOWS_WITHIN else 0
        for at, (before, cue) in enumerate(pairwise(cues))
    ]
    sizes = [sum(map(len, cue_lines)) for cue_lines in lines]
    continues = [0 < count < size for count, size in zip(repeats, sizes, strict=False)]
    rolls_throughout = sum(continues) >= max(1, ROLLING_SHARE * (len(cues) - 1))
    result = []
    for at, cue in enumerate(cues):
        # A bulletin with prepared captions may roll only during its live interview.
        is_rolling = rolls_throughout or sum(continues[max(at - 2, 0) : at + 3]) > 1
        is_copy = repeats[at] == sizes[at] and cue.start < cues[at - 1].end
        result.append(Cue(cue.start, cue.end, _after(lines[at], repeats[at] if is_rolling or is_copy else 0)))
    return result


def _lines(cue: Cue) -> list[list[str]]:
    lines = (SPEAKER_MARK.sub("", line.strip()).split() for line in INVISIBLE.sub("", cue.text).split("\n"))
    return [line for line in lines if line]


def _repeated(before: list[list[str]], now: list[list[str]]) -> int:
    """How many words open this cue that ended the one before."""
    shown, opening = list(chain(*before)), list(chain(*now))[:ROLLING_WORDS]
    whole_lines = set(accumulate(map(len, reversed(before))))
    for count in range(min(len(shown), len(opening)), 0, -1):
        if (count in whole_lines or count >= SLIDING_WORDS) and shown[-count:] == opening[:count]:
            return count
    return 0


def _after(lines: list[list[str]], skipped: int) -> str:
    kept = []
    for line in lines:
        kept.append(" ".join(line[skipped:]))
        skipped = max(skipped - len(line), 0)
    return "\n".join(filter(None, kept))
