"""Letters: scripts, case and diacritics. Nothing here needs a dictionary."""

import re
import unicodedata
from collections.abc import Callable

from retrieval.languages.rules import Rules, Substitutions

# Accents of decomposed text, soft hyphens and zero-width characters do not end a word.
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
LETTERS = rf"[^\W\d_]+(?:[\u0300-\u036f{INVISIBLE}]+[^\W\d_]*)*"
HYPHENS = "-‐‑"

_CYRILLIC = dict(
    zip(
        "абвгдђежзијклљмнњопрстћуфхцчџш",
        [*"abvgdđežzijkl", "lj", "m", "n", "nj", *"oprstćufhcč", "dž", "š"],
        strict=True,
    )
)
_TO_LATIN = str.maketrans(_CYRILLIC | {letter.upper(): latin.title() for letter, latin in _CYRILLIC.items()})
_HAS_CYRILLIC = re.compile("[\u0400-\u045f]")
_CAPITAL_DIGRAPH = re.compile(r"(?<=[A-ZČĆĐŠŽ])(?:Lj|Nj|Dž)(?![a-zčćđšž])|(?:Lj|Nj|Dž)(?=[A-ZČĆĐŠŽ])")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys(INVISIBLE)
    | {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ǉ": "lj", "ǌ": "nj", "ǆ": "dž", "ǈ": "Lj", "ǋ": "Nj", "ǅ": "Dž"}
    | {"‐": "-", "‑": "-", "’": "'", "ʼ": "'", "´": "'", "Ð": "Đ"}
)
_HAS_TYPOGRAPHY = re.compile(f"[{''.join(map(chr, _TYPOGRAPHY))}]")
# Letters whose mark is part of the glyph, so that Unicode does not decompose them.
_UNMARKED = str.maketrans(
    dict.fromkeys(map(chr, range(0x300, 0x370)))
    | dict(zip("đðłøıħς", "ddloihσ", strict=True))
    | {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def substituter(substitutions: Substitutions) -> Callable[[str], str]:
    patterns = [(re.compile(pattern), replacement) for pattern, replacement in substitutions]

    def substitute(word: str) -> str:
        for pattern, replacement in patterns:
            word = pattern.sub(replacement, word)
        return word

    return substitute


def without_diacritics(word: str) -> str:
    return word if word.isascii() else unicodedata.normalize("NFKD", word).translate(_UNMARKED)


class Spelling:
    def __init__(self, rules: Rules) -> None:
        self._is_latin = rules.is_latin
        self._search_spelling = substituter(rules.search_spellings)

    def transliterate(self, text: str) -> str:
        """Serbian Cyrillic as Latin, in the languages that are transcribed in Latin."""
        if not (self._is_latin and _HAS_CYRILLIC.search(text)):
            return text
        return _CAPITAL_DIGRAPH.sub(lambda digraph: digraph[0].upper(), text.translate(_TO_LATIN))

    def normalize(self, text: str) -> str:
        """One script, and one way to encode each letter, hyphen and apostrophe."""
        if text.isascii():
            return text
        text = _HAS_TYPOGRAPHY.sub(lambda found: found[0].translate(_TYPOGRAPHY), text)
        return self.transliterate(unicodedata.normalize("NFC", text))

    def lower(self, word: str) -> str:
        return self.normalize(word).lower()

    def fold(self, word: str) -> str:
        """The form that search compares: no case, script or diacritics, and đ, dj and d alike."""
        bare = without_diacritics(self.lower(word)).lower().replace("dj", "d").replace(" ", "")
        return self._search_spelling(bare)

    def folds(self, word: str) -> list[str]:
        """The folded word and, if it has umlauts, the way it is typed without them: Muller, Mueller."""
        if word.isascii():
            return [self.fold(word)]
        return list(dict.fromkeys((self.fold(word), self.fold(self.lower(word).translate(_UMLAUTS)))))
