"""The supported languages, found by any of their usual codes or by name."""

import re

from retrieval.errors import AirdateError
from retrieval.languages.language import Language
from retrieval.languages.rules.english import ENGLISH
from retrieval.languages.rules.german import GERMAN
from retrieval.languages.rules.plain import PLAIN
from retrieval.languages.rules.serbo_croatian import SERBO_CROATIAN
from retrieval.languages.rules.slovak import SLOVAK


class UnknownLanguage(AirdateError):
    pass


_LANGUAGES = {
    code: Language(code, name, tuple(aliases.lower().split()), rules)
    for rules in (ENGLISH, GERMAN, SERBO_CROATIAN, SLOVAK, *PLAIN)
    for code, name, aliases in rules.languages
}
_BY_ANY_NAME = {
    name: language
    for language in _LANGUAGES.values()
    for name in (language.code, language.name.lower(), *language.aliases)
}


def get_language(code: str) -> Language:
    """The language for "de", "DE", "de-AT", "deu", "ger" or "German"."""
    typed = code.strip().lower()
    language = _BY_ANY_NAME.get(typed) or _BY_ANY_NAME.get(re.split(r"[-_]", typed)[0])
    if language is None:
        supported = ", ".join(sorted(_LANGUAGES))
        raise UnknownLanguage(f"The language {code[:40]!r} is not supported. Use one of: {supported}.")
    return language


def language_choices() -> list[tuple[str, str]]:
    return sorted(((code, language.name) for code, language in _LANGUAGES.items()), key=lambda pair: pair[1])
