"""Builds the language models of ten million words, and prints the time and the memory that it took.

    python -m benchmarks.large_model NEWS.jsonl.gz LANGUAGE

The text is synthetic: the news over and over, with a third of its words drawn anew each time from the
language's word frequencies. So it has more distinct n-grams than real news of that length.
"""

import json
import resource
import time
from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.news_files import news_parser, read_documents
from recognizer.ngram.building import build, read_news
from recognizer.ngram.corpus import Document
from recognizer.ngram.held_out import STORY_ARTICLES
from retrieval.languages import Language

REDRAWN = 1 / 3
VOCABULARY = 400_000
ARTICLES_A_DAY = 500


def varied(documents: list[Document], language: Language) -> Iterator[Document]:
    random, vocabulary = np.random.default_rng(0), language.frequent_words(VOCABULARY)
    for number, document in enumerate(cycle(documents)):
        words = document.text.split(" ")
        places = np.flatnonzero(random.random(len(words)) < REDRAWN).tolist()
        ranks = (len(vocabulary) ** random.random(len(places))).astype(int) - 1  # Zipf's law
        for place, rank in zip(places, ranks.tolist(), strict=True):
            words[place] = vocabulary[rank] if words[place].isalpha() else words[place]
        yield Document(number, documents[0].day - timedelta(number // ARTICLES_A_DAY), " ".join(words))


def main() -> None:
    arguments = news_parser(__doc__).parse_args()
    language, documents = arguments.language, read_documents(arguments.news, arguments.language)
    started = time.perf_counter(), time.process_time()
    news = read_news(language, varied(documents, language))
    others = cycle(documents)  # in place of retrieval: only their number and length matter here
    with TemporaryDirectory() as folder:
        build(language, news, lambda *_: [next(others) for _ in range(STORY_ARTICLES)], Path(folder))
        facts = json.loads(Path(folder, "model.json").read_text())
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
    print(f"{facts['words']:,} words, {facts['ngrams']:,} n-grams after pruning, {size / 1e6:.0f} MB on disk")
    print(f"{time.perf_counter() - started[0]:.0f} s, {time.process_time() - started[1]:.0f} s of CPU")
    print(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB at the peak")


if __name__ == "__main__":
    main()
