"""Queries of every kind for the archives of `large_archive`, drawn from the same news."""

import random
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.large_archive import LAST_DAY, made_up_name, paragraphs_of

COMMONEST = 20
FUNCTION_WORDS = 100  # about as many of the commonest words
SHORTEST_PARAGRAPH = 30


def draw_queries(news: Path, each: int) -> list[tuple[str, str]]:
    """Kinds and texts. Words are drawn from running text, so a common word is asked for often."""
    chance = random.Random(0)
    paragraphs = [[word.lower() for word in words] for words in paragraphs_of(news)]
    counts = Counter(word for words in paragraphs for word in words if word.isalpha())
    ranked = [word for word, _ in counts.most_common(FUNCTION_WORDS)]
    long = [words for words in paragraphs if len(_content(words, ranked)) >= SHORTEST_PARAGRAPH]
    return [pair for words in chance.sample(long, each) for pair in _from_paragraph(words, ranked, chance)]


def _content(words: list[str], ranked: list[str]) -> list[str]:
    return [word for word in words if word.isalpha() and len(word) > 3 and word not in ranked]


def _from_paragraph(words: list[str], ranked: list[str], chance: random.Random) -> Iterator[tuple[str, str]]:
    content = _content(words, ranked)
    first, second = content[(place := chance.randrange(len(content) - 1)) : place + 2]
    length = chance.randint(2, 4)
    runs = (words[start : start + length] for start in range(len(words) - length))
    phrase = chance.choice([run for run in runs if "".join(run).isalpha()])
    longest = max(content, key=len)
    yield "commonest word", chance.choice(ranked[:COMMONEST])
    yield "word", chance.choice(content)
    yield "name", made_up_name(chance)
    yield "phrase", f'"{" ".join(phrase)}"'
    yield "two words", f"{first} {second}"
    yield "or", f"{first} OR {second}"
    yield "not", f"{first} -{second}"
    yield "near", f"{first} NEAR/5 {second}"
    yield "prefix", f"{chance.choice(content)[:4]}*"
    yield "filters", f'{chance.choice(content)} channel:"Channel {chance.randint(1, 9)}" date:{LAST_DAY.year}'
    yield "misspelt", f"{longest[:3]}q{longest[4:]}"


def milliseconds(seconds: Sequence[float]) -> tuple[float, float]:
    """The median and the 95th percentile."""
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return cuts[9] * 1000, cuts[18] * 1000
