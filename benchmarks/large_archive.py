"""A made-up archive of any size: `python -m benchmarks.large_archive NEWS.jsonl.gz FOLDER --hours 1000`.

Ten channels air two half-hour bulletins a day. Their text is paragraphs drawn from the news file,
with made-up names mixed in so that the vocabulary keeps growing, and one word in a hundred misheard.
The news is imported too. Run again, it keeps the transcripts and their index.

With `--repeat SMALLER`, the transcripts of that archive's full segments recur under new numbers. Those
segments are then copied, as the indexer would only write them again.
"""

import argparse
import datetime as dt
import itertools
import os
import random
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import django

from archive.search.index import folder, segment, storage
from benchmarks.news_files import read_articles
from recognizer.transcript import Change, Story, Transcript, Word

SECONDS, WORDS = 1800, 4500
CHANNELS, DAILY = 10, 20
HOURS = {"Morning Report": 8, "Evening News": 20}
STORIES = [Story(start, start + 180, f"Story {start // 180 + 1}") for start in range(0, SECONDS, 180)]
LAST_DAY = dt.date(2021, 4, 30)
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def paragraphs_of(news: Path) -> list[list[str]]:
    texts = (article["text"] for article in read_articles(news))
    return [part.split() for text in texts for part in text.split("\n") if part.strip()]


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
    return Transcript("en", SECONDS, words, words, changes, STORIES)


def packed_transcripts(news: Path, cache: Path, count: int, distinct: int) -> Iterator[bytes]:
    cache.mkdir(parents=True, exist_ok=True)
    paragraphs = paragraphs_of(news)
    for number in range(count):
        if not (file := cache / str(number % distinct)).exists():
            file.write_bytes(made_up_transcript(paragraphs, number).pack())
        yield file.read_bytes()


def full_segments(archive: Path) -> list[segment.Segment]:
    found = folder.open_segments(archive / "data" / "transcript-index")
    return [each for each in found if segment.fullness(len(each.clock), int(each.clock[-1])) >= 1]


def copy_segments(originals: list[segment.Segment], index: Path, count: int, distinct: int) -> None:
    index.mkdir(parents=True)
    for shift, original in itertools.product(range(0, count, distinct), originals):
        facts, arrays = storage.load(original.path)
        if (numbers := arrays["broadcasts"] + shift).max() <= count:
            storage.save(
                folder.next_path(index), facts, arrays | {"broadcasts": numbers, "revisions": numbers}
            )


def use_archive(archive: Path) -> None:
    os.environ |= {"AIRDATE_DATA": str(archive / "data"), "DJANGO_SETTINGS_MODULE": "archive.settings"}
    django.setup()


def fill(transcripts: Iterator[bytes], count: int) -> None:
    from archive.models import Broadcast, Channel, Programme, Revision
    from archive.models.headlines import Headline

    channels = [Channel.objects.create(name=f"Channel {n + 1}") for n in range(CHANNELS)]
    programmes = [
        Programme.objects.create(channel=channel, name=name) for name in HOURS for channel in channels
    ]
    for first in range(1, count + 1, DAILY):
        pks, day = (
            range(first, min(first + DAILY, count + 1)),
            LAST_DAY - dt.timedelta((count - first) // DAILY),
        )
        Broadcast.objects.bulk_create(
            Broadcast(
                pk=pk,
                current_id=pk,
                title=programme.name,
                channel=programme.channel,
                programme=programme,
                language="en",
                aired_on=day,
                aired_time=dt.time(HOURS[programme.name]),
                checksum=f"{pk:064x}",
                duration=SECONDS,
                has_video=True,
            )
            for pk, programme in zip(pks, programmes, strict=False)
        )
        Revision.objects.bulk_create(
            Revision(
                pk=pk, broadcast_id=pk, number=1, kind=Revision.Kind.TRANSCRIPTION, data=next(transcripts)
            )
            for pk in pks
        )
        Headline.objects.bulk_create(
            Headline(broadcast_id=pk, start=story.start, title=story.title) for pk in pks for story in STORIES
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hours", type=int, default=1000)
    parser.add_argument("--repeat", type=Path, metavar="SMALLER")
    options = parser.parse_args()
    if (options.folder / "data").exists() and not (options.folder / "made-up").exists():
        parser.error("that folder holds an archive which this program did not make")
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "made-up").touch()
    for file in options.folder.glob("data/airdate.sqlite3*"):
        file.unlink()
    shutil.rmtree(options.folder / "data" / "article-index", ignore_errors=True)
    use_archive(options.folder)
    from django.core.management import call_command
    from django.db import transaction

    from archive.search import indexing, snapshot

    call_command("migrate", verbosity=0)
    count = options.hours * 3600 // SECONDS
    originals = full_segments(options.repeat) if options.repeat else []
    distinct = sum(len(each.broadcasts) for each in originals) or count
    with transaction.atomic():
        fill(packed_transcripts(options.news, options.folder.parent / "transcripts", count, distinct), count)
    if originals and not snapshot.index_folder().exists():
        copy_segments(originals, snapshot.index_folder(), count, distinct)
    call_command("import_articles", options.news)
    began = time.process_time()
    indexing.sync()
    size = sum(file.stat().st_size for file in snapshot.index_folder().iterdir())
    print(f"{count * WORDS:,} words: {time.process_time() - began:.0f} s of CPU, index {size / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
