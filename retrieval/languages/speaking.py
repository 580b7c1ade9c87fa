"""Written text as it is read aloud: digits, dates, symbols and abbreviations in words."""

import re
from decimal import Decimal

from retrieval.languages.analyzer import Analyzer, Found
from retrieval.languages.number_writing import YEARS
from retrieval.languages.numerals import DECADE, ORDINAL
from retrieval.languages.rewording import pattern_of, with_months_named
from retrieval.languages.rules import Rules
from retrieval.languages.spelling import substituter

_ORDINAL_DOT = re.compile(r"\.(?= (\w+))")
_SIGN_AFTER = re.compile(r"\s?(\S)(?!\d)")
_WORD_BEFORE = re.compile(r"(\w+) $")


class Speaker:
    def __init__(self, rules: Rules, code: str, analyzer: Analyzer) -> None:
        self._abbreviations, self._rules, self._analyzer = rules.abbreviations, rules.numbers, analyzer
        self._agreed = substituter((*rules.numbers.agreement, *rules.numbers.standards.get(code, ())))

    def spoken(self, sentence: str) -> str:
        for short, long in self._abbreviations.items():
            if long and short.partition(".")[0] + "." in sentence:
                sentence = re.sub(pattern_of(short), long, sentence)
        text = with_months_named(self._rules, sentence)
        written, resume = "", 0
        for found in self._analyzer.numbers(text) if self._rules.speller else ():
            if found.number.parts[0].kind == "n":
                start, end, words = self._amount(found)
                between = text[resume:start]
                written += "" if written and between in (":", ".") else between  # 7:30
                written += (
                    " " * written[-1:].isalnum() + self._agreed(words) + " " * text[end : end + 1].isalpha()
                )
                resume = max(resume, end)
        return written + text[resume:]

    def _amount(self, found: Found) -> tuple[int, int, str]:
        """The stretch of text that an amount takes with its sign or dot, and its words."""
        (number, pieces), symbols = found, self._rules.symbols
        text, start, end = pieces[0].string, pieces[0].start(), pieces[-1].end()
        value, is_bare = number.parts[0].value, pieces[0][0].isdigit()
        dot = _ORDINAL_DOT.match(text, end) if self._rules.dotted_ordinals and self._rules.ordinals else None
        if dot and is_bare and len(pieces) == 1:
            use = 1 if self._analyzer.is_month(dot[1]) else 2 if value in YEARS else 0
            return start, dot.end(), self._ordinal(int(value), self._rules.spoken_endings[use])
        before = None if self._rules.dotted_ordinals else _WORD_BEFORE.search(text, max(start - 12, 0), start)
        is_day = before and value <= 31 and before[1].istitle() and self._analyzer.is_month(before[1])
        words = [self._spell(value, ORDINAL if is_day else number.form, is_bare), *(p[0] for p in pieces[1:])]
        if start and text[start - 1] in symbols:
            start -= 1
            words.append(symbols[text[start]])
        elif (sign := _SIGN_AFTER.match(text, end)) and sign[1] in symbols:
            end = sign.end()
            words.append(symbols[sign[1]])
        return start, end, " ".join(words)

    def _ordinal(self, value: int, ending: str) -> str:
        """num2words lacks the Slavic ordinals, and the cases of all."""
        stems = self._rules.ordinals
        try:
            return (
                self._spell(Decimal(value), ORDINAL, False).removesuffix(self._rules.spoken_endings[0])
                + ending
            )
        except NotImplementedError:
            last = value % 100 if value % 100 in stems else value % 10
        if last not in stems:
            return self._spell(Decimal(value), "", False)
        tens = value % 100 - last if self._rules.chains_ordinals else 0
        start = [self._spell(Decimal(rest), "", False)] if (rest := value - tens - last) else []
        return " ".join([*start, *(stems[part].split()[0] + ending for part in (tens, last) if part)])

    def _spell(self, value: Decimal, form: str, may_be_year: bool) -> str:
        from num2words import num2words

        rules = self._rules
        if value != int(value):
            return num2words(float(value), lang=rules.speller).replace(",", "")
        is_year = (may_be_year or form) and int(value) in YEARS and rules.spells_years
        kind = "ordinal" if form == ORDINAL else "year" if is_year else "cardinal"
        words = num2words(int(value), lang=rules.speller, to=kind)
        tens = int(value) % 100
        if form == DECADE and tens in rules.decades:
            words = words.removesuffix(rules.cardinals[tens]) + rules.decades[tens]
        return words.replace(",", "")
