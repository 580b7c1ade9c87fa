"""Fills the review queue: names before other words, and the least certain first."""

import heapq
from collections.abc import Iterator

from archive.models import Doubt, Revision
from archive.transcripts.comparison import surroundings
from recognizer.transcript import DOUBTFUL_BELOW, Transcript, span, text_of
from retrieval.languages import get_language

MAX_PER_HOUR = 60  # more than anyone reviews


def refresh_doubts(revision: Revision) -> None:
    transcript = revision.transcript
    limit = round(MAX_PER_HOUR * max(transcript.duration / 3600, 1))
    doubts = heapq.nlargest(limit, _doubts(transcript), key=lambda doubt: doubt.urgency)
    for doubt in doubts:
        doubt.broadcast_id = revision.broadcast_id
    Doubt.objects.filter(broadcast=revision.broadcast_id).delete()
    Doubt.objects.bulk_create(doubts)


def _doubts(transcript: Transcript) -> Iterator[Doubt]:
    changed: set[int] = set()
    for change in transcript.changes:
        place = span(transcript.words, change.start, change.end)
        changed.update(range(place.start, place.stop))
        if not change.accepted and transcript.words[place]:
            yield _doubt(transcript, place, change.before)
    for index, word in enumerate(transcript.words):
        if word.confidence < DOUBTFUL_BELOW and index not in changed:
            yield _doubt(transcript, slice(index, index + 1))


def _doubt(transcript: Transcript, place: slice, heard: str = "") -> Doubt:
    words = transcript.words[place]
    lead_in, lead_out = surroundings(transcript.words, place)
    language, opens_sentence = get_language(transcript.language), lead_in[-1:] in ".!?"
    is_name = any(language.is_name(word, opens_sentence) for word in language.words(text_of(words)))
    return Doubt(
        start=words[0].start,
        end=words[-1].end,
        text=text_of(words),
        heard=heard,
        lead_in=lead_in,
        lead_out=lead_out,
        urgency=is_name + 1 - min(word.confidence for word in words),
    )
