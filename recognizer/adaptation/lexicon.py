"""The fallback lexicon: a fixed number of words with spellings, pronunciations and frequencies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from recognizer.adaptation.phones import pronounce
from recognizer.adaptation.signatures import signatures
from retrieval.languages import Language

SIZE = 300_000
WIDTH = 36  # bytes; longer words are left out
# The news weighs as much as the general list once it has this many words.
GENERAL_WORDS = 20e6
UNKNOWN = 1e-9  # the frequency of a word that it lacks
_TEXT = f"S{WIDTH}"


@dataclass(frozen=True)
class Sighting:
    """A word as a batch of articles has it."""

    spelling: str
    votes: float = 0
    count: int = 0
    article_id: int = 0


@dataclass(frozen=True)
class Lexicon:
    """One row a word, in the order of the keys."""

    keys: np.ndarray
    spellings: np.ndarray
    phones: np.ndarray
    votes: np.ndarray  # for the spelling
    general: np.ndarray  # its share of the general word list
    counts: np.ndarray  # in the archive's news
    article_ids: np.ndarray  # the latest article that printed it, or 0
    letter_signatures: np.ndarray  # [2, rows]
    phone_signatures: np.ndarray

    @classmethod
    def of(cls, sightings: Mapping[str, Sighting], language: Language) -> Self:
        keys = sorted(key for key, seen in sightings.items() if _fits(key) and _fits(seen.spelling))
        seen = [sightings[key] for key in keys]
        spellings = [word.spelling for word in seen]
        key_column, phones = _column(keys), _column(pronounce(spellings, language))
        return cls(
            keys=key_column,
            spellings=_column(spellings),
            phones=phones,
            votes=np.array([word.votes for word in seen], np.float32),
            general=np.array([language.frequency(key) for key in keys], np.float32),
            counts=np.array([word.count for word in seen], np.float32),
            article_ids=np.array([word.article_id for word in seen], np.int64),
            letter_signatures=signatures(key_column),
            phone_signatures=signatures(phones),
        )

    def columns(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def rows(self, keys: Iterable[str]) -> np.ndarray:
        """Each key's row, or -1."""
        wanted = _column(key if _fits(key) else "" for key in keys)
        if not len(self.keys):
            return np.full(len(wanted), -1)
        rows = np.searchsorted(self.keys, wanted).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == wanted, rows, -1)

    def pronunciations(self, words: Sequence[str], language: Language) -> dict[str, str]:
        """Only words that it lacks, or spells otherwise, have to be pronounced now."""
        rows = self.rows(map(language.key, words))
        listed = rows[rows >= 0]
        phones = dict(zip(texts(self.spellings[listed]), texts(self.phones[listed]), strict=True))
        others = [word for word in words if word not in phones]
        return phones | dict(zip(others, pronounce(others, language), strict=True))

    def starting_with(self, prefix: str) -> range:
        start = prefix.encode()[: WIDTH - 1]
        return range(*np.searchsorted(self.keys, np.array([start, start + b"\xff"], _TEXT)))

    @cached_property
    def frequencies(self) -> np.ndarray:
        return (self.general * GENERAL_WORDS + self.counts) / (GENERAL_WORDS + self.counts.sum())

    def frequencies_of(self, keys: Iterable[str]) -> np.ndarray:
        rows = self.rows(keys)
        frequencies = np.full(len(rows), UNKNOWN)
        frequencies[rows >= 0] = self.frequencies[rows[rows >= 0]]
        return frequencies

    def with_news(self, sightings: Mapping[str, Sighting], language: Language, size: int = SIZE) -> Self:
        """Add a batch of articles. Their new words take the places of the rarest others."""
        rows = dict(zip(sightings, self.rows(sightings).tolist(), strict=True))
        respelled = {
            key: seen
            for key, seen in sightings.items()
            if rows[key] < 0 or self._is_outvoted(rows[key], seen)
        }
        fresh = self.of(respelled, language)
        columns = zip(self.columns().values(), fresh.columns().values(), strict=True)
        both = type(self)(*(np.concatenate(pair, axis=-1) for pair in columns))
        kept = [(rows[key], seen) for key, seen in sightings.items() if key not in respelled]
        both._count(kept)
        return both._merged(len(self.keys), self.rows(texts(fresh.keys)), size)

    def _is_outvoted(self, row: int, seen: Sighting) -> bool:
        is_unsure = seen.votes < 1 and self.general[row] > 0  # seen only where any word has a capital
        return (
            seen.votes > self.votes[row] and not is_unsure and seen.spelling.encode() != self.spellings[row]
        )

    def _count(self, sightings: Sequence[tuple[int, Sighting]]) -> None:
        for row, seen in sightings:
            agrees = seen.spelling.encode() == self.spellings[row]
            self.votes[row] += seen.votes if agrees else -seen.votes
            self.counts[row] += seen.count
            self.article_ids[row] = seen.article_id

    def _merged(self, first_fresh: int, replaced: np.ndarray, size: int) -> Self:
        """The rows from `first_fresh` on are new, or stand for the rows `replaced`."""
        self.counts[first_fresh:][replaced >= 0] += self.counts[replaced[replaced >= 0]]
        worth = self.frequencies.copy()
        worth[first_fresh:][np.argsort(-worth[first_fresh:])[: size // 4]] += 1
        worth[replaced[replaced >= 0]] = 0
        rows = np.sort(np.argsort(-worth, kind="stable")[: min(size, np.count_nonzero(worth))])
        rows = rows[np.argsort(self.keys[rows], kind="stable")]
        return type(self)(*(column.take(rows, axis=-1) for column in self.columns().values()))


def general_lexicon(language: Language, size: int = SIZE) -> Lexicon:
    words = reversed(language.frequent_words(size))  # of two spellings, the commoner wins
    return Lexicon.of({language.key(word): Sighting(word) for word in words}, language)


def texts(column: np.ndarray) -> list[str]:
    return [text.decode() for text in column.tolist()]


def _column(words: Iterable[str]) -> np.ndarray:
    return np.array([word.encode() for word in words], _TEXT)


def _fits(word: str) -> bool:
    return 0 < len(word.encode()) <= WIDTH
