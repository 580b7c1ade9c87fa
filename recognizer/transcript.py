"""What the recognizer returns. Times are seconds on the player's timeline."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass, field
from typing import Any, Self

FORMAT = 1
DOUBTFUL_BELOW = 0.6
BY_EDITOR = "editor"  # the criterion of a change that a person made


@dataclass(slots=True)
class Word:
    text: str  # as shown, with its case and punctuation
    start: float
    end: float
    confidence: float = 1.0

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


@dataclass(frozen=True, slots=True)
class Change:
    """The words of `start`..`end` read `before` in the first pass, and `after` now."""

    before: str
    after: str
    start: float
    end: float
    criterion: str
    source_url: str | None = None
    source_title: str | None = None
    article_id: int | None = None
    accepted: bool = False


@dataclass(frozen=True, slots=True)
class Story:
    start: float
    end: float
    title: str = ""
    article_ids: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Gap:
    """Speech that yielded no words."""

    start: float
    end: float


@dataclass(frozen=True, slots=True)
class GlossaryTerm:
    text: str
    sounds_like: str = ""


@dataclass
class Transcript:
    language: str
    duration: float
    words: list[Word]
    first_pass: list[Word]
    changes: list[Change] = field(default_factory=list)
    stories: list[Story] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return text_of(self.words)

    @property
    def first_pass_text(self) -> str:
        return text_of(self.first_pass)

    @property
    def article_ids(self) -> list[int]:
        """The articles that are related to a story or gave a changed word."""
        related = {article for story in self.stories for article in story.article_ids}
        return sorted(related | {change.article_id for change in self.changes if change.article_id})

    def as_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "duration": self.duration,
            "text": self.text,
            "first_pass_text": self.first_pass_text,
            "words": [
                {"text": word.text, "start": word.start, "end": word.end, "confidence": word.confidence}
                for word in self.words
            ],
            "changes": [asdict(change) for change in self.changes],
            "stories": [asdict(story) for story in self.stories],
            "gaps": [asdict(gap) for gap in self.gaps],
        }

    def pack(self) -> bytes:
        """The stored form: compressed JSON, with words in columns."""
        stored = {
            "format": FORMAT,
            "language": self.language,
            "duration": self.duration,
            "words": _columns(self.words),
            "first_pass": _columns(self.first_pass) if self.first_pass != self.words else None,
            "changes": [asdict(change) for change in self.changes],
            "stories": [asdict(story) for story in self.stories],
            "gaps": [astuple(gap) for gap in self.gaps],
        }
        return zlib.compress(json.dumps(stored, separators=(",", ":")).encode())

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        stored = json.loads(zlib.decompress(data))
        words = list(map(Word, *stored["words"]))
        return cls(
            language=stored["language"],
            duration=stored["duration"],
            words=words,
            first_pass=list(map(Word, *stored["first_pass"])) if stored["first_pass"] else list(words),
            changes=[Change(**change) for change in stored["changes"]],
            stories=[Story(**story) for story in stored["stories"]],
            gaps=[Gap(*gap) for gap in stored["gaps"]],
        )


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def span(words: Sequence[Word], start: float, end: float) -> slice:
    """The words whose middle lies in `start`..`end`, which holds when their borders shift a little."""
    return slice(*(bisect_left(words, time, key=lambda word: word.middle) for time in (start, end)))


def spread(texts: Sequence[str], start: float, end: float, confidence: float = 1.0) -> list[Word]:
    """Share a stretch of time among words by their length."""
    per_letter, words = (end - start) / max(sum(map(len, texts)), 1), []
    for text in texts:
        words.append(
            Word(text, round(start, 3), round(start := start + per_letter * len(text), 3), confidence)
        )
    return words


def _columns(words: list[Word]) -> list[list[Any]]:
    return [
        [word.text for word in words],
        [word.start for word in words],
        [word.end for word in words],
        [round(word.confidence, 3) for word in words],
    ]
