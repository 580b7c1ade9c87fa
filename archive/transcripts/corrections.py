"""An editor's decisions. Each names the revision that the editor saw, and makes a new one."""

import itertools
from collections.abc import Sequence
from typing import Any

from django.db import transaction

from archive.models import Correction, Revision, User
from archive.transcripts.anchoring import Pin
from archive.transcripts.overlay import overlapping
from archive.transcripts.retiming import INSTANT, retimed
from archive.transcripts.revisions import advance, follow_with_media, locked_current
from archive.transcripts.typed import tidied
from recognizer.transcript import Change, Transcript, Word, span, text_of
from retrieval.errors import AirdateError

MAX_WORDS = 200  # in one edit
MAX_WORD_LETTERS = 100
MAX_STORIES = 500
MAX_TITLE_LETTERS = 200


class Conflict(AirdateError):
    """The place has changed since the editor loaded it."""


def edit_words(seen: Revision, author: User, first: int, last: int, text: str) -> Correction:
    """Replace the words `first`..`last`, both included. An empty text deletes them."""
    words, texts = seen.transcript.words, tidied(text).split()
    if not 0 <= first <= last < len(words):
        raise AirdateError("Those words are not in this transcript.")
    if max(last - first + 1, len(texts)) > MAX_WORDS or any(len(word) > MAX_WORD_LETTERS for word in texts):
        raise AirdateError(f"One edit takes {MAX_WORDS} words at most, of up to {MAX_WORD_LETTERS} letters.")
    start, end = _whole_changes(seen.transcript, words[first], words[last])
    place = span(words, start, end)
    new = [
        *words[place.start : first],
        *retimed(words[first : last + 1], texts),
        *words[last + 1 : place.stop],
    ]
    return _pin(seen, author, Correction.Kind.EDIT, Pin(start, end, new))


def accept_change(seen: Revision, author: User, index: int) -> Correction:
    change = _change(seen, index)
    return confirm_words(seen, author, change.start, change.end)


def confirm_words(seen: Revision, author: User, start: float, end: float) -> Correction:
    words = seen.transcript.words[span(seen.transcript.words, start, end)]
    return _pin(seen, author, Correction.Kind.ACCEPT, Pin(start, end, words))


def reject_change(seen: Revision, author: User, index: int) -> Correction:
    change = _change(seen, index)
    heard = seen.transcript.first_pass[span(seen.transcript.first_pass, change.start, change.end)]
    return _pin(seen, author, Correction.Kind.REJECT, Pin(change.start, change.end, heard))


def edit_stories(seen: Revision, author: User, headings: Sequence[tuple[float, str]]) -> Correction:
    """Set every story's start and title. The first story always starts the broadcast."""
    ordered = sorted((start, tidied(title)) for start, title in headings)
    if not 0 < len(ordered) <= MAX_STORIES:
        raise AirdateError(f"A broadcast has from 1 to {MAX_STORIES} stories.")
    if ordered[0][0] < 0 or ordered[-1][0] >= seen.transcript.duration:
        raise AirdateError("A story cannot start before the broadcast, or after its end.")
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
def _pin(seen: Revision, author: User, kind: str, pin: Pin) -> Correction:
    current = _current(seen)
    before, now = (
        text_of(r.transcript.words[span(r.transcript.words, pin.start, pin.end)]) for r in (seen, current)
    )
    after, rival = text_of(pin.words), _decided_since(seen, current, pin)
    if now != before:
        by = rival.author if rival else "A newer revision"
        raise Conflict(f"{by} has changed “{before}” to “{now}” meanwhile. Your edit is not saved.")
    if rival and rival.author != author and after != now:
        raise Conflict(f"{rival.author} has confirmed “{now}” meanwhile. Your edit is not saved.")
    return _record(current, author, kind=kind, pin=pin, before=before, after=after)


def _decided_since(seen: Revision, current: Revision, pin: Pin) -> Correction | None:
    """The latest decision about this place that the editor has not seen."""
    unseen = Correction.objects.filter(pk__in=set(current.correction_ids) - set(seen.correction_ids))
    return unseen.filter(start__lt=pin.end, end__gt=pin.start).order_by("pk").last()


def _record(current: Revision, author: User, **fields: Any) -> Correction:
    correction = current.broadcast.corrections.create(author=author, **fields)
    revision = advance(
        current.broadcast,
        kind=Revision.Kind.EDIT,
        author=author,
        run=current.base,
        correction_ids=[*current.correction_ids, correction.pk],
    )
    if correction.kind == Correction.Kind.STORIES:
        follow_with_media(revision)
    return correction
