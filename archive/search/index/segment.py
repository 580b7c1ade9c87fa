"""One file of the index: some hundred hours in one language, as a single row of positions.

    | broadcast | broadcast | … | aside | aside | … |

Each position holds a form: a word as the analyzer sees it. Form 0 is the blank that stands between
broadcasts. An aside is what the first pass heard where the transcript now differs, with its context.
"""

from bisect import bisect_left
from pathlib import Path

import numpy as np

from archive.search.index import storage
from archive.search.index.storage import Strings
from retrieval.languages import ANALYZER_VERSION, get_language
from retrieval.query.terms import Slot

FORMAT = 1  # of the file; others cannot be read
CONTENT = f"1.{ANALYZER_VERSION}"  # of the terms and names; others serve until they are replaced
EXACT = "="  # begins the term for a form's own spelling
LAST_LETTER = "\U0010ffff"

COMMON_POSITIONS = 4000  # sorting fewer costs less than handling one more list
MAX_POSITIONS = 4_000_000  # bounds the writer's memory
MAX_MILLISECONDS = 400 * 3_600_000  # leaves room in 32 bits for one more broadcast
PAUSE_MILLISECONDS = 60_000  # on the clock between broadcasts, so that none is close to the next


class Segment:
    def __init__(self, path: Path, verify: bool = False) -> None:
        facts, arrays = storage.load(path, verify)
        if facts.get("format") != FORMAT:
            raise storage.Unreadable(path.name)
        self.path, self.language = path, get_language(facts["language"])
        self.is_outdated = facts["content"] != CONTENT

        # By broadcast. `starts` has one more: where the asides begin.
        self.broadcasts, self.revisions = arrays["broadcasts"], arrays["revisions"]
        self.starts = arrays["starts"]

        # By position. `shown` numbers the text as written. The clock runs on through all broadcasts.
        self.forms, self.shown, self.clock = arrays["forms"], arrays["shown"], arrays["clock"]
        self.pieces = Strings(arrays, "pieces")

        # By position of the asides: the span of the transcript that it stands for, and a running count
        # of the positions that differ from it.
        self.origins, self.origin_ends = arrays["origins"], arrays["origin_ends"]
        self.differing = arrays["differing"]

        # By term, in order: its forms, and its length and letters for finding similar ones.
        self.terms = Strings(arrays, "terms")
        self._term_forms, self._term_borders = arrays["term_forms"], arrays["term_form_borders"]
        self.term_lengths, self.term_letters = arrays["term_lengths"], arrays["term_letters"]

        # By form: its positions, in order.
        self._postings, self._posting_borders = arrays["postings"], arrays["posting_borders"]

        # Names in order, and which of them each broadcast mentions.
        self.names = Strings(arrays, "names")
        self.mentions, self.mention_borders = arrays["mentions"], arrays["mention_borders"]

    @property
    def form_count(self) -> int:
        return len(self._posting_borders) - 1

    def forms_for(self, slot: Slot) -> np.ndarray:
        found = [self._forms_of(EXACT * slot.exact + term, slot.prefix) for term in slot.terms]
        return found[0] if len(found) == 1 and not slot.prefix else np.unique(np.concatenate(found))

    def _forms_of(self, term: str, prefix: bool) -> np.ndarray:
        first = bisect_left(self.terms, term)
        if prefix:
            last = bisect_left(self.terms, term + LAST_LETTER, first)
        else:
            last = first + (first < len(self.terms) and self.terms[first] == term)
        return self._term_forms[self._term_borders[first] : self._term_borders[last]]

    def frequency(self, forms: np.ndarray) -> int:
        return int((self._posting_borders[forms + 1] - self._posting_borders[forms]).sum())

    def positions(self, forms: np.ndarray) -> list[np.ndarray]:
        """Where these forms stand: a list for each common one, as it is stored, and one for all the rest."""
        firsts, lasts = self._posting_borders[forms], self._posting_borders[forms + 1]
        is_common = lasts - firsts >= COMMON_POSITIONS if len(forms) > 1 else np.ones(1, bool)
        lists = [self._postings[a:b] for a, b in zip(firsts[is_common], lasts[is_common], strict=True)]
        if len(lists) < len(forms):
            lists.append(np.sort(self._postings[_ranges(firsts[~is_common], lasts[~is_common])]))
        return lists


def _ranges(firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """All the numbers of each range, in turn."""
    ends = (lasts - firsts).cumsum()
    return np.repeat(lasts - ends, lasts - firsts) + np.arange(ends[-1])


def fullness(positions: int, milliseconds: int) -> float:
    """A segment takes no more broadcasts once this reaches 1."""
    return max(positions / MAX_POSITIONS, milliseconds / MAX_MILLISECONDS)


def letters_of(term: str) -> int:
    """The set of its letters in 32 bits. One edit changes two bits at most."""
    return sum({1 << ord(letter) % 32 for letter in term})
