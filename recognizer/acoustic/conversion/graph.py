"""A small writer of ONNX graphs that streams the weights to disk as they are added."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import helper, numpy_helper
from safetensors import safe_open

FLOAT, INT64 = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64
RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "MatMulIntegerToFloat", "QuickGelu"}
WEIGHT_LIMIT = 63  # AVX2 adds pairs of products in 16 bits, which ±127 would overflow
LEAST_PEAK = 2.0  # so that scaling a quiet row up does not widen the range below zero
PAGE = 4096

Operand = str | np.ndarray | Sequence[int]  # a value of the graph, a constant, or constant indices


class Weights:
    """The tensors of a safetensors file below one prefix."""

    def __init__(self, path: Path, prefix: str = "") -> None:
        self.path, self.prefix = path, prefix

    def below(self, name: str) -> "Weights":
        return Weights(self.path, f"{self.prefix}{name}.")

    def __getitem__(self, name: str) -> np.ndarray:
        # Mapped anew for each tensor, so that the whole file is never resident.
        with safe_open(self.path, "np") as tensors:
            return np.asarray(tensors.get_tensor(self.prefix + name))


def quantize(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Turn [outputs, inputs] floats into [inputs, outputs] integers and one scale per output."""
    scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / WEIGHT_LIMIT
    return np.rint(weight / scale[:, None]).astype(np.int8).T, scale.astype(np.float32)


class Graph:
    def __init__(self, weight_file: BinaryIO) -> None:
        self.weight_file = weight_file
        self.names = (f"v{number}" for number in count())
        self.proto = onnx.GraphProto(name="airdate")

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self.proto.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self.proto.node.append(helper.make_node("Identity", [value], [name]))
        self.proto.output.append(helper.make_tensor_value_info(name, FLOAT, None))

    def op(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        return self.op_with_outputs(operator, [next(self.names)], *operands, **attributes)[0]

    def op_with_outputs(
        self, operator: str, outputs: list[str], *operands: Operand, **attributes: Any
    ) -> list[str]:
        inputs = [
            value if isinstance(value, str) else self._constant(np.asarray(value)) for value in operands
        ]
        domain = "com.microsoft" if operator in RUNTIME_OPERATORS else ""
        self.proto.node.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))
        return outputs

    def split(self, value: str, parts: int, axis: int) -> list[str]:
        outputs = [next(self.names) for _ in range(parts)]
        return self.op_with_outputs("Split", outputs, value, axis=axis, num_outputs=parts)

    def linear(self, value: str, weight: np.ndarray, bias: np.ndarray | None = None) -> str:
        """An int8 product that finds the range of its input as it runs."""
        integers, scale = quantize(weight.reshape(len(weight), -1))
        return self.op("DynamicQuantizeMatMul", value, integers, scale, "", "" if bias is None else bias)

    def rowwise_linear(self, value: str, weight: np.ndarray) -> str:
        """For inputs with rare tall peaks, which would coarsen all rows if they shared one range."""
        peak = self.op("Max", self.op("ReduceMax", value, [1]), np.array(LEAST_PEAK, np.float32))
        return self.op("Mul", self.linear(self.op("Div", value, peak), weight), peak)

    def bounded_linear(self, value: str, weight: np.ndarray, *, signed: bool) -> str:
        """An int8 product of values in [-1, 1] or [0, 1]. No row's result depends on its batch."""
        step, zero = (
            np.array(1 / (127 if signed else 255), np.float32),
            np.array(128 if signed else 0, np.uint8),
        )
        integers, scale = quantize(weight)
        return self.op(
            "MatMulIntegerToFloat", self.op("QuantizeLinear", value, step, zero), integers, step, scale, zero
        )

    def _constant(self, array: np.ndarray) -> str:
        tensor = numpy_helper.from_array(array, next(self.names))
        if array.nbytes > PAGE:
            offset = self.weight_file.seek(-self.weight_file.tell() % PAGE, 1)
            self.weight_file.write(tensor.raw_data)
            # A new message: clearing a field would not give its memory back.
            tensor = onnx.TensorProto(name=tensor.name, dims=tensor.dims, data_type=tensor.data_type)
            tensor.data_location = onnx.TensorProto.EXTERNAL
            place = {"location": Path(self.weight_file.name).name, "offset": offset, "length": array.nbytes}
            for key, value in place.items():
                tensor.external_data.add(key=key, value=str(value))
        self.proto.initializer.append(tensor)
        return tensor.name


@contextmanager
def writing_graph(path: Path) -> Iterator[Graph]:
    with path.with_suffix(".weights").open("wb") as weight_file:
        graph = Graph(weight_file)
        yield graph
    operator_sets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    path.write_bytes(
        helper.make_model(graph.proto, opset_imports=operator_sets, ir_version=9).SerializeToString()
    )
