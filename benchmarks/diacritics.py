"""Strips the diacritics from news, restores them, and counts the words that come back wrong.

    python -m benchmarks.diacritics NEWS.jsonl.gz LANGUAGE

The restorer is built from general word lists, so all of the news is held out.
"""

from collections.abc import Callable

from rapidfuzz.distance import Levenshtein

from benchmarks.news_files import news_parser, read_documents
from retrieval.languages import Language
from retrieval.languages.spelling import Spelling


def share_wrong(language: Language, texts: list[str], change: Callable[[str], str]) -> float:
    right = [language.words(text) for text in texts]
    found = [language.words(change(text)) for text in texts]
    return sum(map(Levenshtein.distance, right, found)) / sum(map(len, right))


def main() -> None:
    arguments = news_parser(__doc__).parse_args()
    language: Language = arguments.language
    normalize = Spelling(language.rules).normalize
    texts = [normalize(document.text) for document in read_documents(arguments.news, language)]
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
