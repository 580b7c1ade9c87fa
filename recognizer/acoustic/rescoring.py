"""How well other words fit the audio of a span, from cached frames and the small networks alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from recognizer.acoustic.forward import END, Window, log_probabilities
from recognizer.acoustic.hearing import Segment
from recognizer.acoustic.model import Model, load_model
from recognizer.acoustic.networks import Transducer

CONTEXT_TOKENS = 2  # scored after the span, so that a candidate has to cover all of its audio
SPARE_FRAMES = 4
SPANS_PER_BATCH = 48  # bounds the memory


@dataclass(frozen=True)
class Span:
    """`segment.words[first:last]` and texts that might stand there, with their capitals and marks.

    A candidate whose result would be below its floor is abandoned early, and gets -inf.
    """

    segment: Segment
    first: int
    last: int
    candidates: Sequence[str]
    floors: Sequence[float] | None = None

    @property
    def first_token(self) -> int:
        return self.segment.words[self.first].first_token

    @property
    def end_token(self) -> int:
        return self.segment.words[self.last - 1].end_token


def rescore(spans: Sequence[Span], model: Model | None = None) -> list[np.ndarray]:
    """For each span, each candidate's natural log-likelihood less that of the heard words."""
    asked = [span for span in spans if span.candidates]
    results = (
        result
        for start in range(0, len(asked), SPANS_PER_BATCH)
        for result in _rescore_batch(asked[start : start + SPANS_PER_BATCH], model or load_model())
    )
    return [next(results) if span.candidates else np.zeros(0) for span in spans]


def _rescore_batch(spans: Sequence[Span], model: Model) -> list[np.ndarray]:
    states = _states_before(spans, model.networks)
    heard = [_heard_window(span, state) for span, state in zip(spans, states, strict=True)]
    baselines = [float(scores[0]) for scores in log_probabilities(model.networks, heard)]
    offered = [
        replace(
            window,
            sequences=[model.vocabulary.spell(text) + _context(span) for text in span.candidates],
            floors=np.add([-np.inf] * len(span.candidates) if span.floors is None else span.floors, baseline),
        )
        for span, window, baseline in zip(spans, heard, baselines, strict=True)
    ]
    scores = log_probabilities(model.networks, offered)
    return [score - baseline for score, baseline in zip(scores, baselines, strict=True)]


def _heard_window(span: Span, state: np.ndarray) -> Window:
    tokens, context = span.segment.tokens, _context(span)
    before = tokens[span.first_token - 1] if span.first_token else None
    start = before.frame + before.duration if before else 0
    end = None if END in context else tokens[span.end_token + CONTEXT_TOKENS - 1].frame + 1 + SPARE_FRAMES
    heard = tuple(token.id for token in tokens[span.first_token : span.end_token])
    return Window(span.segment.frames[start:end], state, [heard + context], [-np.inf])


def _context(span: Span) -> tuple[int, ...]:
    following = span.segment.tokens[span.end_token : span.end_token + CONTEXT_TOKENS]
    return (*(token.id for token in following), END)[:CONTEXT_TOKENS]


def _states_before(spans: Sequence[Span], networks: Transducer) -> np.ndarray:
    """The predictor's state at each span's start, from one walk along all of their segments."""
    segments = list(dict.fromkeys(span.segment for span in spans))
    row_of = {segment: row for row, segment in enumerate(segments)}
    starting, needed = defaultdict(list), np.zeros(len(segments), int)
    for number, span in enumerate(spans):
        starting[span.first_token].append(number)
        needed[row_of[span.segment]] = max(needed[row_of[span.segment]], span.first_token)
    states, results = networks.start(len(segments)), networks.start(len(spans))
    for depth in range(needed.max()):
        rows = np.flatnonzero(needed > depth)
        states[rows] = networks.advance(
            states[rows], np.array([segments[row].tokens[depth].id for row in rows])
        )
        for number in starting[depth + 1]:
            results[number] = states[row_of[spans[number].segment]]
    return results
