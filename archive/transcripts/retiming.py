"""Times for the words that an editor typed."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from recognizer.transcript import Word, spread

INSTANT = 0.001  # added to an end, so that it includes a word of no length


def retimed(old: Sequence[Word], texts: Sequence[str]) -> list[Word]:
    """Unchanged words keep their times, and new ones share the time of those they replace."""
    words: list[Word] = []
    for replaced, typed in _blocks(old, texts):
        if len(replaced) == len(typed):
            words += [Word(text, word.start, word.end) for word, text in zip(replaced, typed, strict=True)]
        else:
            words += spread(typed, replaced[0].start, replaced[-1].end)
    return words


def _blocks(old: Sequence[Word], texts: Sequence[str]) -> Iterator[tuple[Sequence[Word], Sequence[str]]]:
    """Old and new words side by side. An inserted word joins a neighbour, whose time it shares."""
    borders = [(0, 0)]
    for kept in Levenshtein.editops([word.text for word in old], texts).as_matching_blocks():
        for border in ((kept.a + step, kept.b + step) for step in range(kept.size + 1)):
            if borders[-1][0] < border[0] < len(old):
                borders.append(border)
    for (old_start, new_start), (old_end, new_end) in zip(
        borders, [*borders[1:], (len(old), len(texts))], strict=True
    ):
        yield old[old_start:old_end], texts[new_start:new_end]
