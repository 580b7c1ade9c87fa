"""The figures of a speech set, as a table or as JSON."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

FIRST_PASS, SECOND_PASS = "first pass", "second pass"
# heading, figure, format
COLUMNS = (
    ("WER", "wer", ".2%"),
    ("Change", "wer_change", "+.1%"),
    ("Rare missed", "rare_missed", "d"),
    ("Printed", "printed_missed", "d"),
    ("Fixed", "fixed", "d"),
    ("Broken", "broken", "d"),
    ("Held", "held", ".0%"),
    ("OOV", "oov_rate", ".2%"),
    ("Errors/OOV", "errors_per_oov", ".2f"),
)


@dataclass(frozen=True)
class SpeechReport:
    name: str
    counts: dict[str, Counter[str]]  # by pass or criterion

    def figures(self, row: str) -> dict[str, float]:
        counts, first = self.counts[row], self.counts[FIRST_PASS]
        return {
            **{name: counts[name] for name in ("errors", "rare_missed", "printed_missed", "fixed", "broken")},
            "wer": _share(counts["errors"], counts["words"]),
            "wer_change": _share(counts["errors"] - first["errors"], first["errors"]),
            "held": _share(counts["held"], counts["first_missed"]),
            "oov_rate": _share(counts["oov"], counts["words"]),
            "errors_per_oov": _share(counts["oov_errors"], counts["oov"]),
        }

    @property
    def story_f1(self) -> float | None:
        counts = self.counts[SECOND_PASS]
        if not counts["true_borders"]:
            return None
        return 2 * counts["right_borders"] / (counts["true_borders"] + counts["found_borders"])

    def as_json(self) -> dict[str, Any]:
        return {
            "set": self.name,
            "words": self.counts[FIRST_PASS]["words"],
            "related_articles": self.counts[SECOND_PASS]["related_articles"],
            "story_f1": self.story_f1,
            "rows": {row: self.figures(row) for row in self.counts},
        }

    def __str__(self) -> str:
        facts = self.as_json()
        title = f"{self.name}: {facts['words']:,} words, related articles: {facts['related_articles']:,}"
        borders = "" if self.story_f1 is None else f", F1 of story borders: {self.story_f1:.2f}"
        lines = [title + borders, _line("", [heading for heading, _, _ in COLUMNS])]
        for row, figures in facts["rows"].items():
            lines.append(_line(row, [format(figures[name], form) for _, name, form in COLUMNS]))
        return "\n".join(lines)


def _line(name: str, cells: list[str]) -> str:
    widths = (max(len(heading), 6) + 2 for heading, _, _ in COLUMNS)
    return name.ljust(14) + "".join(map(str.rjust, cells, widths))


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
