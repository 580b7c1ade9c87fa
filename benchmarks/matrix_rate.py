"""The rate of int8 matrix products on all cores, and the speed that it would allow if nothing else ran.

python -m benchmarks.matrix_rate
"""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recognizer.acoustic.conversion.encoder import LAYERS, WIDTH
from recognizer.acoustic.conversion.graph import FLOAT, writing_graph
from recognizer.acoustic.hearing import FRAME_SECONDS
from recognizer.acoustic.runtime import open_session
from recognizer.acoustic.streams import in_parallel, usable_cores

# (inputs, outputs) of a layer's products in units of WIDTH: two feed-forward blocks, attention, convolution.
PRODUCTS = [(1, 4), (4, 1), (1, 4), (4, 1), (1, 3), (1, 1), (1, 2), (1, 1)]
OPERATIONS_PER_FRAME_AND_LAYER = 2 * WIDTH**2 * sum(inputs * outputs for inputs, outputs in PRODUCTS)
FRAMES = 240  # an excerpt of the usual length
RUNS_PER_CORE, ROUNDS = 60, 3


@dataclass(frozen=True)
class MatrixRate:
    cores: int
    operations_per_second: float

    @property
    def ceiling(self) -> float:
        """Seconds of audio a second, with no silence skipped."""
        return self.operations_per_second * FRAME_SECONDS / (LAYERS * OPERATIONS_PER_FRAME_AND_LAYER)

    def __str__(self) -> str:
        return (
            f"int8 products on {self.cores} cores: {self.operations_per_second / 1e9:.0f} Gop/s, "
            f"a ceiling of {self.ceiling:.1f} times real time"
        )


def measure() -> MatrixRate:
    generator, cores = np.random.default_rng(0), usable_cores()
    with tempfile.TemporaryDirectory() as folder:
        with writing_graph(Path(folder, "products.onnx")) as graph:
            values = {size: graph.input(f"in{size}", FLOAT, [FRAMES, size * WIDTH]) for size in (1, 4)}
            for number, (inputs, outputs) in enumerate(PRODUCTS):
                weight = generator.standard_normal((outputs * WIDTH, inputs * WIDTH), np.float32)
                graph.output(
                    f"out{number}", graph.op("Slice", graph.linear(values[inputs], weight), [0], [1])
                )
        session = open_session(Path(folder, "products.onnx"))
    feed = {
        name: generator.standard_normal((FRAMES, size * WIDTH), np.float32) for size, name in values.items()
    }

    def seconds_per_run() -> float:
        start = time.perf_counter()
        runs = list(in_parallel(lambda _: session.run(None, feed), range(cores * RUNS_PER_CORE), cores))
        return (time.perf_counter() - start) / len(runs)

    return MatrixRate(
        cores, FRAMES * OPERATIONS_PER_FRAME_AND_LAYER / min(seconds_per_run() for _ in range(ROUNDS))
    )


if __name__ == "__main__":
    print(measure())
