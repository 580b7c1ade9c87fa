"""Dividing a transcript into stories and paragraphs, for pages and plain text alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from recognizer.transcript import Gap, Story, Transcript, Word, span, text_of

PARAGRAPH_PAUSE = 0.7  # seconds
FEWEST_WORDS, USUAL_WORDS, MOST_WORDS = 25, 70, 150
OPENING_WORDS = 8
CLOSING_MARKS = "\"'”’»«“)]"


@dataclass(frozen=True)
class Section:
    story: Story
    parts: list[range | Gap]  # a range of word indexes is a paragraph


def ends_sentence(word: Word, following: Word) -> bool:
    """A short capitalised word before a full stop may be a title or an initial, so it needs a pause too."""
    text = word.text.rstrip(CLOSING_MARKS)
    if not text.endswith((".", "?", "!", "…")) or following.text[:1].islower():
        return False
    return (len(text) > 4 or text.islower()) or following.start - word.end >= PARAGRAPH_PAUSE


def heading_of(story: Story, words: Sequence[Word]) -> str:
    """Its title or, without one, its opening words."""
    opening = text_of(words[span(words, story.start, story.end)][:OPENING_WORDS])
    return story.title or (opening and f"“{opening.rstrip('.,;:')} …”")


def sections(transcript: Transcript) -> list[Section]:
    """Every word and gap exactly once, in order. A story runs until the next one starts."""
    stories = sorted(transcript.stories, key=lambda story: story.start) or [Story(0, transcript.duration)]
    borders = [-float("inf"), *(story.start for story in stories[1:]), float("inf")]
    divided = [
        Section(story, list(_parts(transcript, start, end)))
        for story, (start, end) in zip(stories, pairwise(borders), strict=True)
    ]
    return [section for section in divided if section.parts]


def _parts(transcript: Transcript, start: float, end: float) -> Iterator[range | Gap]:
    for gap in sorted(
        (gap for gap in transcript.gaps if start <= gap.start < end), key=lambda gap: gap.start
    ):
        yield from _paragraphs(transcript.words, span(transcript.words, start, gap.start))
        yield gap
        start = gap.start
    yield from _paragraphs(transcript.words, span(transcript.words, start, end))


def _paragraphs(words: Sequence[Word], stretch: slice) -> Iterator[range]:
    first = stretch.start
    for index in range(first + 1, stretch.stop):
        length = index - first
        if length >= FEWEST_WORDS and _breaks(words[index - 1], words[index], length):
            yield range(first, index)
            first = index
    if first < stretch.stop:
        yield range(first, stretch.stop)


def _breaks(word: Word, following: Word, length: int) -> bool:
    is_due = length >= USUAL_WORDS or following.start - word.end >= PARAGRAPH_PAUSE
    return length >= MOST_WORDS or (is_due and ends_sentence(word, following))
