"""The second pass: a first pass and the news in, a transcript out."""

from collections.abc import Iterable

import numpy as np

from recognizer.acoustic.hearing import Hearing
from recognizer.adaptation.clues import Clues
from recognizer.adaptation.criteria import CRITERIA
from recognizer.adaptation.decision import Verdict, priors, winners
from recognizer.adaptation.evidence import weigh
from recognizer.adaptation.heard import places_of, spans_of
from recognizer.adaptation.listening import acoustic_scores
from recognizer.adaptation.offers import gather
from recognizer.adaptation.rewriting import edit, edited, number_edits
from recognizer.adaptation.sources import Sources
from recognizer.adaptation.stories import split_stories
from recognizer.adaptation.topics import Topic
from recognizer.transcript import Change, Gap, Story, Transcript, text_of
from retrieval.progress import Progress, unwatched


def second_pass(
    hearing: Hearing, sources: Sources, criteria: Iterable[str] = CRITERIA, progress: Progress = unwatched
) -> Transcript:
    places, heard = places_of(hearing, sources.language), hearing.words
    stories, changes, edits = [], [], []
    for story in split_stories(places, sources):
        progress(story.start / len(places))
        topic = Topic(places[story.start : story.stop], sources)
        stories.append(
            Story(heard[story.start].start, heard[story[-1]].end, topic.title, [r.id for r in topic.reports])
        )
        clues = Clues(list(spans_of(places, story, sources.language)), topic, sources)
        if not (offers := gather(clues, criteria)):
            continue
        prior = priors(weigh(offers, topic, places))
        offers, prior = [o for o, p in zip(offers, prior, strict=True) if p > 0], prior[prior > 0]
        for verdict in winners(
            list(map(Verdict, offers, prior + acoustic_scores(offers, np.negative(prior))))
        ):
            offer, span = verdict.offer, verdict.offer.span
            edits.append(edit(heard, span.first, span.last, offer.text, 0.9))
            report = topic.source_of(offer.entry.keys)
            source = (report.url, report.title, report.id) if report else (None, None, None)
            before = " ".join(place.word.text for place in span.places)
            changes.append(
                Change(
                    before,
                    text_of(edits[-1][2]),
                    heard[span.first].start,
                    heard[span.last - 1].end,
                    offer.criterion,
                    *source,
                )
            )
    numbers = number_edits(heard, sources.language)
    gaps = [Gap(*gap) for gap in hearing.gaps]
    return Transcript(
        hearing.language,
        hearing.duration,
        edited(heard, numbers + edits),
        edited(heard, numbers),
        changes,
        stories,
        gaps,
    )
