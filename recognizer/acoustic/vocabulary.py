"""The model's word pieces.

Byte-pair encoding is done here because the `tokenizers` releases that the peers accept and its newest have
different interfaces.
"""

import json
import math
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np

UNKNOWN = 0


class Vocabulary:
    def __init__(self, path: Path) -> None:
        # A piece that opens a word starts with a space.
        model = json.loads(path.read_text(encoding="utf-8").replace("▁", " "))["model"]
        self.ids: dict[str, int] = model["vocab"]
        self.pieces = sorted(self.ids, key=self.ids.__getitem__)
        self.ends_word = np.array([piece[0] in " .,:!?" for piece in self.pieces])
        self.merge_ranks = {tuple(pair): rank for rank, pair in enumerate(model["merges"])}

    def spell(self, text: str) -> tuple[int, ...]:
        words = unicodedata.normalize("NFKC", text).replace("’", "'").split()
        return tuple(self.ids.get(piece, UNKNOWN) for word in words for piece in self._split(word))

    def mask(self, alphabet: Iterable[str]) -> np.ndarray:
        """1 for each piece that a language with these letters can use, else 0."""
        letters = {letter.lower() for letter in alphabet}

        def is_usable(piece: str) -> bool:
            is_control = piece.startswith("<") or any(mark in piece for mark in "¿¡")
            return not is_control and all(sign in letters for sign in piece.lower() if sign.isalpha())

        return np.array([is_usable(piece) for piece in self.pieces], np.float32)

    def _split(self, word: str) -> list[str]:
        # A letter that the model lacks sounds like its base letter.
        pieces = [
            " ",
            *(sign if sign in self.ids else unicodedata.normalize("NFD", sign)[0] for sign in word),
        ]
        while len(pieces) > 1:
            rank, at = min(
                (self.merge_ranks.get(pair, math.inf), at) for at, pair in enumerate(pairwise(pieces))
            )
            if rank == math.inf:
                break
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return pieces
