"""The FastConformer encoder as two graphs: subsampling convolutions, then 24 conformer layers."""

import numpy as np

from recognizer.acoustic.conversion.graph import FLOAT, Graph, Weights, quantize
from recognizer.acoustic.encoder import MAX_FRAMES
from recognizer.acoustic.features import MEL_BANDS
from retrieval.progress import Progress

LAYERS, WIDTH, HEADS, HEAD_WIDTH = 24, 1024, 8, 128
CHANNELS = 256
SUBSAMPLED_WIDTH = CHANNELS * MEL_BANDS // 8
EPSILON = 1e-5


def build_subsampler(graph: Graph, weights: Weights) -> None:
    """[8 * frames, MEL_BANDS] features to [frames, SUBSAMPLED_WIDTH]."""
    layers = weights.below("encoder.subsampling.layers")

    def convolve(value: str, number: int, **attributes: object) -> str:
        return graph.op("Conv", value, layers[f"{number}.weight"], layers[f"{number}.bias"], **attributes)

    halving = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
    value = graph.op("Unsqueeze", graph.input("features", FLOAT, ["time", MEL_BANDS]), [0, 1])
    value = graph.op("Relu", convolve(value, 0, **halving))
    for number in (2, 5):
        value = graph.op("Relu", convolve(convolve(value, number, group=CHANNELS, **halving), number + 1))
    channels_last = graph.op("Transpose", value, perm=[0, 2, 3, 1])
    graph.output("subsampled", graph.op("Reshape", channels_last, [-1, SUBSAMPLED_WIDTH]))


def build_conformer(graph: Graph, weights: Weights, progress: Progress) -> None:
    """[frames, SUBSAMPLED_WIDTH] to [frames, FRAME_WIDTH], projected for the joint network."""
    value = graph.input("subsampled", FLOAT, ["frames", SUBSAMPLED_WIDTH])
    entry = weights.below("encoder.subsampling.linear")
    channels_last = entry["weight"].reshape(WIDTH, CHANNELS, -1).transpose(0, 2, 1).reshape(WIDTH, -1)
    positions = RelativePositions(graph, value)
    value = _exact_linear(graph, value, channels_last, entry["bias"])
    for number in range(LAYERS):
        value = _layer(graph, value, weights.below(f"encoder.layers.{number}"), positions)
        progress((number + 1) / LAYERS)
    projector = weights.below("encoder_projector")
    graph.output("frames", _exact_linear(graph, value, projector["weight"], projector["bias"]))


class RelativePositions:
    """Scores each pair of frames by how far apart they are."""

    def __init__(self, graph: Graph, frames: str) -> None:
        self.graph = graph
        distances = np.arange(MAX_FRAMES - 1, -MAX_FRAMES - 1, -1)
        angles = distances[:, None] / 10_000 ** (np.arange(0, WIDTH, 2) / WIDTH)
        self.sinusoids = (
            np.stack([np.sin(angles), np.cos(angles)], axis=-1).reshape(-1, WIDTH).astype(np.float32)
        )
        self.count = graph.op("Shape", frames, end=1)
        self.in_reach = graph.op("Sub", [MAX_FRAMES], self.count), graph.op("Add", [MAX_FRAMES], self.count)
        self.skewed_shape = graph.op("Concat", [HEADS], self.count, [-1], axis=0)
        self.skewed_start = graph.op("Sub", self.count, [1])

    def scores(self, queries: str, key_weight: np.ndarray) -> str:
        """[HEADS, frames, HEAD_WIDTH] queries to [HEADS, frames, frames] scores."""
        op = self.graph.op
        integers, scale = quantize(key_weight @ self.sinusoids.T)
        keys = op("Slice", integers.T.reshape(HEADS, HEAD_WIDTH, -1), *self.in_reach, [2])
        scaled = op("Mul", queries, scale.reshape(HEADS, 1, HEAD_WIDTH))
        by_distance = op("DynamicQuantizeMatMul", scaled, keys, np.array(1, np.float32))
        # Read with rows one shorter, each row moves one step: distances become frame numbers.
        flat = op("Slice", op("Reshape", by_distance, [HEADS, -1]), self.skewed_start, [-1], [1])
        return op("Slice", op("Reshape", flat, self.skewed_shape), [0], self.count, [2])


def _layer(graph: Graph, value: str, weights: Weights, positions: RelativePositions) -> str:
    def normalized(value: str, name: str) -> str:
        norm = weights.below(name)
        return graph.op("LayerNormalization", value, norm["weight"], norm["bias"], epsilon=EPSILON)

    value = graph.op("Add", value, _feed_forward(graph, value, weights, "feed_forward1"))
    attended = _attention(graph, normalized(value, "norm_self_att"), weights.below("self_attn"), positions)
    value = graph.op("Add", value, attended)
    value = graph.op("Add", value, _convolution(graph, normalized(value, "norm_conv"), weights.below("conv")))
    value = graph.op("Add", value, _feed_forward(graph, value, weights, "feed_forward2"))
    return normalized(value, "norm_out")


def _feed_forward(graph: Graph, value: str, layer: Weights, name: str) -> str:
    # A few channels of the norm are huge and have tiny weights. Moving the norm's offset behind the
    # product, and each channel's weight size before it, cuts the rounding error to a third at no cost.
    norm, weight = layer.below(f"norm_{name}"), layer[f"{name}.linear1.weight"]
    sizes = np.sqrt((weight**2).mean(axis=0)) + 1e-6
    balanced = graph.op("LayerNormalization", value, norm["weight"] * sizes, epsilon=EPSILON)
    hidden = _silu(graph, graph.linear(balanced, weight / sizes, weight @ norm["bias"]))
    return graph.rowwise_linear(hidden, 0.5 * layer[f"{name}.linear2.weight"])


def _attention(graph: Graph, value: str, weights: Weights, positions: RelativePositions) -> str:
    op, scale = graph.op, HEAD_WIDTH**-0.5
    together = np.concatenate(
        [scale * weights["q_proj.weight"], weights["k_proj.weight"], weights["v_proj.weight"]]
    )
    heads = op("Reshape", graph.linear(value, together), [-1, 3 * HEADS, HEAD_WIDTH])
    queries, keys, values = graph.split(op("Transpose", heads, perm=[1, 0, 2]), 3, axis=0)
    content_queries, position_queries = (
        op("Add", queries, scale * weights[f"bias_{kind}"][:, None]) for kind in "uv"
    )
    by_content = op("MatMul", content_queries, op("Transpose", keys, perm=[0, 2, 1]))
    by_position = positions.scores(position_queries, weights["relative_k_proj.weight"])
    mixed = op("MatMul", op("Softmax", op("Add", by_content, by_position)), values)
    return graph.linear(
        op("Reshape", op("Transpose", mixed, perm=[1, 0, 2]), [-1, WIDTH]), weights["o_proj.weight"]
    )


def _convolution(graph: Graph, value: str, weights: Weights) -> str:
    op = graph.op
    signal, gate = graph.split(graph.linear(value, weights["pointwise_conv1.weight"]), 2, axis=1)
    gated = op("Mul", signal, op("Sigmoid", gate))
    gain = weights["norm.weight"] / np.sqrt(weights["norm.running_var"] + EPSILON)
    kernel = (weights["depthwise_conv.weight"] * gain[:, None, None])[:, :, None]
    bias = weights["norm.bias"] - gain * weights["norm.running_mean"]
    # As an image one pixel high: the runtime has fast depthwise kernels for two dimensions only.
    image = op("Transpose", op("Reshape", gated, [1, 1, -1, WIDTH]), perm=[0, 3, 1, 2])
    image = op("Conv", image, kernel, bias, group=WIDTH, pads=[0, 4, 0, 4])
    mixed = op("Reshape", op("Transpose", image, perm=[0, 2, 3, 1]), [-1, WIDTH])
    return graph.linear(_silu(graph, mixed), weights["pointwise_conv2.weight"])


def _silu(graph: Graph, value: str) -> str:
    return graph.op("QuickGelu", value, alpha=1.0)


def _exact_linear(graph: Graph, value: str, weight: np.ndarray, bias: np.ndarray) -> str:
    return graph.op("Gemm", value, weight.T, bias)
