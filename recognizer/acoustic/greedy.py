"""Greedy decoding of several segments in step, so that they share each read of the weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recognizer.acoustic.hearing import Token
from recognizer.acoustic.networks import Transducer

MAX_TOKENS_PER_FRAME = 10
RUNNERS_UP = 4
LEAST_RUNNER_UP = 0.002
LEAST_TO_FOLLOW = 0.02  # a runner-up this likely is decoded on to the end of its word
MAX_FOLLOWED_TOKENS = 8


@dataclass
class Walk:
    """Hypotheses on their way through the frames, one to a row."""

    networks: Transducer
    frames: np.ndarray
    mask: np.ndarray
    states: np.ndarray
    positions: np.ndarray
    ends: np.ndarray

    def emissions(self) -> Iterator[tuple[int, np.ndarray, int]]:
        """(row, each token's share, duration) whenever a row is about to emit its likeliest token."""
        stalled = np.zeros_like(self.positions)
        while (rows := np.flatnonzero(self.positions < self.ends)).size:
            tokens, durations = self.networks.predict(self.states[rows], self.frames[self.positions[rows]])
            # A forbidden token gives way to the best allowed one, not to the blank: something was said.
            spoken = tokens.argmax(axis=1) != self.networks.blank
            steps = np.maximum(
                durations.argmax(axis=1), ~spoken | (stalled[rows] + 1 >= MAX_TOKENS_PER_FRAME)
            )
            if spoken.any():
                # Shares leave the blank out: it mostly means "a frame later", not "another word".
                shares = (tokens[spoken, :-1] + 1e-30) * self.mask
                shares /= shares.sum(axis=1, keepdims=True)
                yield from zip(rows[spoken].tolist(), shares, steps[spoken].tolist(), strict=True)
                self.states[rows[spoken]] = self.networks.advance(
                    self.states[rows[spoken]], shares.argmax(axis=1)
                )
            stalled[rows] = np.where(steps == 0, stalled[rows] + 1, 0)
            self.positions[rows] += steps


@dataclass(frozen=True)
class Fork:
    """A runner-up to follow. `ids` starts with it, and grows."""

    ids: list[int]
    state: np.ndarray
    position: int
    end: int


def decode(
    networks: Transducer, segments: Sequence[np.ndarray], mask: np.ndarray, ends_word: np.ndarray
) -> list[list[Token]]:
    """The likeliest tokens for each segment's frames, of those that `mask` allows.

    `ends_word` is true for the tokens that cannot continue a word.
    """
    ends = np.cumsum([len(frames) for frames in segments])
    starts = np.append(0, ends[:-1])
    walk = Walk(networks, np.concatenate(segments), mask, networks.start(len(segments)), starts.copy(), ends)
    paths: list[list[Token]] = [[] for _ in segments]
    forks = []
    for row, shares, duration in walk.emissions():
        best, *others = _ranked(shares)
        runners_up = tuple(([other], share) for other, share in others)
        paths[row].append(
            Token(best[0], int(walk.positions[row] - starts[row]), duration, best[1], runners_up)
        )
        forks += [
            Fork(ids, walk.states[row].copy(), walk.positions[row] + duration, ends[row])
            for ids, share in runners_up
            if share >= LEAST_TO_FOLLOW
        ]
    if forks:
        _follow(forks, walk, ends_word)
    return paths


def _ranked(shares: np.ndarray) -> list[tuple[int, float]]:
    likely = np.flatnonzero(shares >= min(LEAST_RUNNER_UP, shares.max()))
    ranked = likely[np.argsort(-shares[likely], kind="stable")][: 1 + RUNNERS_UP]
    return [(int(token), round(float(shares[token]), 4)) for token in ranked]


def _follow(forks: Sequence[Fork], main: Walk, ends_word: np.ndarray) -> None:
    states = main.networks.advance(
        np.stack([fork.state for fork in forks]), np.array([fork.ids[0] for fork in forks])
    )
    positions, ends = np.array([[fork.position for fork in forks], [fork.end for fork in forks]])
    for row, shares, _ in Walk(main.networks, main.frames, main.mask, states, positions, ends).emissions():
        token, ids = int(shares.argmax()), forks[row].ids
        if ends_word[token] or len(ids) == MAX_FOLLOWED_TOKENS:
            ends[row] = 0
        else:
            ids.append(token)
