"""Where two transcripts of a broadcast differ."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from recognizer.transcript import Word, text_of

CONTEXT_WORDS = 6


@dataclass(frozen=True)
class Difference:
    start: float
    lead_in: str
    before: str
    after: str
    lead_out: str


def surroundings(words: Sequence[Word], place: slice) -> tuple[str, str]:
    lead_in = words[max(place.start - CONTEXT_WORDS, 0) : place.start]
    return text_of(lead_in), text_of(words[place.stop : place.stop + CONTEXT_WORDS])


def differences(old: Sequence[Word], new: Sequence[Word]) -> list[Difference]:
    steps = Levenshtein.opcodes([word.text for word in old], [word.text for word in new])
    found = []
    for is_equal, group in itertools.groupby(steps, key=lambda step: step.tag == "equal"):
        if not is_equal:
            run = list(group)
            place = slice(run[0].dest_start, run[-1].dest_end)
            removed, added = old[run[0].src_start : run[-1].src_end], new[place]
            lead_in, lead_out = surroundings(new, place)
            found.append(
                Difference((added or removed)[0].start, lead_in, text_of(removed), text_of(added), lead_out)
            )
    return found
