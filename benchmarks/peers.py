"""Transcribes a file with another recognizer, and prints its text and the seconds after loading as JSON.

    python -m benchmarks.peers whisper small FILE en
    python -m benchmarks.peers transformers nvidia/parakeet-tdt-0.6b-v3 FILE en

Needs the `peers` extra. Whisper's model is a name that faster-whisper knows, or a converted model's folder.
"""

import argparse
import json
import time
from collections.abc import Callable
from typing import Any

from recognizer.acoustic.streams import usable_cores

MAX_STEPS = 4000  # ten for each frame of the longest excerpt

Recognizer = Callable[[str, str], str]  # from a file and its language to text


def whisper(name: str) -> Recognizer:
    from faster_whisper import BatchedInferencePipeline, WhisperModel

    model = WhisperModel(name, device="cpu", compute_type="int8", cpu_threads=usable_cores())

    def recognize(file: str, language: str) -> str:
        pipeline = BatchedInferencePipeline(model)
        segments, _ = pipeline.transcribe(file, language, beam_size=1, word_timestamps=True)
        return "".join(segment.text for segment in segments)

    return recognize


def load_parakeet(name: str) -> tuple[Any, Any]:
    """The publisher's processor and float32 model."""
    import torch
    from transformers import AutoProcessor, ParakeetForTDT

    from recognizer.acoustic.model import REVISION

    torch.set_num_threads(usable_cores())
    torch.set_grad_enabled(False)
    processor = AutoProcessor.from_pretrained(name, revision=REVISION)
    return processor, ParakeetForTDT.from_pretrained(name, revision=REVISION, dtype=torch.float32)


def parakeet_text(processor: Any, model: Any, inputs: Any) -> str:
    tokens = model.generate(**inputs, max_new_tokens=MAX_STEPS).sequences[0]
    return str(processor.decode(tokens, skip_special_tokens=True))


def transformers(name: str) -> Recognizer:
    """It has no way to cut a long recording, so it gets Airdate's excerpts."""
    from recognizer.acoustic.cutting import cut
    from recognizer.acoustic.voice import VoiceDetector
    from recognizer.audio import SAMPLE_RATE, read_audio

    processor, model = load_parakeet(name)

    def recognize(file: str, language: str) -> str:
        excerpts = cut(VoiceDetector().listen(read_audio(file, language)))
        inputs = (processor(excerpt.windows.ravel(), sampling_rate=SAMPLE_RATE) for excerpt in excerpts)
        return " ".join(parakeet_text(processor, model, each) for each in inputs)

    return recognize


ENGINES = {"whisper": whisper, "transformers": transformers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=ENGINES)
    for name in ("model", "file", "language"):
        parser.add_argument(name)
    options = parser.parse_args()
    recognize = ENGINES[options.engine](options.model)
    start = time.perf_counter()
    text = recognize(options.file, options.language)
    print(json.dumps({"text": text, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
