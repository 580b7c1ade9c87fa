"""From heard words and accepted offers to the words of both passes."""

from collections.abc import Iterable, Sequence

from recognizer.acoustic.hearing import HeardWord
from recognizer.transcript import Word, spread
from retrieval.languages import Language

Edit = tuple[int, int, list[Word]]  # first, last (exclusive), and what stands there instead


def number_edits(heard: Sequence[HeardWord], language: Language) -> list[Edit]:
    """Numbers as a newspaper would print them."""
    return [
        edit(heard, first, last, text, min(word.confidence for word in heard[first:last]))
        for first, last, text in language.write_numbers([word.text for word in heard])
    ]


def edit(heard: Sequence[HeardWord], first: int, last: int, text: str, confidence: float) -> Edit:
    """As many words as before keep their times; otherwise they share the span's."""
    old, new = heard[first:last], text.split()
    if len(old) != len(new):
        return first, last, spread(new, old[0].start, old[-1].end, confidence)
    return (
        first,
        last,
        [Word(text, word.start, word.end, confidence) for text, word in zip(new, old, strict=True)],
    )


def edited(heard: Sequence[HeardWord], edits: Iterable[Edit]) -> list[Word]:
    """The edits must not overlap."""
    words = [Word(word.text, word.start, word.end, word.confidence) for word in heard]
    for first, last, replacement in sorted(edits, key=lambda edit: -edit[0]):
        words[first:last] = replacement
    return words
