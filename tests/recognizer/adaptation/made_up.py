"""First passes written by hand, and a listener whose opinion a test sets."""

import datetime as dt

import numpy as np

from recognizer.acoustic.hearing import HeardWord, Hearing, Segment
from recognizer.adaptation.news import sources_for
from recognizer.adaptation.second_pass import second_pass
from retrieval.languages import get_language
from tests.news.press import make_article

DAY = dt.date(2024, 7, 1)
FERRY = (
    "The island of Tarrowmere has a ferry again. Its captain, Katharyn Lindqvist, grew up on the island. "
    "Passengers cheered when Lindqvist brought the electric ferry into the harbor of Tarrowmere."
)
MOSS = (
    "A glowing moss grows in the copper mine at Velbrooke. The botanist Phillipa Okonnedo found the moss. "
    "Okonnedo wants the mine closed to visitors, whose lamps could kill the plant."
)


def publish(text, title="", day=DAY, language="en"):
    return make_article(
        text, day.isoformat(), title=title, language=language, url=f"https://news.example/{title}"
    )


def hearing_of(text, language="en", alternatives=None):
    """A line is a segment, or a pause if empty. A word takes half a second, and is unsure after a "~"."""
    segments, count = [], 0
    for line in text.splitlines():
        if not line:
            count += 2
            continue
        words = []
        for marked in line.split():
            word, confidence = marked.lstrip("~"), 0.5 if marked[0] == "~" else 0.99
            others = tuple((other, 0.3) for other in (alternatives or {}).get(word, ()))
            words.append(HeardWord(word, count / 2, count / 2 + 0.4, confidence, 0, 0, others))
            count += 1
        segments.append(Segment(words[0].start, words[-1].end, tuple(words), (), np.zeros(0)))
    return Hearing(language, count / 2, tuple(segments))


def listener(score):
    """`score` is a number for every offer, or gives each offer its own."""

    def listen(offers, floors):
        scores = np.array([score(offer) if callable(score) else score for offer in offers])
        return np.where(scores >= floors, scores, -np.inf)

    return listen


def revised(text, audio=-3.0, language="en", day=DAY, glossary=(), alternatives=None):
    sources = sources_for(get_language(language), day, glossary)
    return second_pass(hearing_of(text, language, alternatives), sources, listen=listener(audio))


def only(*spellings, score=-3.0):
    """Audio that fits these spellings nearly as well as the heard words, and no others."""
    return lambda offer: score if offer.entry.text in spellings else -40.0
