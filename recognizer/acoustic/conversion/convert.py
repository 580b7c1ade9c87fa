"""From the publisher's files to the folder that `Model` loads."""

import shutil
from pathlib import Path

from recognizer.acoustic.conversion.decoder import build_joint, build_predictor
from recognizer.acoustic.conversion.encoder import build_conformer, build_subsampler
from recognizer.acoustic.conversion.graph import Weights, writing_graph
from recognizer.acoustic.networks import DURATIONS
from retrieval.progress import Progress


def convert(weights_file: Path, tokenizer_file: Path, folder: Path, progress: Progress) -> None:
    weights = Weights(weights_file)
    with writing_graph(folder / "subsampler.onnx") as graph:
        build_subsampler(graph, weights)
    with writing_graph(folder / "predictor.onnx") as graph:
        build_predictor(graph, weights)
    with writing_graph(folder / "joint.onnx") as graph:
        build_joint(graph, weights, DURATIONS)
    with writing_graph(folder / "conformer.onnx") as graph:
        build_conformer(graph, weights, progress)
    shutil.copyfile(tokenizer_file, folder / "tokenizer.json")
