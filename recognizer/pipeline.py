"""Audio, date and language in; transcript out."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings

from recognizer.acoustic.cache import FrameCache
from recognizer.acoustic.hearing import Hearing
from recognizer.acoustic.model import MODEL_NAME
from recognizer.adaptation.criteria import DEFAULT_CRITERIA
from recognizer.adaptation.decision import THRESHOLD
from recognizer.adaptation.news import sources_for
from recognizer.adaptation.rewriting import edited, number_edits
from recognizer.adaptation.second_pass import second_pass
from recognizer.checksums import checksum_of
from recognizer.ngram.news import days_around
from recognizer.transcript import GlossaryTerm, Transcript, text_of
from retrieval.languages import Language, get_language
from retrieval.progress import Progress, part, unwatched

HEARD, NEWS_READ = 0.9, 0.95  # on the progress bar


def transcribe(
    path: Path,
    language: str,
    aired_on: dt.date | None,
    *,
    track: int | None = None,
    cache_key: str | None = None,
    fresh: bool = False,
    glossary: Sequence[GlossaryTerm] = (),
    progress: Progress = unwatched,
) -> Transcript:
    """Both passes. `cache_key` is the file's SHA-256: with its first pass cached, the file is not opened."""
    spoken = get_language(language)
    hearing = hear(path, spoken, track, cache_key, fresh, part(progress, 0, HEARD))
    sources = sources_for(spoken, aired_on, glossary, part(progress, HEARD, NEWS_READ))
    transcript = second_pass(hearing, sources, progress=part(progress, NEWS_READ, 1))
    transcript.details.update(
        model=MODEL_NAME, settings=_settings(aired_on, track, glossary), articles=transcript.article_ids
    )
    return transcript


def _settings(
    aired_on: dt.date | None, track: int | None, glossary: Sequence[GlossaryTerm]
) -> dict[str, Any]:
    days = days_around(aired_on) if aired_on else []
    return {
        "audio track": track or "the language's",
        "news": f"{days[0]} to {days[-1]}" if days else "of any day",
        "glossary terms": len(glossary),
        "criteria": ", ".join(DEFAULT_CRITERIA),
        "threshold": THRESHOLD,
    }


def dictate(path: Path, language: str) -> str:
    """The first pass alone. Nothing of the recording is kept."""
    spoken = get_language(language)
    heard = _first_pass(path, spoken, None, None, "", unwatched).words
    return text_of(edited(heard, number_edits(heard, spoken)))


def hear(
    path: Path,
    language: Language,
    track: int | None = None,
    cache_key: str | None = None,
    fresh: bool = False,
    progress: Progress = unwatched,
) -> Hearing:
    """The first pass, from the frame cache if it is there."""
    cache = frame_cache()
    key = (cache_key or checksum_of(Path(path))) + (f"-{track}" if track else "")
    if fresh:
        cache.forget(key)
    return cache.load(key, language.code) or _first_pass(path, language, track, cache, key, progress)


def frame_cache() -> FrameCache:
    return FrameCache(Path(settings.DATA_DIR, "frames"), settings.FRAME_CACHE_BYTES)


def _first_pass(
    path: Path, language: Language, track: int | None, cache: FrameCache | None, key: str, progress: Progress
) -> Hearing:
    from recognizer.acoustic.first_pass import first_pass
    from recognizer.audio import probe, read_audio

    duration = probe(path, language.code, track).duration
    audio = read_audio(path, language.code, track)
    return first_pass(audio, language, cache, progress, key=key, duration=duration)
