"""Bit signatures of words, which find a word's likely neighbours among all of a lexicon's."""

import numpy as np

_SCATTER = np.uint32(2654435761)  # Knuth's multiplicative hash


def signatures(words: np.ndarray) -> np.ndarray:
    """[2, words]: a bit for each letter that a word has, and one for each pair of neighbouring letters."""
    letters = words.view(np.uint8).reshape(len(words), words.itemsize)
    bits = np.zeros((2, len(words)), np.uint64)
    previous = np.zeros(len(words), np.uint32)
    for at in range(words.itemsize):
        letter = letters[:, at].astype(np.uint32)
        pair = ((previous << 8 | letter) * _SCATTER) >> 26
        bits[0] |= (letter > 0).astype(np.uint64) << (letter & 63)
        bits[1] |= (previous + letter > 0).astype(np.uint64) << pair
        previous = letter
    return bits


def nearest(signature: np.ndarray, among: np.ndarray, count: int) -> np.ndarray:
    """The `count` rows whose signatures differ from this one in the fewest bits."""
    apart = np.bitwise_count(among[0] ^ signature[0]) + np.bitwise_count(among[1] ^ signature[1])
    if len(apart) <= count:
        return np.arange(len(apart))
    limit = int(apart.min()) + 4
    while np.count_nonzero(apart <= limit) < count:
        limit += 1
    rows = np.flatnonzero(apart <= limit)
    return rows[np.argsort(apart[rows], kind="stable")[:count]]
