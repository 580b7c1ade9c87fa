"""From tokens to words, with times, confidences and alternatives."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from recognizer.acoustic.greedy import LEAST_TO_FOLLOW
from recognizer.acoustic.hearing import FRAME_SECONDS, HeardWord, Segment, Token

MAX_ALTERNATIVES = 5
ENDS_SENTENCE = re.compile(r"([!?]|(?<!\.\w)\.)$")
INITIALS = re.compile(r"([^\W\d]\. )+[^\W\d]\.\W*")


def heard_words(
    tokens: Sequence[Token], pieces: Sequence[str], times_of: Callable[[float, float], tuple[float, float]]
) -> list[HeardWord]:
    """`times_of` turns a start and end in the segment into those in the recording."""
    words = []
    for first, end in pairwise([*_word_starts([pieces[token.id] for token in tokens]), len(tokens)]):
        own = tokens[first:end]
        sounded = [token for token in own if _is_sounded(pieces[token.id])]
        last_frame = sounded[-1].frame + max(sounded[-1].duration, 1)
        if end < len(tokens):
            last_frame = min(last_frame, tokens[end].frame)
        start, finish = times_of(own[0].frame * FRAME_SECONDS, last_frame * FRAME_SECONDS)
        confidence = round(min(_confidence(token, pieces) for token in sounded), 4)
        text = _text([pieces[token.id] for token in own])
        words.append(HeardWord(text, start, finish, confidence, first, end, _alternatives(own, pieces)))
    return words


def with_capitals(segments: Iterable[Segment]) -> Iterator[Segment]:
    """The model hears each segment alone, and cannot know that the one before ended a sentence."""
    opens_sentence = True
    for segment in segments:
        first, *others = segment.words
        if opens_sentence and first.text.islower():
            segment = replace(segment, words=(replace(first, text=first.text.capitalize()), *others))
        opens_sentence = bool(ENDS_SENTENCE.search(segment.words[-1].text))
        yield segment


def _word_starts(pieces: Sequence[str]) -> list[int]:
    """Marks that stand alone join the word before them, or are dropped if there is none."""
    spaces = [at for at, piece in enumerate(pieces) if at == 0 or piece.startswith(" ")]
    starts, before = [], ""
    for first, end in pairwise([*spaces, len(pieces)]):
        text = "".join(pieces[first:end]).strip()
        if _is_sounded(text) and not _are_initials(before, text):
            starts.append(first)
        before = text
    return starts


def _are_initials(before: str, text: str) -> bool:
    """The model writes now "U.N.", now "U. N.". Both are one word."""
    return bool(INITIALS.fullmatch(f"{before} {text}")) and (before + text).isupper()


def _confidence(token: Token, pieces: Sequence[str]) -> float:
    """Doubt about a capital or a comma is no doubt about the word."""
    letters = pieces[token.id].lower()
    same = sum(share for ids, share in token.runners_up if pieces[ids[0]].lower() == letters)
    marks = sum(share for ids, share in token.runners_up if pieces[ids[0]] in ".,:!?")
    return min(1.0, (token.probability + same) / max(1 - marks, 1e-4))


def _alternatives(tokens: Sequence[Token], pieces: Sequence[str]) -> tuple[tuple[str, float], ...]:
    """The word as each likely runner-up would have finished it, with the marks that followed it."""
    own = [pieces[token.id] for token in tokens]
    marks = own[max(at for at, piece in enumerate(own) if _is_sounded(piece)) + 1 :]
    found: dict[str, tuple[str, float]] = {}
    for at, token in enumerate(tokens):
        for ids, share in token.runners_up:
            ending = "".join(pieces[other] for other in ids)
            keeps_boundary = ending.startswith(" ") == own[at].startswith(" ")
            if share >= LEAST_TO_FOLLOW and keeps_boundary and _is_sounded(ending[:2]):
                text = _text([*own[:at], ending, *marks])
                found.setdefault(text.lower(), (text, share))
    found.pop(_text(own).lower(), None)
    return tuple(sorted(found.values(), key=lambda alternative: -alternative[1])[:MAX_ALTERNATIVES])


def _text(pieces: Sequence[str]) -> str:
    text = " ".join("".join(pieces).split())
    return text.replace(". ", ".") if INITIALS.fullmatch(text) else text


def _is_sounded(text: str) -> bool:
    return any(sign.isalnum() for sign in text)
