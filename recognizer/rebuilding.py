"""Rebuilding everything that the second pass derives from the news."""

from collections.abc import Sequence
from pathlib import Path

from recognizer.adaptation.word_lists import build_lexicon
from recognizer.ngram.news import build_model
from retrieval.languages import Language, get_language
from retrieval.models import Article
from retrieval.progress import Progress, part, unwatched


def build_models(
    progress: Progress = unwatched, languages: Sequence[Language] = (), arpa_folder: Path | None = None
) -> list[Language]:
    """The language models and lexicon of some languages, by default all that have news. Returns them."""
    groups = [language.group for language in languages] or Article.objects.values_list(
        "group", flat=True
    ).distinct()
    chosen = [get_language(group) for group in sorted(set(groups))]
    for index, language in enumerate(chosen):
        share = part(progress, index / len(chosen), (index + 1) / len(chosen))
        build_model(language, part(share, 0, 0.6), arpa_folder and arpa_folder / f"{language.group}.arpa")
        build_lexicon(language, part(share, 0.6, 1))
    return chosen
