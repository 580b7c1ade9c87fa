"""After an editor corrects a name: the name, and the other places where it was probably said."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from archive.models import Broadcast, Correction, User
from archive.search.finding import find
from archive.transcripts.comparison import surroundings
from recognizer.transcript import Transcript, text_of
from retrieval.languages import Language, get_language
from retrieval.query import Query, Text
from retrieval.query.writing import write

MAX_PLACES = 20
MAX_NAME_WORDS = 4
SIMILAR_FROM = 0.6  # the share of letters in common
EVERYDAY_FROM = 1e-6  # a mishearing made of such words mostly means just what it says


@dataclass(frozen=True)
class Place:
    broadcast: Broadcast
    start: float
    parts: list[tuple[str, bool]]  # text, and whether it is marked


@dataclass(frozen=True)
class CorrectedName:
    name: str
    heard: str
    places: list[Place]


def corrected_name(correction: Correction, transcript: Transcript, viewer: User) -> CorrectedName | None:
    language = get_language(transcript.language)
    heard, name = _differing(language.words(correction.before), language.words(correction.after))
    if not (heard and 0 < len(name) <= MAX_NAME_WORDS >= len(heard) and any(map(language.is_name, name))):
        return None
    places = [
        *_here(correction.broadcast, transcript, language, heard, name),
        *_elsewhere(correction.broadcast, language, heard, viewer),
    ]
    return CorrectedName(" ".join(name), " ".join(heard), places[:MAX_PLACES])


def _differing(before: list[str], after: list[str]) -> tuple[list[str], list[str]]:
    steps = [step for step in Levenshtein.opcodes(before, after) if step.tag != "equal"]
    if not steps:
        return [], []
    return before[steps[0].src_start : steps[-1].src_end], after[steps[0].dest_start : steps[-1].dest_end]


def _here(
    broadcast: Broadcast, transcript: Transcript, language: Language, heard: list[str], name: list[str]
) -> Iterator[Place]:
    """Within a broadcast the same mishearing counts, and so does any other spelling near the name."""
    right, wrong = ("".join(map(language.fold, words)) for words in (name, heard))
    keys = ["".join(map(language.fold, language.words(word.text))) for word in transcript.words]
    runs = {
        (first, first + length): "".join(keys[first : first + length])
        for length in {1, len(heard), len(name)}
        for first in range(len(keys) - length + 1)
    }
    near = process.extract_iter(
        right, runs, scorer=Levenshtein.normalized_similarity, score_cutoff=SIMILAR_FROM
    )
    found = {
        run for spelling, _, run in near if right not in spelling and _may_be_name(transcript, language, run)
    }
    found |= {run for run, spelling in runs.items() if spelling == wrong != right}
    covered = 0
    for first, last in sorted(found):
        if first >= covered:
            covered, words = last, transcript.words[first:last]
            lead_in, lead_out = surroundings(transcript.words, slice(first, last))
            yield Place(
                broadcast,
                words[0].start,
                [(f"{lead_in} ", False), (text_of(words), True), (f" {lead_out}", False)],
            )


def _may_be_name(transcript: Transcript, language: Language, run: tuple[int, int]) -> bool:
    words = language.words(text_of(transcript.words[slice(*run)]))
    return all(language.is_name(word) or language.frequency(word) < EVERYDAY_FROM for word in words)


def _elsewhere(broadcast: Broadcast, language: Language, heard: list[str], viewer: User) -> Iterator[Place]:
    if len(heard) == 1 and language.frequency(heard[0]) >= EVERYDAY_FROM:
        return
    results = find(write(Query(Text(" ".join(heard), exact=True))), viewer, sort="newest", heard=False)
    for hit in results.hits(0, 2 * MAX_PLACES):
        if hit.broadcast != broadcast:
            yield Place(hit.broadcast, hit.start, hit.snippet.parts)
