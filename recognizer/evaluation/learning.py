"""Learning which phones the first pass confuses, from transcripts that people wrote or corrected."""

from collections.abc import Iterable, Iterator

from recognizer.adaptation.confusions import count_confusions
from recognizer.adaptation.news import store_confusions
from recognizer.adaptation.phones import pronounce
from recognizer.evaluation.alignment import mistakes
from retrieval.languages import Language

LONGEST_MISTAKE = 4  # words; a longer one is a skipped or added passage


def learn_confusions(language: Language, source: str, texts: Iterable[tuple[str, str]]) -> None:
    """`texts` are pairs of a first pass and what was said. They replace the earlier ones of `source`."""
    pairs = (pair for heard, said in texts for pair in _pronounced_pairs(heard, said, language))
    store_confusions(language, source, count_confusions(pairs))


def _pronounced_pairs(heard_text: str, said_text: str, language: Language) -> Iterator[tuple[str, str]]:
    heard, said = (pronounce(language.words(text), language) for text in (heard_text, said_text))
    found = mistakes(said, heard)
    wrong = {at for mistake in found for at in mistake.said}
    right = "".join(phones for at, phones in enumerate(said) if at not in wrong)
    yield right, right
    for mistake in found:
        if all(0 < len(side) <= LONGEST_MISTAKE for side in (mistake.said, mistake.written)):
            yield "".join(heard[at] for at in mistake.written), "".join(said[at] for at in mistake.said)
