"""What a word is in each language: one answer for both indexes, queries, language models and scoring."""

from retrieval.languages.analyzer import ANALYZER_VERSION, Token
from retrieval.languages.catalog import UnknownLanguage, get_language, language_choices
from retrieval.languages.language import Language

__all__ = ["ANALYZER_VERSION", "Language", "Token", "UnknownLanguage", "get_language", "language_choices"]
