"""The peak memory of both passes for recordings of several lengths, made by repeating some speech.

python -m benchmarks.memory [FILE…] [--articles FILE…] [--date D] [--minutes 10 360]
"""

import argparse
import os
import tempfile
import wave
from collections.abc import Sequence
from pathlib import Path

from benchmarks.bulletins import DEMO
from benchmarks.installation import Installation
from recognizer.audio import SAMPLE_RATE, read_audio


def write_recording(path: Path, files: Sequence[Path], minutes: float) -> None:
    missing = round(minutes * 60 * SAMPLE_RATE)
    with wave.open(str(path), "wb") as recording:
        recording.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        while missing:
            for block in (block for file in files for block in read_audio(file)):
                recording.writeframesraw((block[:missing].clip(-1, 1) * 32767).astype("<i2").tobytes())
                if not (missing := max(missing - len(block), 0)):
                    break


def peak_megabytes(site: Installation, *arguments: object) -> float:
    """Resident, as Linux counts it."""
    _, status, usage = os.wait4(site.start(*arguments).pid, 0)
    if status:
        raise RuntimeError(f"airdate {arguments[0]} failed: {site.output[-2000:]}")
    return usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[DEMO])
    parser.add_argument("--articles", nargs="+", default=[DEMO.with_name("articles.jsonl")])
    parser.add_argument("--date", default="2026-03-12")
    parser.add_argument("--language", default="en")
    parser.add_argument("--minutes", nargs="+", type=float, default=[10, 360])
    options = parser.parse_args()
    choices = ("--date", options.date, "--language", options.language)
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.run("import_articles", *options.articles)
        site.run("transcribe", DEMO, *choices)  # builds what is built once
        recording = Path(folder, "recording.wav")
        for minutes in options.minutes:
            write_recording(recording, options.files, minutes)
            peak = peak_megabytes(site, "transcribe", recording, *choices)
            print(f"{minutes:g} minutes: {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
