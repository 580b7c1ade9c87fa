"""A span of words in a revision, which never changes."""

from dataclasses import dataclass

from archive.exports.citations import STYLES, Source
from archive.models import Broadcast, Revision
from recognizer.transcript import Word, text_of

CLIP_MARGIN = 0.3  # seconds, so that the first and last words are heard whole
SHOWN_WORDS = 400
NEARBY_WORDS = 60


@dataclass(frozen=True)
class Quotation:
    broadcast: Broadcast
    revision: Revision
    indexes: range  # empty for the whole broadcast
    site: str

    @property
    def words(self) -> list[Word]:
        return self.revision.transcript.words[self.indexes.start : self.indexes.stop]

    @property
    def text(self) -> str:
        words = self.words
        if len(words) <= SHOWN_WORDS:
            return text_of(words)
        return f"{text_of(words[: SHOWN_WORDS // 2])} […] {text_of(words[-SHOWN_WORDS // 2 :])}"

    @property
    def start(self) -> float:
        return self.words[0].start if self.indexes else 0

    @property
    def end(self) -> float:
        return self.words[-1].end if self.indexes else self.broadcast.duration

    @property
    def clip(self) -> tuple[float, float]:
        """The margins stop at the neighbouring words, so the clip says what is quoted and no more."""
        words, indexes = self.revision.transcript.words, self.indexes
        earliest = words[indexes.start - 1].end if indexes.start else 0
        latest = words[indexes.stop].start if indexes.stop < len(words) else self.broadcast.duration
        start = min(max(self.start - CLIP_MARGIN, earliest), self.start)
        return round(start, 3), round(max(min(self.end + CLIP_MARGIN, latest), self.end), 3)

    @property
    def link(self) -> str:
        page = f"{self.site}{self.broadcast.get_absolute_url()}?revision={self.revision.number}"
        return f"{page}&first={self.indexes[0]}&last={self.indexes[-1]}#cited" if self.indexes else page

    @property
    def citations(self) -> dict[str, str]:
        broadcast, ends = self.broadcast, [self.indexes[0], self.indexes[-1]] if self.indexes else []
        source = Source(
            identifier="-".join(map(str, ["airdate", broadcast.pk, self.revision.number, *ends])),
            title=broadcast.title,
            channel=str(broadcast.channel or ""),
            programme=str(broadcast.programme or ""),
            aired_on=broadcast.aired_on,
            has_video=broadcast.has_video,
            revision=self.revision.number,
            start=self.start,
            end=self.end,
            url=self.link,
        )
        return {name: write(source) for name, write in STYLES.items()}

    @property
    def borders(self) -> list[tuple[str, int, list[tuple[int, str]]]]:
        """For each end: its name, its word, and the words that it could move to, with some context."""
        words, first, last = self.revision.transcript.words, self.indexes[0], self.indexes[-1]
        starts = [(n, f"{text_of(words[n : n + 4])} …") for n in _near(first, len(words))]
        ends = [(n, f"… {text_of(words[max(n - 3, 0) : n + 1])}") for n in _near(last, len(words))]
        return [("first", first, starts), ("last", last, ends)]


def _near(index: int, count: int) -> range:
    return range(max(index - NEARBY_WORDS, 0), min(index + NEARBY_WORDS + 1, count))
