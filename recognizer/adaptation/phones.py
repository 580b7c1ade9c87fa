"""Pronunciations as strings of one letter a phone, and the edit distance that weighs their differences."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np

from retrieval.languages import Language

# A phone has the features in whose rows it stands.
FEATURES = {
    "vowel": "iɪyʏɨʉᵻɯuʊeøɘɵɤoəɚɛœɜɝʌɔæɐaɑɒ",
    "high": "iɪyʏɨʉᵻɯuʊjwɥ",
    "low": "æɐaɑɒ",
    "front": "iɪyʏᵻeøɛœæjɥ",
    "back": "ɯuʊɤoʌɔɑɒw",
    "round": "yʏʉuʊøɵoœɔɒwɥ",
    "lax": "ɪʏᵻʊəɚɛœɜɝʌɔɐ",
    "voiced": "iɪyʏɨʉᵻɯuʊeøɘɵɤoəɚɛœɜɝʌɔæɐaɑɒbdɡgɟvβðzʒʑʐʝɣɦmɱnɲŋlɫɭʎrɾɹʀʁjwɥʋ",
    "stop": "pbtdkɡgcɟqʔɾ",
    "fricative": "fvβθðszʃʒɕʑʂʐçʝxɣχhɦʁɬ",
    "sibilant": "szʃʒɕʑʂʐ",
    "nasal": "mɱnɲŋ",
    "lateral": "lɫɭʎɬ",
    "rhotic": "rɾɹʀʁɚɝ",
    "labial": "pbfvβmɱwɥʋ",
    "coronal": "tdθðszʃʒɕʑʂʐnlɫɭɬrɾɹ",
    "palatal": "cɟʃʒɕʑʂʐçʝɲʎjɥ",
    "dorsal": "kɡgqŋxɣχʀʁ",
}
NOTHING = 0  # the code of the missing side of an insertion or a deletion
_CODES = {phone: code for code, phone in enumerate(sorted(set("".join(FEATURES.values()))), start=33)}
CODE_COUNT = 33 + len(_CODES)
_VOWELS = re.compile(f"[{re.escape(''.join(chr(_CODES[vowel]) for vowel in FEATURES['vowel']))}]+")
UNRELATED_AT = 4  # phones that differ in so many features cost a whole substitution


def pronounce(words: Sequence[str], language: Language) -> list[str]:
    """Length and other marks are dropped; diphthongs and affricates count as two phones."""
    return ["".join(map(_coded, phones)) for phones in language.pronounce(words)]


def skeleton(phones: str) -> str:
    """The consonants, and where vowels stand between them: Shannon has Shannen's, Iran has not Iraq's."""
    return _VOWELS.sub(" ", phones)


@cache
def _coded(phone: str) -> str:
    letters = (sign if sign in _CODES else unicodedata.normalize("NFD", sign)[0] for sign in phone)
    return "".join(chr(_CODES[letter]) for letter in letters if letter in _CODES)


@cache
def feature_costs() -> np.ndarray:
    """[heard, said]: the Hamming distance of two phones' features, as a share of a substitution."""
    has = np.zeros((CODE_COUNT, len(FEATURES)), bool)
    for column, phones in enumerate(FEATURES.values()):
        has[[_CODES[phone] for phone in phones], column] = True
    costs = np.minimum((has[:, None] != has[None]).sum(axis=2) / UNRELATED_AT, 1).astype(np.float32)
    costs[NOTHING, 1:] = costs[1:, NOTHING] = 1
    return costs


def distances(heard: Sequence[str], said: Sequence[str], costs: np.ndarray) -> np.ndarray:
    """The edit distance of each pair under `costs[heard, said]`, all pairs at once."""
    rows, columns = _padded(heard), _padded(said)
    heard_lengths, said_lengths = (np.count_nonzero(codes, axis=1) for codes in (rows, columns))
    inserted = np.pad(costs[NOTHING, columns].cumsum(axis=1), ((0, 0), (1, 0)))
    best = inserted.copy()
    for at in range(rows.shape[1]):
        live = np.flatnonzero(heard_lengths > at)
        phone, above = rows[live, at, None], best[live]
        row = above + costs[phone, NOTHING]
        row[:, 1:] = np.minimum(row[:, 1:], above[:, :-1] + costs[phone, columns[live]])
        best[live] = np.minimum.accumulate(row - inserted[live], axis=1) + inserted[live]
    return best[np.arange(len(best)), said_lengths]


def _padded(pronunciations: Sequence[str]) -> np.ndarray:
    texts = np.array(pronunciations, dtype=str)
    return texts.view(np.uint32).reshape(len(texts), texts.itemsize // 4)
