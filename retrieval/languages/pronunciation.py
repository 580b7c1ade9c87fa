"""Phones from eSpeak NG, called directly: its wrappers take longer to import than it takes to run."""

import ctypes
import re
import threading
from collections.abc import Iterable
from functools import cache

from retrieval.errors import AirdateError
from retrieval.languages.spelling import without_diacritics

Phones = tuple[str, ...]

# eSpeak keeps its voice and its output buffer in globals.
_LOCK = threading.Lock()
_NO_AUDIO, _DO_NOT_EXIT, _UTF8 = 0x02, 0x8000, 1
_IPA_WITH_SPACES = 0x02 | ord(" ") << 8
_NOT_A_PHONE = re.compile(r"\([a-z-]+\)|[ˈˌ\-_\"]")  # language switches, stress and pauses
_LONGEST_TEXT = 200
# NATO, OPEC and UEFA read as words; OSCE and IAEA do not.
_SYLLABLES = re.compile(
    r"(?![AEIOU]+$|[AEIOU][^AEIOU]{2}[AEIOU]$)[^AEIOU]{0,2}(?:[AEIOU]{1,2}[^AEIOU]{0,2})+"
)


@cache
def _espeak() -> ctypes.CDLL:
    import espeakng_loader

    library = ctypes.CDLL(espeakng_loader.get_library_path())
    if library.espeak_Initialize(_NO_AUDIO, 0, espeakng_loader.get_data_path().encode(), _DO_NOT_EXIT) <= 0:
        raise AirdateError("eSpeak NG could not load its data. Reinstall the espeakng-loader package.")
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


def phones_of(texts: Iterable[str], voice: str) -> list[Phones]:
    with _LOCK:
        library = _espeak()
        if library.espeak_SetVoiceByName(voice.encode()):
            raise AirdateError(f"eSpeak NG has no voice {voice!r}. Reinstall the espeakng-loader package.")
        return [_phones(library, text) for text in texts]


def _phones(library: ctypes.CDLL, text: str) -> Phones:
    encoded = text[:_LONGEST_TEXT].encode(errors="replace")
    cursor = ctypes.c_char_p(encoded)
    clauses = []
    while cursor:  # eSpeak moves it on by one clause, and clears it at the end
        clauses.append(library.espeak_TextToPhonemes(ctypes.byref(cursor), _UTF8, _IPA_WITH_SPACES) or b"")
    return tuple(_NOT_A_PHONE.sub("", b" ".join(clauses).decode(errors="replace")).split())


def spelled_out(word: str, letter_names: str) -> str:
    """An abbreviation as its letters, unless it reads as a word: F.B.I., but NATO."""
    is_capitals = word.isupper() or (letter_names and len(word) == 3 and word[::2].isupper())  # BiH
    if not (is_capitals and word.isalpha() and 2 <= len(word) <= 5):
        return word
    if len(word) > 3 and _SYLLABLES.fullmatch(without_diacritics(word)):
        return word.capitalize()
    if not letter_names:
        return ".".join(word) + "."
    names = dict(pair.split("=") for pair in letter_names.split())
    return "".join(names.get(letter, letter) for letter in word.lower())
