"""Scoring with KenLM."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import kenlm
import numpy as np

from recognizer.ngram.binary import write_binary
from recognizer.ngram.trigrams import Floats, Trigrams


class Scores(NamedTuple):
    """For each word of some rows, one row after another."""

    probabilities: Floats
    matched: np.ndarray  # the length of the longest n-gram found; 0 for an unknown word


class Scorer:
    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.load_method, config.show_progress = kenlm.LoadMethod.LAZY, False
        self._model = kenlm.Model(str(path), config)

    @classmethod
    def of(cls, model: Trigrams) -> Self:
        with TemporaryDirectory() as folder:  # the mapping outlives the file
            write_binary(model, Path(folder, "model"))
            return cls(Path(folder, "model"))

    def __contains__(self, word: object) -> bool:
        return word in self._model

    def scores(self, rows: Iterable[Sequence[str]]) -> Scores:
        """A row that is a whole sentence has its markers in it: "<s>" first and "</s>" last."""
        scored = (self._model.full_scores(" ".join(row), False, False) for row in rows)
        logs, lengths, is_unknown = (
            np.fromiter(chain(*map(chain.from_iterable, scored)), float).reshape(-1, 3).T
        )
        return Scores(10**logs, (lengths * (1 - is_unknown)).astype(int))
