"""A made-up archive of any size: `python -m benchmarks.large_archive NEWS.jsonl.gz FOLDER --hours 10000`.

Ten channels air two half-hour bulletins a day. Their text is paragraphs drawn from the news file,
with made-up names mixed in so that the vocabulary keeps growing, and one word in a hundred misheard.
After 1,000 hours the transcripts repeat. Run again, it keeps the transcripts and the index.
"""

import argparse
import datetime as dt
import gzip
import json
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

import django

from recognizer.transcript import Change, Story, Transcript, Word

SECONDS, WORDS = 1800, 4500
DISTINCT = 2000
CHANNELS, DAILY = 10, 20
LAST_DAY = dt.date(2021, 4, 30)
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def paragraphs_of(news: Path) -> list[list[str]]:
    with gzip.open(news, "rt", encoding="utf-8") as lines:
        return [
            part.split() for line in lines for part in json.loads(line)["text"].split("\n") if part.strip()
        ]


def made_up_name(chance: random.Random) -> str:
    """A few are common and most are rare."""
    return "".join(random.Random(int(500_000 ** chance.random())).choices(SYLLABLES, k=4)).title()


def made_up_transcript(paragraphs: list[list[str]], seed: int) -> Transcript:
    chance, texts = random.Random(seed), list[str]()
    while len(texts) < WORDS:
        texts += chance.choice(paragraphs)
    places = sorted(chance.sample(range(WORDS), WORDS // 100))
    for place in places:
        texts[place] = made_up_name(chance)
    words = [Word(text, n * 4 / 10, (n * 4 + 3) / 10) for n, text in enumerate(texts[:WORDS])]
    misheard = (words[place] for place in places)
    changes = [Change(word.text[:-1] + "y", word.text, word.start, word.end, "grapheme") for word in misheard]
    stories = [Story(start, start + 180, f"Story {start // 180 + 1}") for start in range(0, SECONDS, 180)]
    return Transcript("en", SECONDS, words, words, changes, stories)


def packed_transcripts(news: Path, cache: Path, count: int) -> Iterator[bytes]:
    cache.mkdir(parents=True, exist_ok=True)
    paragraphs = paragraphs_of(news)
    for number in range(count):
        if not (file := cache / str(number % DISTINCT)).exists():
            file.write_bytes(made_up_transcript(paragraphs, number).pack())
        yield file.read_bytes()


def use_archive(folder: Path) -> None:
    os.environ |= {"AIRDATE_DATA": str(folder / "data"), "DJANGO_SETTINGS_MODULE": "archive.settings"}
    django.setup()


def fill(transcripts: Iterator[bytes], count: int) -> None:
    from archive.models import Broadcast, Channel, Programme, Revision

    channels = [Channel.objects.create(name=f"Channel {n + 1}") for n in range(CHANNELS)]
    names = ("Morning Report", "Evening News")
    programmes = [
        Programme.objects.create(channel=channel, name=name) for name in names for channel in channels
    ]
    for pk, data in enumerate(transcripts, start=1):
        programme = programmes[(pk - 1) % DAILY]
        Broadcast.objects.create(
            pk=pk,
            current_id=pk,
            title=programme.name,
            channel=programme.channel,
            programme=programme,
            language="en",
            aired_on=LAST_DAY - dt.timedelta((count - pk) // DAILY),
            aired_time=dt.time(8 if programme.name == names[0] else 20),
            checksum=f"{pk:064x}",
            duration=SECONDS,
            has_video=True,
        )
        Revision.objects.create(pk=pk, broadcast_id=pk, number=1, kind=Revision.Kind.TRANSCRIPTION, data=data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hours", type=int, default=10_000)
    options = parser.parse_args()
    if (options.folder / "data").exists() and not (options.folder / "made-up").exists():
        parser.error("that folder holds an archive which this program did not make")
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "made-up").touch()
    for file in options.folder.glob("data/airdate.sqlite3*"):
        file.unlink()
    use_archive(options.folder)
    from django.core.management import call_command
    from django.db import transaction

    from archive.search import indexing, snapshot

    call_command("migrate", verbosity=0)
    count = options.hours * 3600 // SECONDS
    with transaction.atomic():
        fill(packed_transcripts(options.news, options.folder.parent / "transcripts", count), count)
    began = time.process_time()
    indexing.sync()
    size = sum(file.stat().st_size for file in snapshot.index_folder().iterdir())
    print(f"{count * WORDS:,} words: {time.process_time() - began:.0f} s of CPU, index {size / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
