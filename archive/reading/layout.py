"""A transcript as `watch/transcript.html` shows it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from archive.exports.paragraphs import Section, heading_of, sections
from recognizer.transcript import DOUBTFUL_BELOW, Change, Gap, Transcript, Word, span
from retrieval.models import Article

ARTICLES_PER_STORY = 3


@dataclass(frozen=True)
class Paragraph:
    first: int
    last: int
    start: float
    times: str  # the start and end of each word
    html: SafeString
    notes: list[list[Change]]  # its changes, by source


@dataclass(frozen=True)
class ShownStory:
    start: float
    title: str
    heading: str
    parts: list[Paragraph | Gap]
    articles: list[Article]


def lay_out(transcript: Transcript, cited: range = range(0)) -> list[ShownStory]:
    divided, typesetter = sections(transcript), Typesetter(transcript, cited)
    wanted = {pk for section in divided for pk in section.story.article_ids}
    articles = Article.objects.defer("text").in_bulk(wanted)
    return [_story(section, typesetter, articles) for section in divided]


def _story(section: Section, typesetter: "Typesetter", articles: dict[int, Article]) -> ShownStory:
    story = section.story
    parts = [part if isinstance(part, Gap) else typesetter.paragraph(part) for part in section.parts]
    related = [articles[pk] for pk in story.article_ids if pk in articles]
    heading = heading_of(story, typesetter.words) or "Not transcribed"
    return ShownStory(story.start, story.title, heading, parts, related[:ARTICLES_PER_STORY])


class Typesetter:
    """Writes words as HTML. A template loop is ten times slower over the 30,000 words of three hours."""

    def __init__(self, transcript: Transcript, cited: range) -> None:
        self.words, self.cited = transcript.words, cited
        self.changes = sorted(transcript.changes, key=lambda change: change.start)
        places = [span(self.words, change.start, change.end) for change in self.changes]
        self.anchors = [min(place.start, len(self.words) - 1) for place in places]
        self.changed = {
            index: (change, index == place.start)
            for change, place in zip(self.changes, places, strict=True)
            for index in range(place.start, place.stop)
        }

    def paragraph(self, indexes: range) -> Paragraph:
        words = self.words[indexes.start : indexes.stop]
        inside = slice(bisect_left(self.anchors, indexes.start), bisect_left(self.anchors, indexes.stop))
        html = mark_safe(" ".join(map(self._word, indexes)))
        return Paragraph(
            indexes[0], indexes[-1], words[0].start, _times(words), html, _notes(self.changes[inside])
        )

    def _word(self, index: int) -> str:
        word, classes, attributes = self.words[index], [], ""
        if index in self.changed:
            change, opens = self.changed[index]
            classes.append("changed")
            attributes = _describe(change, opens)
        elif word.confidence < DOUBTFUL_BELOW:
            classes.append("doubtful")
            attributes = ' title="The recognizer is unsure of this word"'
        if index in self.cited:
            classes.append("cited")
            attributes += ' id="cited"' if index == self.cited.start else ""
        if classes:
            attributes += f' class="{" ".join(classes)}"'
        return f"<span{attributes}>{escape(word.text)}</span>"


def _describe(change: Change, opens: bool) -> str:
    if not change.before:
        return ""
    source = f" Source: {change.source_title}" if change.source_title else ""
    title = f' title="First heard as “{escape(change.before)}”.{escape(source)}"'
    return f'{title} data-heard="{escape(change.before)}"' if opens else title


def _notes(changes: list[Change]) -> list[list[Change]]:
    """A name that was corrected twice in the same way is told of once."""
    by_source: dict[object, dict[object, Change]] = defaultdict(dict)
    for change in changes:
        source = change.source_url or change.article_id or change.criterion
        by_source[source, change.accepted][change.before, change.after] = change
    return [list(distinct.values()) for distinct in by_source.values()]


def _times(words: Sequence[Word]) -> str:
    return " ".join(f"{round(word.start, 3)} {round(word.end, 3)}" for word in words)
