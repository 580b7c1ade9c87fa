"""Telling names from ordinary words."""

from retrieval.languages import get_language

# A capital alone says little: sentences start with one, and so do German nouns.
RARER_THAN = 1e-5


def names_in(text: str, language_code: str) -> list[str]:
    language = get_language(language_code)
    return [
        word for word in language.words(text) if word[0].isupper() and language.frequency(word) < RARER_THAN
    ]
