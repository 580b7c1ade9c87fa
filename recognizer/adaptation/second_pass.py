"""The second pass: a first pass and the news in, a transcript out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from recognizer.acoustic.hearing import Hearing
from recognizer.adaptation.agreement import ECHO, agreed
from recognizer.adaptation.clues import Clues, own_words
from recognizer.adaptation.criteria import DEFAULT_CRITERIA
from recognizer.adaptation.decision import Listener, Verdict, unheard
from recognizer.adaptation.evidence import weigh
from recognizer.adaptation.heard import Place, places_of, spans_of
from recognizer.adaptation.listening import acoustic_scores
from recognizer.adaptation.offers import Offer, gather
from recognizer.adaptation.rewriting import edit, edited, number_edits
from recognizer.adaptation.sources import Report, Sources
from recognizer.adaptation.stories import split_stories
from recognizer.adaptation.topics import Topic
from recognizer.transcript import Change, Gap, Story, Transcript
from retrieval.progress import Progress, unwatched


@dataclass(frozen=True)
class Adapted:
    """A story with its adapted vocabulary."""

    story: Story
    topic: Topic
    offers: list[Offer]


def second_pass(
    hearing: Hearing, sources: Sources, progress: Progress = unwatched, listen: Listener = acoustic_scores
) -> Transcript:
    places = places_of(hearing, sources.language, sources.lexicon)
    return revise(hearing, places, adapt(places, sources, progress=progress), sources, listen)


def revise(
    hearing: Hearing,
    places: Sequence[Place],
    vocabularies: Iterable[Adapted],
    sources: Sources,
    listen: Listener = acoustic_scores,
) -> Transcript:
    heard, stories, hopeful, printed_in = hearing.words, [], [], {}
    for adapted in vocabularies:
        stories.append(adapted.story)
        for verdict in _hopeful(adapted, places):
            hopeful.append(verdict)
            printed_in[verdict.offer] = adapted.topic.source_of(verdict.offer.entry.printed.keys)
    accepted = agreed(hopeful, places, listen)
    edits = [edit(heard, v.offer.span.first, v.offer.span.last, v.offer.text, v.confidence) for v in accepted]
    changes = [_change(v.offer, printed_in[v.offer] or _latest_report(v.offer, sources)) for v in accepted]
    numbers = number_edits(heard, sources.language)
    return Transcript(
        hearing.language,
        hearing.duration,
        words=edited(heard, numbers + edits),
        first_pass=edited(heard, numbers),
        changes=changes,
        stories=stories,
        gaps=[Gap(*gap) for gap in hearing.gaps],
    )


def adapt(
    places: Sequence[Place],
    sources: Sources,
    criteria: Sequence[str] = DEFAULT_CRITERIA,
    progress: Progress = unwatched,
) -> Iterator[Adapted]:
    """One story at a time, so that only one story's articles and models are in memory."""
    rare_words = own_words(places, sources)
    for part in split_stories(places, sources):
        progress(part.start / len(places))
        own = places[part.start : part.stop]
        topic = Topic(own, sources)
        clues = Clues(list(spans_of(places, part, sources.language)), topic, sources, rare_words)
        story = Story(own[0].word.start, own[-1].word.end, topic.title, [r.id for r in topic.reports])
        yield Adapted(story, topic, gather(clues, criteria))


def _hopeful(adapted: Adapted, places: Sequence[Place]) -> list[Verdict]:
    """The offers that could win with the rest of the broadcast behind them."""
    if not adapted.offers:
        return []
    verdicts = unheard(adapted.offers, weigh(adapted.offers, adapted.topic, places))
    return [verdict for verdict in verdicts if verdict.prior > -ECHO]


def _latest_report(offer: Offer, sources: Sources) -> Report | None:
    """The archive's latest article that printed a word of the fallback lexicon."""
    rows = sources.lexicon.rows(offer.entry.keys)
    ids = sources.lexicon.article_ids[rows[rows >= 0]].tolist()
    return None if offer.is_term else next(iter(sources.reports(ids)), None)


def _change(offer: Offer, report: Report | None) -> Change:
    start, end = offer.span.places[0].word.start, offer.span.places[-1].word.end
    source = (report.url, report.title, report.id) if report else (None, None, None)
    return Change(offer.heard, offer.text, start, end, offer.criterion, *source)
