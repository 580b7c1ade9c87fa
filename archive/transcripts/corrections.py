"""An editor's decisions. Each names the revision that the editor saw, and makes a new one."""

import itertools
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from archive.models import Correction, Revision, User
from archive.transcripts.overlay import overlapping
from archive.transcripts.retiming import retimed
from archive.transcripts.revisions import advance, locked_current
from recognizer.transcript import Change, Transcript, Word, span, text_of
from retrieval.errors import AirdateError

MAX_WORDS = 200  # in one edit
MAX_WORD_LETTERS = 100
MAX_STORIES = 500
MAX_TITLE_LETTERS = 200
INSTANT = 0.001


class Conflict(AirdateError):
    """The place has changed since the editor loaded it."""


def edit_words(seen: Revision, author: User, first: int, last: int, text: str) -> Correction:
    """Replace the words `first`..`last`, both included. An empty text deletes them."""
    words, texts = seen.transcript.words, text.split()
    if not 0 <= first <= last < len(words):
        raise AirdateError("Those words are not in this transcript.")
    if max(last - first + 1, len(texts)) > MAX_WORDS or any(len(word) > MAX_WORD_LETTERS for word in texts):
        raise AirdateError(f"One edit takes {MAX_WORDS} words at most, of up to {MAX_WORD_LETTERS} letters.")
    if not all(word.isprintable() for word in texts):
        raise AirdateError("The text holds a character that cannot be shown.")
    start, end = _whole_changes(seen.transcript, words[first], words[last])
    place = span(words, start, end)
    new = [
        *words[place.start : first],
        *retimed(words[first : last + 1], texts),
        *words[last + 1 : place.stop],
    ]
    return _pin(seen, author, Correction.Kind.EDIT, start, end, new)


def accept_change(seen: Revision, author: User, index: int) -> Correction:
    change = _change(seen, index)
    return confirm_words(seen, author, change.start, change.end)


def confirm_words(seen: Revision, author: User, start: float, end: float) -> Correction:
    words = seen.transcript.words[span(seen.transcript.words, start, end)]
    return _pin(seen, author, Correction.Kind.ACCEPT, start, end, words)


def reject_change(seen: Revision, author: User, index: int) -> Correction:
    change = _change(seen, index)
    heard = seen.transcript.first_pass[span(seen.transcript.first_pass, change.start, change.end)]
    return _pin(seen, author, Correction.Kind.REJECT, change.start, change.end, heard)


def edit_stories(seen: Revision, author: User, headings: Sequence[tuple[float, str]]) -> Correction:
    """Set every story's start and title. The first story always starts the broadcast."""
    ordered = sorted(headings)
    if not 0 < len(ordered) <= MAX_STORIES:
        raise AirdateError(f"A broadcast has from 1 to {MAX_STORIES} stories.")
    if ordered[-1][0] >= seen.transcript.duration:
        raise AirdateError("A story cannot start after the broadcast's end.")
    if any(one[0] == other[0] for one, other in itertools.pairwise(ordered)):
        raise AirdateError("Two stories start at the same time.")
    ordered[0] = (0.0, ordered[0][1])
    with transaction.atomic():
        current = _current(seen)
        if _headings(current.transcript) != _headings(seen.transcript):
            raise Conflict("The stories have changed since you opened them. Yours are not saved.")
        before, after = (
            "; ".join(title for _, title in side) for side in (_headings(seen.transcript), ordered)
        )
        return _record(
            current, author, kind=Correction.Kind.STORIES, before=before, after=after, content=ordered
        )


@transaction.atomic
def restore(revision: Revision, author: User, keep_corrections: bool) -> Revision:
    """Make an old revision current again, as it was or with today's corrections."""
    current = _current(revision)
    return advance(
        revision.broadcast,
        kind=Revision.Kind.RESTORE,
        author=author,
        run=revision.run or revision,
        correction_ids=(current if keep_corrections else revision).correction_ids,
        details={"restored": revision.number},
    )


def _whole_changes(transcript: Transcript, first: Word, last: Word) -> tuple[float, float]:
    """The words' times, widened so that no earlier change is left half undone."""
    start, end = first.start, max(last.end, last.middle + INSTANT)
    touched = overlapping(transcript, start, end)
    return min([start, *(change.start for change in touched)]), max(
        [end, *(change.end for change in touched)]
    )


def _change(seen: Revision, index: int) -> Change:
    if not 0 <= index < len(seen.transcript.changes):
        raise AirdateError("That change is not in this transcript.")
    return seen.transcript.changes[index]


def _headings(transcript: Transcript) -> list[tuple[float, str]]:
    return [(story.start, story.title) for story in transcript.stories]


def _current(seen: Revision) -> Revision:
    current = locked_current(seen.broadcast)
    return seen if current is None or current == seen else current  # `seen` is unpacked already


@transaction.atomic
def _pin(seen: Revision, author: User, kind: str, start: float, end: float, words: list[Word]) -> Correction:
    current = _current(seen)
    before, now = (text_of(r.transcript.words[span(r.transcript.words, start, end)]) for r in (seen, current))
    if now != before:
        by = f"{current.author} or another editor" if current.kind == Revision.Kind.EDIT else "A new run"
        raise Conflict(f"{by} has changed “{before}” to “{now}” meanwhile. Your edit is not saved.")
    content = [(word.text, word.start, word.end) for word in words]
    return _record(
        current, author, kind=kind, start=start, end=end, before=before, after=text_of(words), content=content
    )


def _record(current: Revision, author: User, **fields: Any) -> Correction:
    correction = current.broadcast.corrections.create(author=author, **fields)
    advance(
        current.broadcast,
        kind=Revision.Kind.EDIT,
        author=author,
        run=current.run or current,
        correction_ids=[*current.correction_ids, correction.pk],
    )
    return correction
