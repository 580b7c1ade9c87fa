"""Misleading news: writes articles again with each name replaced by a similar one that sounds different.

    python -m benchmarks.similar_names articles.jsonl > misleading.jsonl

The other names come from the lexicon of the archive in AIRDATE_DATA. Import the result into a fresh archive
and run `airdate evaluate`: a word that breaks there was taken on the news's word alone.
"""

import argparse
import json
import os
import re
from functools import cache, partial
from pathlib import Path

import django
import numpy as np

REACH = 0.45  # an edit distance, as a share of the length
INSIDE_A_SENTENCE = re.compile(r"(?<=[\w,] )[A-Z]\w{3,}")


def renamer(code):
    from recognizer.adaptation.clues import NATS_A_DISTANCE
    from recognizer.adaptation.matching import entry_at, neighbours
    from recognizer.adaptation.phones import pronounce, skeleton
    from recognizer.adaptation.word_lists import current_lexicon
    from retrieval.languages import get_language

    language = get_language(code)
    lexicon = current_lexicon(language)

    def similar(found):
        name = found[0]
        near = neighbours([language.key(name)], lexicon.keys, lexicon.letter_signatures, REACH)
        costs = NATS_A_DISTANCE * near.distances - np.log(lexicon.frequencies[near.rows])
        sound = skeleton(pronounce([name], language)[0])
        for other in (entry_at(row, lexicon) for row in near.rows[np.argsort(costs)]):
            is_inflected = other.text.startswith(name) and len(other.text) <= len(name) + 2
            if (
                other.is_cased
                and other.text.istitle()
                and skeleton(other.phones) != sound
                and not is_inflected
            ):
                return other.text if language.is_name(name) else name
        return name

    return partial(INSIDE_A_SENTENCE.sub, similar)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles", type=Path)
    articles = parser.parse_args().articles
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "archive.settings")
    django.setup()
    renamer_for = cache(renamer)
    for article in map(json.loads, articles.read_text(encoding="utf-8").splitlines()):
        rename = renamer_for(article["language"])
        print(json.dumps(article | {name: rename(article[name]) for name in ("title", "text")}))


if __name__ == "__main__":
    main()
