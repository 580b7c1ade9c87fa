"""Other ways to write a query that take other words, or another order: z. B., 3 April, 20 Uhr 15."""

import re
from collections import defaultdict
from collections.abc import Iterator

from retrieval.languages.rules import NumberRules, Rules

NUMERIC_DATE = re.compile(r"\b(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})\b")
_ISO_DATE = re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b")


def with_months_named(rules: NumberRules, text: str) -> str:
    """Names the month in 3.10.2024 and 2024-10-03."""

    def named(date: re.Match[str]) -> str:
        day, month, year = int(date["day"]), int(date["month"]), date["year"]
        if not (1 <= month <= len(rules.month_names) and 1 <= day <= 31):
            return date[0]
        name = rules.month_names[month - 1][0]
        return f"{day}. {name} {year}" if rules.dotted_ordinals else f"{name} {day}, {year}"

    return NUMERIC_DATE.sub(named, _ISO_DATE.sub(named, text))


def pattern_of(phrase: str) -> str:
    """Matches a sign anywhere, and words as a whole, with or without a space after a dot."""
    pattern = re.sub(r"\\\.(?=.)", r"\\.\\s?", re.escape(phrase))
    return rf"(?<![^\W\d]|\.){pattern}" + r"(?!\w)" * phrase[-1].isalpha() if phrase[0].isalpha() else pattern


class Rewordings:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        groups = [group.split("/") for group in rules.equivalents] + rules.numbers.month_names
        for short, long in rules.abbreviations.items():
            if " " in long:  # the analyzer itself adds an expansion of one word
                groups.append([short, short.replace(".", ". ").strip(), long])
        self._others: defaultdict[str, list[str]] = defaultdict(list)
        for group in groups:
            for phrase in group:
                self._others[phrase.lower()] += [
                    other for other in group if other != phrase and other not in rules.numbers.symbols
                ]

    def of(self, text: str, in_digits: str) -> Iterator[str]:
        """Each differs from the text in one respect."""
        yield with_months_named(self._rules.numbers, text)
        for pattern, replacement in self._rules.reorderings if re.search(r"\d", in_digits) else ():
            reordered, count = re.subn(pattern, replacement, in_digits, flags=re.IGNORECASE)
            if count:
                yield reordered
        lower = text.lower()
        for phrase, others in self._others.items():
            for other in others if phrase in lower else ():
                # "&" has no term: at either end, it would only shorten the phrase.
                pattern = pattern_of(phrase) if other[0].isalpha() else rf"(?<=\w ){phrase}(?= \w)"
                reworded, count = re.subn(pattern, f" {other} ", text, flags=re.IGNORECASE)
                if count:
                    yield reworded
