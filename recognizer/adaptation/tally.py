"""Counting the words of articles, with the spelling that each has inside a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from retrieval.languages import Language

# Any word has a capital at the start of a sentence, and many have one in a headline.
WEAK_VOTE = 0.01


def sentences_of(text: str, language: Language) -> list[list[str]]:
    sentences = map(language.words, language.sentences(language.tidy(text).replace("’", "'")))
    return [sentence for sentence in sentences if sentence]


class Spellings:
    """Votes on how each word is written."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._inside: Counter[str] = Counter()
        self._capitalized: Counter[str] = Counter()

    def add(self, sentences: Iterable[Sequence[str]], is_headline: bool = False) -> None:
        for sentence in sentences:
            weak = len(sentence) if is_headline or all(map(str.isupper, sentence)) else 1
            self._capitalized.update(sentence[:weak])
            self._inside.update(sentence[weak:])

    def winners(self) -> dict[str, tuple[str, float]]:
        """By key, the usual spelling and its votes."""
        best: defaultdict[str, tuple[str, float]] = defaultdict(lambda: ("", 0))
        for spelling in self._inside | self._capitalized:
            key = self._language.key(spelling)
            votes = self._inside[spelling] + WEAK_VOTE * self._capitalized[spelling]
            if votes > best[key][1]:
                best[key] = spelling, votes
        return dict(best)
