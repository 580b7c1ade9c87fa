"""From tokens to words, with times, confidences and alternatives."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from recognizer.acoustic.greedy import LEAST_TO_FOLLOW
from recognizer.acoustic.hearing import FRAME_SECONDS, HeardWord, Token

MAX_ALTERNATIVES = 5


def heard_words(
    tokens: Sequence[Token], pieces: Sequence[str], time_at: Callable[[float], float]
) -> list[HeardWord]:
    """`time_at` turns seconds into the segment into seconds into the recording."""
    words = []
    for first, end in pairwise([*_word_starts([pieces[token.id] for token in tokens]), len(tokens)]):
        own = tokens[first:end]
        sounded = [token for token in own if _is_sounded(pieces[token.id])]
        last_frame = sounded[-1].frame + max(sounded[-1].duration, 1)
        if end < len(tokens):
            last_frame = min(last_frame, tokens[end].frame)
        start = time_at(own[0].frame * FRAME_SECONDS)
        finish = max(start, time_at(last_frame * FRAME_SECONDS - 0.001))
        confidence = round(min(_confidence(token, pieces) for token in sounded), 4)
        text = _text([pieces[token.id] for token in own])
        words.append(HeardWord(text, start, finish, confidence, first, end, _alternatives(own, pieces)))
    return words


def _word_starts(pieces: Sequence[str]) -> list[int]:
    """Marks that stand alone join the word before them, or are dropped if there is none."""
    spaces = [at for at, piece in enumerate(pieces) if at == 0 or piece.startswith(" ")]
    return [
        first for first, end in pairwise([*spaces, len(pieces)]) if _is_sounded("".join(pieces[first:end]))
    ]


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
    return " ".join("".join(pieces).split())


def _is_sounded(text: str) -> bool:
    return any(sign.isalnum() for sign in text)
