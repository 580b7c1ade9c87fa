import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.acoustic import forward
from recognizer.acoustic.forward import END, Window, log_probabilities
from recognizer.acoustic.greedy import MAX_TOKENS_PER_FRAME, decode
from tests.recognizer.acoustic.made_up import Table

seeds = st.integers(0, 10_000)
sequences = st.lists(
    st.tuples(st.lists(st.integers(0, 2), min_size=1, max_size=3), st.sampled_from([[], [END]])).map(
        lambda parts: parts[0] + parts[1]
    ),
    min_size=1,
    max_size=6,
)
EVERY_PIECE = np.ones(3, bool)


def over_all_alignments(table, sequence, frame, end, last):
    if not sequence or frame >= end:
        return float(sequence in ([], [END]))
    tokens, durations = table.tokens[last, frame], table.durations[last, frame]
    total = 0
    for step, chance in enumerate(durations):
        if step:
            total += chance * tokens[-1] * over_all_alignments(table, sequence, frame + step, end, last)
        if (token := sequence[0]) != END:
            total += (
                chance * tokens[token] * over_all_alignments(table, sequence[1:], frame + step, end, token)
            )
    return total


def window(table, first, end, candidates, floor=-np.inf):
    return Window(table.frames(first, end), table.start(1)[0], candidates, [floor] * len(candidates))


@given(seeds, sequences, sequences)
def test_without_pruning_the_forward_pass_sums_every_alignment(monkeypatch, seed, some, others):
    monkeypatch.setattr(forward, "BEAM", 0)
    table, asked = Table.random(seed, 8), [(0, 5, some), (5, 8, others)]
    results = log_probabilities(table, [window(table, *each) for each in asked])
    for (first, end, candidates), scores in zip(asked, results, strict=True):
        expected = [over_all_alignments(table, each, first, end, table.blank) for each in candidates]
        assert scores == pytest.approx(np.log(expected))


@given(seeds, sequences)
def test_a_floor_abandons_only_what_is_below_it_or_near(seed, candidates):
    table, floor = Table.random(seed, 5), -5
    [scores] = log_probabilities(table, [window(table, 0, 5, candidates, floor)])
    for candidate, score in zip(candidates, scores, strict=True):
        exact = np.log(over_all_alignments(table, candidate, 0, 5, table.blank))
        if exact < floor:
            assert score == -np.inf
        elif exact > floor + 1:
            assert exact - 0.5 < score < exact + 1e-9


@given(seeds)
def test_segments_decoded_together_give_what_each_gives_alone(seed):
    table = Table.random(seed, 40)
    segments = [table.frames(0, 3), table.frames(3, 30), table.frames(30)]
    alone = [decode(table, [frames], np.ones(3), EVERY_PIECE)[0] for frames in segments]
    assert decode(table, segments, np.ones(3), EVERY_PIECE) == alone


def always(tokens, durations, frames):
    return Table(np.tile(tokens, (4, frames, 1)), np.tile(durations, (4, frames, 1)))


def test_a_forbidden_piece_gives_way_to_the_next_piece_and_not_to_silence():
    table = always([0.6, 0.09, 0.01, 0.3], [0, 1, 0, 0, 0], frames=1)
    [[token]] = decode(table, [table.frames()], np.array([0, 1, 1]), EVERY_PIECE)
    assert (token.id, token.probability, token.runners_up) == (1, 0.9, (([2], 0.1),))


def test_a_model_that_stays_on_one_frame_is_moved_on():
    table = always([1.0, 0, 0, 0], [1, 0, 0, 0, 0], frames=2)
    [tokens] = decode(table, [table.frames()], np.ones(3), EVERY_PIECE)
    assert [token.frame for token in tokens] == [0] * MAX_TOKENS_PER_FRAME + [1] * MAX_TOKENS_PER_FRAME
