"""The second pass's share of a transcription, with the news of the archive in AIRDATE_DATA.

    python -m benchmarks.second_pass RECORDING --date 2021-04-20 --language en

Transcribe something in that archive first, so that its lexicon and language models exist.
"""

import argparse
import datetime as dt
import os
import statistics
import time
from pathlib import Path

import django

REPEATS = 5


def seconds(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def first_pass(recording, code):
    django.setup()
    from recognizer.acoustic.first_pass import first_pass
    from recognizer.audio import read_audio
    from retrieval.languages import get_language

    return first_pass(read_audio(recording, code), get_language(code))


def second_pass(hearing, day):
    from recognizer.adaptation.news import sources_for
    from recognizer.adaptation.second_pass import second_pass
    from retrieval.languages import get_language

    return second_pass(hearing, sources_for(get_language(hearing.language), day))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--date", type=dt.date.fromisoformat, required=True)
    parser.add_argument("--language", required=True)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "archive.settings")
    first, hearing = seconds(lambda: first_pass(options.recording, options.language))
    cold, transcript = seconds(lambda: second_pass(hearing, options.date))
    warm = statistics.median(seconds(lambda: second_pass(hearing, options.date))[0] for _ in range(REPEATS))
    print(f"{hearing.duration:.0f} s of audio, {len(transcript.changes)} changes")
    print(f"Start and first pass: {first:.2f} s")
    print(f"Second pass with imports and loading: {cold:.2f} s, {cold / (first + cold):.1%} of the total")
    print(f"Second pass in a warm process: {warm:.2f} s, {hearing.duration / warm:.0f} times real time")


if __name__ == "__main__":
    main()
