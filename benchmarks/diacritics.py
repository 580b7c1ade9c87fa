"""Strips the diacritics from news, restores them, and counts the words that come back wrong.

    python -m benchmarks.diacritics NEWS.jsonl.gz LANGUAGE

The restorer is built from general word lists, so all of the news is held out.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.news_files import read_articles
from retrieval.languages import Language, get_language
from retrieval.languages.spelling import Spelling


def share_wrong(language: Language, texts: list[str], change: Callable[[str], str]) -> float:
    right = [language.words(text) for text in texts]
    found = [language.words(change(text)) for text in texts]
    return sum(map(Levenshtein.distance, right, found)) / sum(map(len, right))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("language", type=get_language)
    arguments = parser.parse_args()
    language: Language = arguments.language
    articles = [
        row for row in read_articles(arguments.news) if get_language(row["language"]).group == language.group
    ]
    texts = [Spelling(language.rules).normalize(f"{row['title']}\n{row['text']}") for row in articles]
    marked = "".join(letter for letter in language.alphabet if not letter.isascii())
    plain = {ord(c): language.fold(c).upper() if c.isupper() else language.fold(c) for c in marked}
    texts = [text for text in texts if text.translate(plain) != text]  # the others may have lost theirs
    with_dj = plain | {ord("đ"): "dj", ord("Đ"): "Dj"}

    print(
        f"{len(texts):,} articles, {sum(len(language.words(text)) for text in texts):,} words. Words wrong:"
    )
    changes: dict[str, Callable[[str], str]] = {
        "stripped": lambda text: text.translate(plain),
        "restored": lambda text: language.tidy(text.translate(plain)),
        "restored, đ typed as dj": lambda text: language.tidy(text.translate(with_dj)),
        "never stripped": language.tidy,
    }
    for name, change in changes.items():
        print(f"  {name:<25}{share_wrong(language, texts, change):.3%}")


if __name__ == "__main__":
    main()
