"""Both passes on recordings with references."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from recognizer.acoustic.hearing import Hearing
from recognizer.adaptation.criteria import CRITERIA, DEFAULT_CRITERIA
from recognizer.adaptation.heard import places_of
from recognizer.adaptation.news import sources_for
from recognizer.adaptation.offers import GLOSSARY
from recognizer.adaptation.second_pass import adapt, revise
from recognizer.adaptation.sources import Sources
from recognizer.evaluation.alignment import scored_words
from recognizer.evaluation.counting import Reference, Told, count_borders, count_pass, reference_of
from recognizer.evaluation.report import FIRST_PASS, SECOND_PASS, SpeechReport
from recognizer.evaluation.sets import Bulletin
from recognizer.pipeline import hear
from recognizer.transcript import Story, Word, span, text_of
from retrieval.languages import Language
from retrieval.progress import Progress, part, unwatched

Rows = Mapping[str, Sequence[str]]  # the criteria of each row

DEFAULT_ROWS = {SECOND_PASS: DEFAULT_CRITERIA}
ROW_FOR_EACH = {**{name: (name,) for name in CRITERIA if name != GLOSSARY}, **DEFAULT_ROWS}


def evaluate_speech(
    name: str,
    bulletins: Sequence[Bulletin],
    rows: Rows = DEFAULT_ROWS,
    shift: dt.timedelta = dt.timedelta(),
    progress: Progress = unwatched,
) -> SpeechReport:
    """With a `shift`, the second pass reads other days' news. "Printed" still means the right days'."""
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, bulletin in enumerate(bulletins):
        share = part(progress, number / len(bulletins), (number + 1) / len(bulletins))
        hearing = hear(bulletin.audio, bulletin.language, progress=share)
        sources = sources_for(bulletin.language, bulletin.aired_on)
        reference = reference_of(bulletin.text, bulletin.language, sources.days)
        if shift:
            sources = sources_for(bulletin.language, bulletin.aired_on + shift)
        for row, counts in _count_rows(bulletin, reference, hearing, sources, rows).items():
            totals[row].update(counts)
    return SpeechReport(name, dict(totals))


def _count_rows(
    bulletin: Bulletin, reference: Reference, hearing: Hearing, sources: Sources, rows: Rows
) -> dict[str, Counter[str]]:
    language, counted = sources.language, {FIRST_PASS: Counter[str]()}
    places = places_of(hearing, language, sources.lexicon)
    for row, criteria in rows.items():
        adapted = list(adapt(places, sources, criteria))
        transcript = revise(hearing, places, adapted, sources)
        offered = [{offer.entry.text for offer in story.offers} for story in adapted]
        first = _told(transcript.first_pass, transcript.stories, [()] * len(adapted), language)
        second = _told(transcript.words, transcript.stories, offered, language)
        counted[FIRST_PASS], counted[row] = (count_pass(reference, told, first) for told in (first, second))
        counted[row]["related_articles"] = sum(len(story.article_ids) for story in transcript.stories)
        if bulletin.story_starts:
            counted[row].update(count_borders(bulletin.story_starts, [s.start for s in transcript.stories]))
    return counted


def _told(
    words: Sequence[Word], stories: Sequence[Story], offered: Sequence[Iterable[str]], language: Language
) -> list[Told]:
    borders = [*(story.start for story in stories), float("inf")]
    told = []
    for start, end, others in zip(borders, borders[1:], offered, strict=False):
        own = scored_words(text_of(words[span(words, start, end)]), language)
        told.append(Told(own, {*own, *scored_words("\n".join(others), language)}))
    return told
