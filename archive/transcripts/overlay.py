"""Laying an editor's decisions over a transcript, whichever run it came from."""

from collections.abc import Sequence
from dataclasses import replace

from recognizer.transcript import BY_EDITOR, Change, Story, Transcript, Word, span, text_of


def overlapping(transcript: Transcript, start: float, end: float) -> list[Change]:
    """The changes that share a word with `start`..`end`, and not just a shifted border."""
    return [
        change
        for change in transcript.changes
        if change.start < end
        and start < change.end
        and any(
            words[span(words, max(start, change.start), min(end, change.end))]
            for words in (transcript.words, transcript.first_pass)
        )
    ]


def pin_words(transcript: Transcript, start: float, end: float, words: list[Word]) -> None:
    """Make `start`..`end` read as `words`, whatever the recognizer made of it."""
    undone = overlapping(transcript, start, end)
    for change in undone:
        _undo(transcript, change)
    place = span(transcript.words, start, end)
    heard = text_of(transcript.words[place])
    transcript.words[place] = words
    if (after := text_of(words)) == heard:
        return
    accepted = next((change for change in undone if change.after == after), None)
    made = accepted or Change(heard, after, start, end, BY_EDITOR)
    transcript.changes.append(replace(made, before=heard, start=start, end=end, accepted=True))
    transcript.changes.sort(key=lambda change: change.start)


def _undo(transcript: Transcript, change: Change) -> None:
    heard = transcript.first_pass[span(transcript.first_pass, change.start, change.end)]
    transcript.words[span(transcript.words, change.start, change.end)] = heard
    transcript.changes.remove(change)


def pin_stories(transcript: Transcript, headings: Sequence[tuple[float, str]]) -> None:
    """Take the editor's borders and titles, and the articles of the story that each overlaps most."""
    ends = [*(start for start, _ in headings[1:]), transcript.duration]
    transcript.stories = [
        Story(start, end, title, _articles(transcript.stories, start, end))
        for (start, title), end in zip(headings, ends, strict=False)
    ]


def _articles(stories: list[Story], start: float, end: float) -> Sequence[int]:
    nearest = max(stories, key=lambda story: min(end, story.end) - max(start, story.start), default=None)
    return nearest.article_ids if nearest else ()
