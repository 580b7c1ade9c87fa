"""The transducer's forward algorithm for many token sequences at once, pruned.

The sequences form a tree, so a shared beginning is computed once. The tree is walked one token deep at a
time. For each node, `mass[node, t]` is the probability of having emitted its tokens and standing at frame t.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from recognizer.acoustic.networks import DURATIONS, Transducer

END = -1  # as a last token: nothing more is said in the window
BEAM = np.exp(-5.0)  # a frame is skipped if it could add only this share to what a token has gathered
LEAST_LOG_PROBABILITY = -200.0
ROWS_PER_RUN = 96  # their probabilities then stay in the processor's cache


@dataclass(frozen=True)
class Window:
    """A stretch of frames, the predictor's state at its start, and the sequences to score on it."""

    frames: np.ndarray
    state: np.ndarray
    sequences: Sequence[Sequence[int]]
    floors: ArrayLike  # a sequence is abandoned once its log-probability is below its floor


@dataclass(frozen=True)
class Nodes:
    states: np.ndarray
    mass: np.ndarray  # column `widths[node]` collects what has left the window
    offsets: np.ndarray  # where each node's window starts among all frames
    widths: np.ndarray


@dataclass(frozen=True)
class Edges:
    """One more token from a node, ordered by node. Every node has at least one."""

    parents: np.ndarray
    tokens: np.ndarray
    floors: np.ndarray


def log_probabilities(networks: Transducer, windows: Sequence[Window]) -> list[np.ndarray]:
    """For each window, each sequence's log-probability over all alignments, or -inf if abandoned.

    Each window needs a frame and a sequence, and each sequence a token.
    """
    frames, nodes = np.concatenate([window.frames for window in windows]), _roots(windows)
    counts = [len(window.sequences) for window in windows]
    sequences = [sequence for window in windows for sequence in window.sequences]
    floors = np.exp(np.concatenate([window.floors for window in windows]).clip(LEAST_LOG_PROBABILITY, 1))
    lengths, results = np.array([len(sequence) for sequence in sequences]), np.full(len(sequences), -np.inf)
    alive, node_of = np.arange(len(sequences)), np.repeat(np.arange(len(windows)), counts)
    for depth in range(lengths.max()):
        edges, edge_of = _edges(node_of, np.array([sequences[at][depth] for at in alive]), floors[alive])
        mass = _emit(networks, frames, nodes, edges)
        totals = mass.sum(axis=1)[edge_of]
        standing, complete = totals >= floors[alive], lengths[alive] == depth + 1
        results[alive[standing & complete]] = np.log(totals[standing & complete])
        alive = alive[standing & ~complete]
        if not len(alive):
            break
        taken, node_of = np.unique(edge_of[standing & ~complete], return_inverse=True)
        parents = edges.parents[taken]
        states = networks.advance(nodes.states[parents], edges.tokens[taken])
        nodes = Nodes(states, mass[taken], nodes.offsets[parents], nodes.widths[parents])
    return np.split(results, np.cumsum(counts)[:-1])


def _roots(windows: Sequence[Window]) -> Nodes:
    widths = np.array([len(window.frames) for window in windows])
    mass = np.zeros((len(windows), widths.max() + 1))
    mass[:, 0] = 1
    return Nodes(np.stack([window.state for window in windows]), mass, widths.cumsum() - widths, widths)


def _edges(nodes: np.ndarray, tokens: np.ndarray, floors: np.ndarray) -> tuple[Edges, np.ndarray]:
    _, first, edge_of = np.unique((nodes << 32) + tokens - END, return_index=True, return_inverse=True)
    lowest = np.full(len(first), np.inf)
    np.minimum.at(lowest, edge_of, floors)
    return Edges(nodes[first], tokens[first], lowest), edge_of


def _emit(networks: Transducer, frames: np.ndarray, nodes: Nodes, edges: Edges) -> np.ndarray:
    """[edges, frames] mass after each edge's token. Uses up the nodes' mass, earliest frame first."""
    waiting, emitted = nodes.mass, np.zeros((len(edges.tokens), nodes.mass.shape[1]))
    inside = np.arange(waiting.shape[1]) < nodes.widths[:, None]
    first_edges = np.searchsorted(edges.parents, np.arange(len(waiting)))
    ending = np.flatnonzero(edges.tokens == END)
    while True:
        emitted[ending, 0] = waiting[edges.parents[ending], nodes.widths[edges.parents[ending]]]
        # A tenth of the floor, since several frames can add up to it.
        worthwhile = np.minimum.reduceat(
            np.maximum(edges.floors / 10, emitted.sum(axis=1) * BEAM), first_edges
        )
        live = (waiting > worthwhile[:, None]) & inside
        rows = np.flatnonzero(live.any(axis=1))
        if not len(rows):
            return emitted
        for start in range(0, len(rows), ROWS_PER_RUN):
            some = rows[start : start + ROWS_PER_RUN]
            _step(networks, frames, nodes, edges, emitted, some, live[some].argmax(axis=1))


def _step(
    networks: Transducer,
    frames: np.ndarray,
    nodes: Nodes,
    edges: Edges,
    emitted: np.ndarray,
    rows: np.ndarray,
    times: np.ndarray,
) -> None:
    """Spread the mass at (rows, times) over the edges' tokens and, by the blank, over later frames."""
    tokens, durations = networks.predict(nodes.states[rows], frames[nodes.offsets[rows] + times])
    moving = nodes.mass[rows, times][:, None] * durations
    nodes.mass[rows, times] = 0
    landings = np.minimum(times[:, None] + np.arange(DURATIONS), nodes.widths[rows, None])
    np.add.at(nodes.mass, (rows[:, None], landings[:, 1:]), moving[:, 1:] * tokens[:, [networks.blank]])
    leaving = np.flatnonzero(np.isin(edges.parents, rows, kind="table") & (edges.tokens != END))
    row_of = np.searchsorted(rows, edges.parents[leaving])
    chances = tokens[row_of, edges.tokens[leaving]]
    np.add.at(emitted, (leaving[:, None], landings[row_of]), moving[row_of] * chances[:, None])
