"""Small archives for tests."""

import datetime as dt
import secrets

from archive.models import Broadcast, Channel
from archive.transcripts.revisions import publish
from recognizer.transcript import Change, Story, Transcript, Word

SECONDS_PER_WORD = 0.5


def make_transcript(text, language="en", heard=None, **fields):
    """Word n starts at n / 2 seconds. `heard` maps a word to what the first pass made of it."""
    heard = heard or {}
    words = [
        Word(word, n * SECONDS_PER_WORD, n * SECONDS_PER_WORD + 0.4, 0.95)
        for n, word in enumerate(text.split())
    ]
    first_pass = [
        Word(heard.get(word.text, word.text), word.start, word.end, word.confidence) for word in words
    ]
    changes = [
        Change(
            heard[word.text], word.text, word.start, word.end, "grapheme", "https://news.example/a", "Report"
        )
        for word in words
        if word.text in heard
    ]
    duration = len(words) * SECONDS_PER_WORD
    fields.setdefault("stories", [Story(0, duration, "Top story")])
    return Transcript(language, duration, words, first_pass, changes, **fields)


def make_broadcast(text=None, heard=None, channel=None, **fields):
    """A broadcast without media, and with a transcript if `text` is given."""
    if isinstance(channel, str):
        channel = Channel.objects.get_or_create(name=channel)[0]
    defaults = {"title": "Evening News", "language": "en", "aired_on": dt.date(2024, 7, 1)}
    defaults["duration"] = len((text or "").split()) * SECONDS_PER_WORD
    broadcast = Broadcast.objects.create(checksum=secrets.token_hex(32), channel=channel, **defaults | fields)
    if text is not None:
        publish(broadcast, make_transcript(text, broadcast.language, heard))
        broadcast.refresh_from_db()
    return broadcast
