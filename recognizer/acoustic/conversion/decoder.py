"""The two small networks of the transducer: the predictor (an LSTM over tokens) and the joint."""

import numpy as np

from recognizer.acoustic.conversion.graph import FLOAT, INT64, Graph, Weights
from recognizer.acoustic.hearing import FRAME_WIDTH
from recognizer.acoustic.networks import STATE_PARTS


def build_predictor(graph: Graph, weights: Weights) -> None:
    """One token on. A state is the prediction, then each layer's output and cell."""
    op, lstm = graph.op, weights.below("decoder.lstm")
    tokens = graph.input("tokens", INT64, ["rows"])
    states = graph.input("states", FLOAT, ["rows", STATE_PARTS * FRAME_WIDTH])
    _, lower, lower_cell, upper, upper_cell = graph.split(states, STATE_PARTS, axis=1)

    # The first layer's input depends on the token alone, so it is a table.
    table = (
        weights["decoder.embedding.weight"] @ lstm["weight_ih_l0"].T + lstm["bias_ih_l0"] + lstm["bias_hh_l0"]
    )
    from_token = op("Cast", op("Gather", table.astype(np.float16), tokens), to=FLOAT)
    gates = op("Add", from_token, graph.bounded_linear(lower, lstm["weight_hh_l0"], signed=True))
    lower, lower_cell = _lstm_cell(graph, gates, lower_cell)

    together = np.concatenate([lstm["weight_ih_l1"], lstm["weight_hh_l1"]], axis=1)
    gates = graph.bounded_linear(op("Concat", lower, upper, axis=1), together, signed=True)
    upper, upper_cell = _lstm_cell(
        graph, op("Add", gates, lstm["bias_ih_l1"] + lstm["bias_hh_l1"]), upper_cell
    )

    projector = weights.below("decoder.decoder_projector")
    prediction = op("Add", graph.bounded_linear(upper, projector["weight"], signed=True), projector["bias"])
    graph.output("next_states", op("Concat", prediction, lower, lower_cell, upper, upper_cell, axis=1))


def build_joint(graph: Graph, weights: Weights, durations: int) -> None:
    """A frame plus a prediction to the probabilities of the next token and of its duration."""
    op, head = graph.op, weights.below("joint.head")
    weight, bias = head["weight"], head["bias"]
    hidden = op("Relu", graph.input("sums", FLOAT, ["rows", FRAME_WIDTH]))
    peak = op("Max", op("ReduceMax", hidden, [1]), np.array(1e-6, np.float32))
    # Softmax ignores what all tokens share, and without it the rest is quantized more finely.
    token_weight = weight[:-durations] - weight[:-durations].mean(axis=0)
    logits = op("Mul", graph.bounded_linear(op("Div", hidden, peak), token_weight, signed=False), peak)
    graph.output("tokens", op("Softmax", op("Add", logits, bias[:-durations])))
    graph.output("durations", op("Softmax", op("Gemm", hidden, weight[-durations:].T, bias[-durations:])))


def _lstm_cell(graph: Graph, gates: str, cell: str) -> tuple[str, str]:
    op = graph.op
    admit, keep, candidate, show = graph.split(gates, 4, axis=1)
    cell = op(
        "Add", op("Mul", op("Sigmoid", keep), cell), op("Mul", op("Sigmoid", admit), op("Tanh", candidate))
    )
    return op("Mul", op("Sigmoid", show), op("Tanh", cell)), cell
