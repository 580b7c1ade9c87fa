"""KenLM's binary format (version 5, probing hash tables), which it maps into memory instead of parsing.

KenLM's wheel lacks the `build_binary` program. A test checks this writer against KenLM's own reading of ARPA.
"""

import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from recognizer.ngram.trigrams import BITS, Ints, Order, Trigrams, ending_of, log10

_MAGIC = b"mmap lm http://kheafield.com/code format version 5\n"
_SPARSENESS = np.float32(1.5)  # buckets for each entry
_MURMUR, _MURMUR_SHIFT = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
_MIX_HASH, _MIX_WORD = np.uint64(8978948897894561157), np.uint64(17894857484156487943)


def write_binary(model: Trigrams, path: Path) -> None:
    unigrams, bigrams, trigrams = model.orders
    size = len(model.words)
    with path.open("wb") as file:
        file.write(struct.pack("=56s3f3IQ", _MAGIC, 0, 1, -0.5, 1, 2**32 - 1, 0, 1))
        file.write(struct.pack("=B3xfi?3xI", len(model.orders), _SPARSENESS, 0, False, 0))
        file.write(struct.pack("=3Q4x", *(len(order.grams) for order in model.orders)))
        file.write(struct.pack("=II", 0, size))
        file.write(_table(_murmur(model.words[1:]), np.arange(1, size, dtype=np.uint32)[:, None], size))
        file.write(_weights(unigrams).tobytes() + bytes(8))
        file.write(_table(_gram_hashes(bigrams.grams, 2), _weights(bigrams), len(bigrams.grams)))
        file.write(_table(_gram_hashes(trigrams.grams, 3), -_weights(trigrams)[:, :1], len(trigrams.grams)))


def _weights(order: Order) -> np.ndarray:
    """Sign bits are flags: a positive probability and a back-off of +0 say that longer n-grams may exist."""
    columns = np.abs(log10(order.probabilities)), log10(order.backoffs) + 0.0
    return np.stack(columns, axis=1).astype(np.float32)


def _table(hashes: np.ndarray, values: np.ndarray, capacity: int) -> bytes:
    """Linear probing, all at once: in the order of their buckets, entries take the next free one."""
    buckets = max(capacity + 1, int(_SPARSENESS * np.float32(capacity)))
    table = np.zeros(buckets, [("hash", np.uint64), ("value", values.dtype, values.shape[1:])])
    wanted = (hashes % np.uint64(buckets)).astype(np.int64)
    order, rank = np.argsort(wanted), np.arange(len(hashes))
    slots = np.maximum.accumulate(wanted[order] - rank) + rank
    wraps = slots >= buckets
    is_free = np.ones(buckets, bool)
    is_free[slots[~wraps]] = False
    slots[wraps] = np.flatnonzero(is_free)[: wraps.sum()]
    table["hash"][slots], table["value"][slots] = hashes[order], values[order]
    return table.tobytes()


def _gram_hashes(grams: Ints, length: int) -> np.ndarray:
    hashes = ending_of(grams, 1).astype(np.uint64)
    for back in range(1, length):
        word = ending_of(grams >> BITS * back, 1).astype(np.uint64)
        hashes = hashes * _MIX_HASH ^ (word + np.uint64(1)) * _MIX_WORD
    return hashes


def _murmur(words: Sequence[str]) -> np.ndarray:
    """MurmurHash64A of each word, with seed 0."""
    encoded = [word.encode() for word in words]
    lengths = np.fromiter(map(len, encoded), np.uint64)
    width = int(lengths.max()) // 8 + 1
    blocks = np.array(encoded, f"S{8 * width}").view(np.uint64).reshape(-1, width)
    hashes = lengths * _MURMUR
    for index, block in enumerate(blocks.T):
        mixed = block * _MURMUR
        mixed = np.where(lengths >= 8 * index + 8, (mixed ^ mixed >> _MURMUR_SHIFT) * _MURMUR, block)
        hashes = np.where(lengths > 8 * index, (hashes ^ mixed) * _MURMUR, hashes)
    hashes = (hashes ^ hashes >> _MURMUR_SHIFT) * _MURMUR
    return hashes ^ hashes >> _MURMUR_SHIFT
