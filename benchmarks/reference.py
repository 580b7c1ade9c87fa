"""How closely the converted int8 model follows the publisher's float32 model in transformers.

    python -m benchmarks.reference FILE --language en

Needs the `peers` extra. Both get the same excerpts, and neither listens twice.
"""

import argparse
from itertools import islice

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.peers import load_parakeet, parakeet_text
from recognizer.acoustic.cutting import cut
from recognizer.acoustic.features import log_mel
from recognizer.acoustic.greedy import decode
from recognizer.acoustic.model import MODEL_NAME, load_model
from recognizer.acoustic.voice import VoiceDetector
from recognizer.audio import SAMPLE_RATE, read_audio
from retrieval.languages import get_language


def deviation(ours: np.ndarray, theirs: np.ndarray) -> float:
    """Relative, root mean square. The reference appends a frame of padding."""
    theirs = np.asarray(theirs)[: len(ours)]
    return float(np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))


def plain(text: str) -> list[str]:
    return [word.strip(".,:!?") for word in text.lower().split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--language", default="en")
    parser.add_argument("--excerpts", type=int, default=12)
    options = parser.parse_args()
    (processor, reference), model = load_parakeet(MODEL_NAME), load_model()
    vocabulary = model.vocabulary
    mask = vocabulary.mask(get_language(options.language).alphabet)
    deviations, ours, theirs = [], "", ""
    for excerpt in islice(cut(VoiceDetector().listen(read_audio(options.file))), options.excerpts):
        samples = excerpt.windows.ravel()
        inputs, frames = processor(samples, sampling_rate=SAMPLE_RATE), model.encoder.encode(samples)
        encoded = reference.get_audio_features(**inputs).pooler_output[0]
        deviations.append((deviation(log_mel(samples), inputs.input_features[0]), deviation(frames, encoded)))
        [tokens] = decode(model.networks, [frames], mask, vocabulary.ends_word)
        ours += "".join(vocabulary.pieces[token.id] for token in tokens)
        theirs += " " + parakeet_text(processor, reference, inputs)
    print("Deviation of the features {:.4%}, of the frames {:.1%}".format(*np.mean(deviations, axis=0)))
    print(f"Words that differ: {Levenshtein.distance(plain(ours), plain(theirs))} of {len(plain(theirs))}")
    pieces = processor.tokenizer.encode(theirs.strip(), add_special_tokens=False)
    print(
        f"Pieces spelled otherwise: {Levenshtein.distance(vocabulary.spell(theirs), pieces)} of {len(pieces)}"
    )


if __name__ == "__main__":
    main()
