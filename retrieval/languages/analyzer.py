"""The one analyzer: text in, positions with search terms out. Both indexes and every query use it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from retrieval.languages.dictionary import CACHED_WORDS
from retrieval.languages.morphology import Morphology
from retrieval.languages.number_terms import number_terms
from retrieval.languages.numerals import DECADE, Number, Numerals, Part
from retrieval.languages.rewording import NUMERIC_DATE, Rewordings
from retrieval.languages.rules import Rules
from retrieval.languages.scanner import Scanner
from retrieval.languages.spelling import HYPHENS, Spelling

# Raise it when any text gets other terms than before: the indexes then rebuild themselves.
ANALYZER_VERSION = 2

_LONGEST_TERM = 64
_HYPHENS = tuple(HYPHENS)
_MOST_READINGS = 8

Terms = tuple[str, ...]


class Token(NamedTuple):
    """A query's token matches a text's token if one of its `wanted` is among the other's `terms`."""

    position: int
    start: int
    end: int
    exact: str
    terms: Terms
    wanted: Terms


class Found(NamedTuple):
    number: Number
    pieces: list[re.Match[str]]  # that write it


class _Word(NamedTuple):
    exact: str
    terms: Terms
    wanted: Terms
    is_plain: bool  # no symbol, abbreviation or start of a number


def _distinct(*groups: Iterable[str]) -> Terms:
    return tuple(dict.fromkeys(term for group in groups for term in group if term))


class Analyzer:
    def __init__(self, rules: Rules, spelling: Spelling, morphology: Morphology) -> None:
        self._rules, self._spelling, self._morphology = rules, spelling, morphology
        self.numerals = Numerals(rules.numbers, spelling.fold)
        self.scanner = Scanner(rules, self.numerals)
        self._clitic = re.compile(f"(?<=.)(?:{rules.clitic})$")
        self._counted = re.compile(rf"(\w{{3,}}?)({rules.numbers.counted or '(?!)'})")
        self._acronyms = set(rules.acronyms.lower().split())
        self._expansions = {
            short.lower().rstrip("."): long for short, long in rules.abbreviations.items() if long.isalpha()
        }
        self.numeral_parts = lru_cache(CACHED_WORDS)(self._number_parts)
        self._word = lru_cache(CACHED_WORDS)(self._analyze_word)
        self._number = lru_cache(CACHED_WORDS // 10)(self._analyze_number)

    @cached_property
    def _months(self) -> set[str]:
        return {
            term
            for names in self._rules.numbers.month_names
            for name in names
            for term in self._word(name).wanted
        }

    @cached_property
    def _rewordings(self) -> Rewordings:
        return Rewordings(self._rules)

    def is_month(self, word: str) -> bool:
        return not self._months.isdisjoint(self._word(word).terms)

    def _number_parts(self, piece: str) -> tuple[Part, ...]:
        return self.numerals.parts(self._spelling.lower(piece))

    def analyze(self, text: str) -> list[Token]:
        pieces = self.scanner.pieces(text)
        tokens: list[Token] = []
        new_token, word_of, resume = tuple.__new__, self._word, 0  # the loop runs once for every word
        for index, piece in enumerate(pieces):
            if index < resume:
                continue
            exact, terms, wanted, is_plain = word_of(piece[0])
            if not is_plain and (used := self._add_special(tokens, pieces, index)):
                resume = index + used
                continue
            start, end = piece.span()
            if text.startswith(_HYPHENS, end) and (joined := self._joined(pieces, index)):
                terms = _distinct(terms, self._word(joined).terms)
            tokens.append(new_token(Token, (len(tokens), start, end, exact, terms, wanted)))
        return tokens

    def numbers(self, text: str) -> Iterator[Found]:
        pieces, resume = self.scanner.pieces(text), 0
        for index, piece in enumerate(pieces):
            may_start = index >= resume and self.numeral_parts(piece[0])
            if may_start and (number := self.scanner.number_at(pieces, index, self.numeral_parts)):
                resume = index + number.length
                yield Found(number, pieces[index:resume])

    def readings(self, text: str) -> list[list[Token]]:
        """Phrases: the query as typed, reworded, with hyphenated words joined, or with a compound in two."""
        tokens = self.analyze(text)
        joined = re.sub(rf"(?<=[^\W\d_])[{HYPHENS}](?=[^\W\d_])", "", text)
        has_number = any(term.startswith("#") for token in tokens for term in token.terms)
        texts = dict.fromkeys(
            [text, text if has_number else joined, *self._rewordings.of(text, self._in_digits(text))]
        )
        others = [*map(self.analyze, list(texts)[1:]), *(self._with_split(tokens, token) for token in tokens)]
        return [tokens, *filter(None, others)][:_MOST_READINGS] if tokens else [tokens]

    def _in_digits(self, text: str) -> str:
        """With the numbers that may be a day, an hour, minutes or cents in digits."""
        for number, pieces in reversed(list(self.numbers(text))):
            if number.value in range(100) and not pieces[0][0][0].isdigit():
                text = f"{text[: pieces[0].start()]}{number.value:.0f}{text[pieces[-1].end() :]}"
        return text

    def _with_split(self, tokens: list[Token], token: Token) -> list[Token]:
        compounds, folded = self._morphology.compounds, token.terms[0]
        if not compounds or not (splits := compounds.splits(folded)):
            return []
        words = (self._word(splits[0].first), self._word(splits[0].last))
        halves = [token._replace(exact=word.exact, terms=word.terms, wanted=word.wanted) for word in words]
        row = [*tokens[: token.position], *halves, *tokens[token.position + 1 :]]
        return [token._replace(position=position) for position, token in enumerate(row)]

    def _joined(self, pieces: Sequence[re.Match[str]], index: int) -> str:
        """The word with the one after its hyphen, so that "email" finds "e-mail"."""
        if index + 1 == len(pieces) or pieces[index + 1].start() != pieces[index].end() + 1:
            return ""
        joined = pieces[index][0] + pieces[index + 1][0]
        return joined if self._clitic.sub("", joined).isalpha() else ""

    def _add_special(self, tokens: list[Token], pieces: Sequence[re.Match[str]], index: int) -> int:
        """Adds what the words around a piece make of it, if anything. Counts the pieces used."""
        piece = pieces[index]
        words = self._as_month(pieces, index) if piece[0].isdigit() else self._as_several_words(piece)
        for word in words:
            tokens.append(Token(len(tokens), *piece.span(), word.exact, word.terms, word.wanted))
        return 1 if words else self._add_amount(tokens, pieces, index)

    def _as_month(self, pieces: Sequence[re.Match[str]], index: int) -> list[_Word]:
        """The 10 of 3.10.2024 is October."""
        piece, months = pieces[index], self._rules.numbers.month_names
        date = NUMERIC_DATE.match(piece.string, pieces[index - 1].start()) if index else None
        if not (date and date.span("month") == piece.span() and 1 <= int(piece[0]) <= len(months)):
            return []
        number = [f"#{int(piece[0])}", str(int(piece[0]))]
        names = [self._word(name) for name in months[int(piece[0]) - 1]]
        terms, wanted = _distinct(number, *(n.terms for n in names)), _distinct(*(n.wanted for n in names))
        return [_Word(piece[0], terms, wanted, False)]

    def _as_several_words(self, piece: re.Match[str]) -> list[_Word]:
        """An abbreviation is also its long form, and "zwölfjährig" is "12-jährig"."""
        word, lower = self._word(piece[0]), self._spelling.lower(piece[0])
        if counted := self._number_and_word(lower):
            number, head, tail = counted
            first, *rest = self._number(number, (head,), False)
            whole = first._replace(exact=word.exact, terms=_distinct(first.terms, word.terms))
            return [whole, *rest, self._word(tail)]
        if lower not in self._expansions or self.numeral_parts(piece[0]):
            return []
        if not piece.string.startswith(".", piece.end()) and re.search("[aeiou]", lower):
            return []  # without its dot, "Jan" is a name; "Dr" is still a doctor
        stems = self._word(self._expansions[lower]).wanted
        return [word._replace(terms=_distinct(word.terms, stems), wanted=_distinct(word.wanted, stems))]

    def _number_and_word(self, lower: str) -> tuple[Number, str, str] | None:
        found = self._counted.fullmatch(lower)
        parts = self.numerals.parts(found[1]) if found else ()
        if not (found and parts and (number := self.numerals.read([parts]))):
            return None
        # A linking vowel only makes it look like an ordinal: peto-godišnji.
        return number._replace(form=DECADE * (number.form == DECADE)), found[1], found[2]

    def _add_amount(self, tokens: list[Token], pieces: Sequence[re.Match[str]], index: int) -> int:
        """Adds the number at a piece, with a currency sign moved to where it is spoken. Counts the pieces."""
        sign, first = None, index
        if pieces[index][0] in self._rules.numbers.symbols:
            follows_digits = tokens and pieces[index - 1][0][-1].isdigit()
            touches_next = index + 1 < len(pieces) and pieces[index + 1].start() == pieces[index].end()
            if pieces[index][0] == "%" or index + 1 == len(pieces) or (follows_digits and not touches_next):
                return 0
            sign, first = self._word(pieces[index][0]), index + 1
        if not self.numeral_parts(pieces[first][0]):
            return 0
        number = self.scanner.number_at(pieces, first, self.numeral_parts)
        if number is None:
            return 0
        last = first + number.length - 1
        written = tuple(piece[0] for piece in pieces[first : last + 1])
        words = self._number(number, written, self._is_date(pieces, first, last, number))
        start, end = pieces[index].start(), pieces[last].end()
        for word in (*words, sign) if sign else words:
            tokens.append(Token(len(tokens), start, end, word.exact, word.terms, word.wanted))
        return last + 1 - index

    def _is_date(self, pieces: Sequence[re.Match[str]], first: int, last: int, number: Number) -> bool:
        """Whether the number may be read as a cardinal or as an ordinal."""
        piece = pieces[last]
        is_dotted = number.parts[-1].kind == "n" and piece.string.startswith(".", piece.end())
        if is_dotted and self._rules.numbers.dotted_ordinals:
            return True
        neighbours = (*pieces[max(first - 1, 0) : first], *pieces[last + 1 : last + 2])
        return number.value <= 31 and any(self.is_month(neighbour[0]) for neighbour in neighbours)

    def _analyze_number(self, number: Number, written: Terms, is_date: bool) -> list[_Word]:
        positions = number_terms(number, self._rules.numbers.years_in_pairs, is_date)
        words = [self._word(piece) for piece in written]
        exacts = [word.exact for word in words]
        if len(exacts) != len(positions):
            exacts = ["_".join(exacts), *(terms[0] for terms, _ in positions[1:])]
        for index, word in enumerate(words):  # the words as words too: "a million", "sieben" (to sieve)
            if not word.exact[0].isdigit():
                positions[min(index, len(positions) - 1)][0].extend(word.terms)
        if len(words) == len(positions) == 1 and not words[0].exact[0].isdigit():
            positions[0][1].extend(words[0].wanted)
        return [
            _Word(exact[:_LONGEST_TERM], _distinct(terms), _distinct(wanted), False)
            for exact, (terms, wanted) in zip(exacts, positions, strict=True)
        ]

    def _analyze_word(self, piece: str) -> _Word:
        if symbol := self._rules.numbers.symbols.get(piece):
            return self._word(symbol)._replace(exact=piece, is_plain=False)
        written = self._spelling.normalize(piece)[:_LONGEST_TERM]
        parts = self.numerals.parts(written.lower())
        if written[0].isdigit():
            exact = "".join(written.lower().split())
            return _Word(exact, (exact,), (exact,), not parts)
        exact = written.lower().replace(".", "")
        terms, wanted = self._terms(self._clitic.sub("", written).replace(".", ""), "." in written)
        starts_number = parts and parts[0].kind not in "&p"
        is_special = starts_number or exact in self._expansions or self._number_and_word(exact)
        return _Word(exact, terms or (exact,), wanted or (exact,), not is_special)

    def _terms(self, word: str, is_dotted: bool) -> tuple[Terms, Terms]:
        folds = self._spelling.folds(word.replace("'", ""))
        if word.lower() in self._acronyms:
            marked = (f"{folds[0]}.",) if word.isupper() or is_dotted else ()
            return (folds[0], *marked), marked or (folds[0],)
        stems = [stem for form in folds if form for stem in self._morphology.stems(form)]
        compounds = self._morphology.compounds
        contained = compounds.contained(stems[0]) if compounds and stems else ()
        return _distinct(folds, stems, contained, self._morphology.possessors(folds[0])), _distinct(stems)
