"""The names in a text, as runs of capitalized words."""

import re
from collections.abc import Iterator

from retrieval.languages import Language

MAX_WORDS = 3  # a longer run is a title or a heading
WORD = r"[^\W\d_a-z][^\W\d_]+(?:[-'’][^\W\d_]{2,})*"
RUN = re.compile(rf"(?<![\w'’-]){WORD}(?: {WORD})*(?![\w-])")
SENTENCE_END = re.compile(r"(?:[.!?:…]\W*|[\"“„«»])$")


def names_in(text: str, language: Language) -> Iterator[str]:
    """An ordinary word may open a run ("The", "Kanzler"), but after a name it belongs to it."""
    if text.isupper():  # as some captions are
        return
    for run in RUN.finditer(text):
        start = run.start()
        opens_sentence = not start or bool(SENTENCE_END.search(text, max(start - 4, 0), start))
        words = [word for word in run[0].split() if word[0].isupper()]
        while words and not language.is_name(words[0], opens_sentence):
            words, opens_sentence = words[1:], False
        if 0 < len(words) <= MAX_WORDS:
            yield " ".join(words)
