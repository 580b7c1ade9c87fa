"""Speed and word errors of both passes, beside other recognizers and the processor's int8 matrix rate.

    python -m benchmarks.transcription BULLETINS --articles FILE… [--whisper small] [--transformers]

Needs the `peers` extra. BULLETINS is JSON Lines with `audio`, `date`, `language` and the reference `text`.
"Whole" is a new process for each recording. "Warm" leaves out starting and loading the model.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import django

from benchmarks import matrix_rate
from benchmarks.bulletins import DEMO
from benchmarks.installation import Installation
from recognizer.acoustic.hearing import FRAME_SECONDS
from recognizer.acoustic.model import MODEL_NAME
from recognizer.audio import probe
from recognizer.evaluation.alignment import mistakes, scored_words
from recognizer.evaluation.sets import Bulletin, read_set


@dataclass(frozen=True)
class Run:
    text: str
    whole: float
    warm: float


def in_this_process(bulletin: Bulletin) -> float:
    """The seconds of the call that a worker makes."""
    from recognizer.pipeline import transcribe

    start = time.perf_counter()
    transcribe(bulletin.audio, bulletin.language.code, bulletin.aired_on, fresh=True)
    return time.perf_counter() - start


def run_airdate(site: Installation, bulletin: Bulletin) -> Run:
    start = time.perf_counter()
    described = "--date", bulletin.aired_on, "--language", bulletin.language.code
    output = site.run("transcribe", bulletin.audio, *described, "--fresh")
    return Run(json.loads(output)["text"], time.perf_counter() - start, in_this_process(bulletin))


def run_peer(engine: str, model: str, bulletin: Bulletin) -> Run:
    start = time.perf_counter()
    peer = [sys.executable, "-m", "benchmarks.peers", engine, model]
    result = json.loads(subprocess.check_output([*peer, bulletin.audio, bulletin.language.code]))
    return Run(result["text"], time.perf_counter() - start, result["seconds"])


def word_error_rate(bulletins: Sequence[Bulletin], runs: Sequence[Run]) -> float:
    errors = words = 0
    for bulletin, run in zip(bulletins, runs, strict=True):
        said, heard = (scored_words(each.text, bulletin.language) for each in (bulletin, run))
        errors += sum(mistake.errors for mistake in mistakes(said, heard))
        words += len(said)
    return errors / words


def report(
    name: str, run: Callable[[Bulletin], Run], bulletins: Sequence[Bulletin], ours: Run | None = None
) -> Run:
    """Prints a line, and returns the total times."""
    runs = list(map(run, bulletins))
    total = Run("", sum(each.whole for each in runs), sum(each.warm for each in runs))
    errors = word_error_rate(bulletins, runs)
    line = f"{name}: whole {total.whole:.1f} s, warm {total.warm:.1f} s, WER {errors:.2%}"
    if ours:
        line += (
            f". Airdate is {total.whole / ours.whole:.2f} times as fast, warm {total.warm / ours.warm:.2f}"
        )
    print(line, flush=True)
    return total


def report_matrix_share(bulletins: Sequence[Bulletin], ours: Run) -> None:
    from recognizer.pipeline import hear

    hearings = [hear(bulletin.audio, bulletin.language) for bulletin in bulletins]
    audio = sum(hearing.duration for hearing in hearings)
    encoded = FRAME_SECONDS * sum(len(each.frames) for hearing in hearings for each in hearing.segments)
    print(rate := matrix_rate.measure())
    for name, seconds in (("Whole", ours.whole), ("Warm", ours.warm)):
        speed = audio / seconds
        print(
            f"{name}: {speed:.1f} times real time, {speed / rate.ceiling:.0%} of the ceiling; "
            f"{encoded / seconds / rate.ceiling:.0%} of the rate, counting only the audio that is not skipped"
        )


def warm_up(site: Installation, bulletin: Bulletin) -> None:
    """Builds what an archive builds once, and loads the model, with other speech than is timed."""
    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="archive.settings")
    django.setup()
    in_this_process(replace(bulletin, audio=DEMO))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bulletins", type=Path)
    parser.add_argument("--articles", nargs="+", required=True)
    parser.add_argument("--only", nargs="+", default=[], metavar="AUDIO")
    parser.add_argument("--whisper", nargs="+", default=[], metavar="MODEL")
    parser.add_argument("--transformers", action="store_true", help="also the same model in transformers")
    options = parser.parse_args()
    bulletins = [
        each for each in read_set(options.bulletins) if not options.only or each.audio.name in options.only
    ]
    print(f"{sum(probe(bulletin.audio).duration for bulletin in bulletins):.0f} s of audio")
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.run("import_articles", *options.articles)
        warm_up(site, bulletins[0])
        ours = report("Airdate", partial(run_airdate, site), bulletins)
        report_matrix_share(bulletins, ours)
    peers = [("whisper", model) for model in options.whisper]
    for engine, model in peers + [("transformers", MODEL_NAME)] * options.transformers:
        report(f"{engine} {Path(model).name}", partial(run_peer, engine, model), bulletins, ours)


if __name__ == "__main__":
    main()
