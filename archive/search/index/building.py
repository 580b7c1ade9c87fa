"""Gathering transcripts into the arrays of a segment."""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

import numpy as np

from archive.search.index import segment, storage
from archive.search.index.names import names_in
from archive.search.index.passages import Form, Passage, asides_of, passage_of
from archive.search.index.storage import Arrays, Strings, borders
from recognizer.transcript import Transcript
from retrieval.languages import Language

BLANK: Form = ("", ())
LATEST_SECOND = 150 * 3600


def _numbering(*first: Hashable) -> defaultdict:
    """Gives each new key the next number."""
    return defaultdict(itertools.count(len(first)).__next__, zip(first, itertools.count()))


def _numbers(numbering: defaultdict, keys: Iterable[Hashable]) -> np.ndarray:
    return np.fromiter(map(numbering.__getitem__, keys), np.int32)


def _ranks(numbering: defaultdict, ordered: Sequence[Hashable]) -> np.ndarray:
    """For each number, the place of its key in `ordered`."""
    return _numbers(numbering, ordered).argsort().astype(np.int32)


class SegmentBuilder:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._forms, self._pieces, self._names = _numbering(BLANK), _numbering(""), _numbering()
        self._columns: defaultdict[str, list[np.ndarray]] = defaultdict(list)
        self._broadcasts: list[int] = []
        self._revisions: list[int] = []
        self._length = self._time = 0

    @property
    def is_full(self) -> bool:
        return segment.fullness(self._length, self._time) >= 1

    def add(self, broadcast: int, revision: int, transcript: Transcript) -> None:
        texts = [word.text for word in transcript.words]
        passage = passage_of(texts, self.language)
        seconds = np.array([word.start for word in transcript.words]).clip(0, LATEST_SECOND)
        clock = np.maximum.accumulate(np.append(0, np.rint(seconds[passage.words] * 1000))) + self._time
        self._append(clock=clock, mentions=_numbers(self._names, names_in(" ".join(texts), self.language)))
        self._add_passage(passage, "forms", "shown")
        self._add_asides(transcript, passage)
        self._broadcasts.append(broadcast)
        self._revisions.append(revision)
        self._length += len(clock)
        self._time = int(clock[-1]) + segment.PAUSE_MILLISECONDS

    def _append(self, **columns: np.ndarray) -> None:
        for name, values in columns.items():
            self._columns[name].append(values.astype(np.int32))

    def _add_passage(self, passage: Passage, forms: str, shown: str) -> None:
        self._columns[forms].append(_numbers(self._forms, [BLANK, *passage.forms]))
        self._columns[shown].append(_numbers(self._pieces, ["", *passage.pieces]))

    def _add_asides(self, transcript: Transcript, passage: Passage) -> None:
        if not passage.forms:
            return
        last = self._length + len(passage.forms)
        for aside in asides_of(transcript, self.language):
            firsts, lasts = passage.words.searchsorted([aside.firsts, aside.lasts]) + self._length + 1
            self._add_passage(aside.passage, "aside_forms", "aside_shown")
            self._append(
                origins=np.append(0, firsts.clip(max=last)),
                origin_ends=np.append(0, lasts),
                differs=np.append(0, aside.differs),
            )

    def _joined(self, *names: str) -> np.ndarray:
        """With a blank at the end, so that looking past the last word finds nothing."""
        return np.concatenate(
            [*(part for name in names for part in self._columns[name]), np.zeros(1, np.int32)]
        )

    def save(self, path: Path) -> None:
        forms = sorted(self._forms, key=lambda form: form[1])  # by first term, so that prefixes lie together
        row = _ranks(self._forms, forms)[self._joined("forms", "aside_forms")]
        names = sorted(self._names)
        arrays = {
            "broadcasts": np.array(self._broadcasts, np.int64),
            "revisions": np.array(self._revisions, np.int64),
            "starts": borders(map(len, self._columns["forms"])),
            "forms": row,
            "shown": self._joined("shown", "aside_shown"),
            "clock": self._joined("clock")[:-1],
            "origins": self._joined("origins"),
            "origin_ends": self._joined("origin_ends"),
            "differing": np.append(0, self._joined("differs")).cumsum().astype(np.int32),
            "mentions": _ranks(self._names, names)[self._joined("mentions")[:-1]],
            "mention_borders": borders(map(len, self._columns["mentions"])),
            **Strings.arrays("pieces", self._pieces),
            **Strings.arrays("names", names),
            **_postings(row),
            **_dictionary(forms),
        }
        facts = {"format": segment.FORMAT, "content": segment.CONTENT, "language": self.language.group}
        storage.save(path, facts, arrays)


def _postings(row: np.ndarray) -> Arrays:
    """Sorting form and position as one number is several times quicker than a stable `argsort`."""
    pairs = np.sort(row.astype(np.int64) << 32 | np.arange(len(row)))
    return {"postings": pairs.astype(np.int32), "posting_borders": borders(np.bincount(row).tolist())}


def _dictionary(forms: list[Form]) -> Arrays:
    forms_by_term = defaultdict(list)
    for number, (exact, terms) in enumerate(forms[1:], start=1):
        for term in (segment.EXACT + exact, *terms):
            forms_by_term[term].append(number)
    ordered = sorted(forms_by_term)
    return {
        **Strings.arrays("terms", ordered),
        "term_forms": np.array([number for term in ordered for number in forms_by_term[term]], np.int32),
        "term_form_borders": borders(len(forms_by_term[term]) for term in ordered),
        "term_lengths": np.array([min(len(term), 99) if term.isalpha() else -9 for term in ordered], np.int8),
        "term_letters": np.array(
            [term.isalpha() and segment.letters_of(term) for term in ordered], np.uint32
        ),
    }
