"""Everything that differs between languages, as data. Each module here fills in one `Rules`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

LATIN = "abcdefghijklmnopqrstuvwxyz"

Substitutions = tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class NumberRules:
    """Number words by value. Spellings of one value are separated by spaces."""

    cardinals: Mapping[int, str] = field(default_factory=dict)
    ordinals: Mapping[int, str] = field(default_factory=dict)
    ordinal_endings: tuple[str, ...] = ("",)
    decades: Mapping[int, str] = field(default_factory=dict)
    articles: str = ""  # mean one only inside a longer number: "a million"
    joiners: str = ""  # "hundred and one"
    points: str = ""  # "one point five"
    halves: str = ""  # "two and a half", "half a million"
    followers: str = ""  # number words only inside a number: "nineteen oh five"
    lookalikes: str = ""  # other words that are spelled like a number word without its diacritics
    respellings: Mapping[str, str] = field(default_factory=dict)  # "anderthalb" is "eineinhalb"
    before_numbers: Mapping[str, str] = field(default_factory=dict)  # mean another word if a number follows
    counted: str = ""  # pattern of what is joined to a number word: "zwölf-jährig"
    doubtful_ordinals: str = ""  # "a thirty second delay"
    year_cues: str = ""  # "in two thousand"
    chains_ordinals: bool = False  # the tens are an ordinal too: "dvadsiateho prvého"
    joins_tens: bool = False  # a joiner may follow the tens: "dvadeset i pet"
    years_in_pairs: bool = False  # "nineteen eighty-three"
    digit_suffixes: Mapping[str, str] = field(default_factory=dict)  # "3rd", "1980s": suffix to form
    dotted_ordinals: bool = True  # "3. April"
    decimal_mark: str = ","
    group_mark: str = "."
    digits_from: int = 10  # newspapers spell out smaller numbers
    months: str = ""  # in order, as they stand in a date; alternatives joined by "/"
    symbols: Mapping[str, str] = field(default_factory=dict)
    speller: str = ""  # the num2words language
    spells_years: bool = False  # otherwise than amounts: "neunzehnhundert"
    spoken_endings: tuple[str, str, str] = ("", "", "")  # of an ordinal: on its own, as a day, as a year
    agreement: Substitutions = ()  # what the speller's words need in a sentence: "eins Euro"
    standards: Mapping[str, Substitutions] = field(default_factory=dict)  # by language, its own number words

    @property
    def month_names(self) -> list[list[str]]:
        return [names.split("/") for names in self.months.split()]


@dataclass(frozen=True, eq=False)
class CompoundRules:
    links: tuple[str, ...]  # letters between the parts: Arbeit-s-markt
    dropped: tuple[str, ...]  # endings that a first part loses: Schul(e)-hof
    prefixes: str  # first parts that are no nouns, or very short ones
    never_last: frozenset[str]  # suffixes and the ends of names, which only look like words


@dataclass(frozen=True, eq=False)
class Rules:
    group: str  # languages of one group share news, dictionaries and models
    languages: tuple[tuple[str, str, str], ...]  # code, English name, other codes and names
    letters: str
    voice: str  # of eSpeak NG
    lemma_dictionary: str = ""  # of simplemma
    not_inflected: str = ""  # pattern of dictionary forms whose lemma is another word
    numbers: NumberRules = field(default_factory=NumberRules)
    negations: str = ""
    negative_pattern: str = ""  # of further negations
    negative_prefix: str = ""  # negates the verb that it is joined to
    abbreviations: Mapping[str, str] = field(default_factory=dict)  # written with a dot; "" if not expanded
    equivalents: tuple[str, ...] = ()  # ways to write the same words, joined by "/"
    reorderings: Substitutions = ()  # from one way to write a date, time or price to another
    letter_names: str = ""  # where eSpeak does not spell as newsreaders do: "b=be"
    acronyms: str = ""  # that are another word in lower case: US, WHO
    capitalized: str = ""  # ordinary words that are written with a capital
    noun_endings: str = ""  # where all nouns have a capital: endings that they take and names do not
    clitic: str = r"['’][sS]"  # pattern of an ending that search ignores
    # Sets of endings, the base form's first ("-" is none), each with a pattern of how its stems end.
    paradigms: Mapping[str, str] = field(default_factory=dict)
    possessives: str = ""  # endings that make an adjective of a name
    lemma_ending: str = ""  # pattern that a lemma loses to become the stem
    key_spellings: Mapping[str, str] = field(default_factory=dict)  # letters that count as others
    search_spellings: Substitutions = ()  # what else search ignores, after diacritics
    dialect_spellings: Substitutions = ()  # from any dialect's spelling to one of them
    dialect_alternatives: tuple[str, ...] = ()  # letters that stand for one another between dialects
    compounds: CompoundRules | None = None
    restores_diacritics: bool = False  # some of its news is published without them

    @property
    def is_latin(self) -> bool:
        return LATIN in self.letters
