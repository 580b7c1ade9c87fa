from retrieval.languages.rules import LATIN, CompoundRules, NumberRules, Rules

# fmt: off
_CARDINALS = {
    0: "null", 1: "eins", 2: "zwei zwo", 3: "drei", 4: "vier", 5: "fünf", 6: "sechs", 7: "sieben", 8: "acht",
    9: "neun", 10: "zehn", 11: "elf", 12: "zwölf", 13: "dreizehn", 14: "vierzehn", 15: "fünfzehn",
    16: "sechzehn", 17: "siebzehn", 18: "achtzehn", 19: "neunzehn", 20: "zwanzig", 30: "dreißig",
    40: "vierzig", 50: "fünfzig", 60: "sechzig", 70: "siebzig", 80: "achtzig", 90: "neunzig", 100: "hundert",
    10**3: "tausend", 10**6: "million millionen mio", 10**9: "milliarde milliarden mrd",
    10**12: "billion billionen",
}
_REGULAR_ORDINALS = {
    value: word + ("t" if value < 20 else "st") for value, word in _CARDINALS.items() if 3 < value <= 1000
}
_NUMBERS = NumberRules(
    cardinals=_CARDINALS,
    ordinals=_REGULAR_ORDINALS | {1: "erst", 2: "zweit", 3: "dritt", 7: "siebt", 8: "acht"},
    ordinal_endings=("e", "er", "es", "en", "em"),
    decades={value: _CARDINALS[value] + "er" for value in range(20, 100, 10)},
    articles="ein eine einer einem einen",
    joiners="und",
    points="komma",
    halves="einhalb halbe halben",
    respellings={"anderthalb": "eineinhalb"},
    counted=r"(?:jährig|tägig|wöchig|monatig|stündig|minütig|köpfig|prozentig|fach)(?:e[mnrs]?)?|mal|jahren?",
    digit_suffixes={"er": "s", "ern": "s"},
    digits_from=13,
    months="Januar/Jänner Februar März April Mai Juni Juli August September Oktober November Dezember",
    symbols={"%": "Prozent", "$": "Dollar", "€": "Euro", "£": "Pfund"},
    speller="de",
    spells_years=True,
    spoken_endings=("e", "en", "e"),
    agreement=((r"^eins (Million|Milliarde)e?n?", r"eine \1"), (r"^eins (?=[A-Z])", "ein ")),
)
_SUFFIXES = "schaft heit keit ling nis ismus tum chen lein bar los ion ung innen ant ent ist ier ade age ette"
_NAME_ENDINGS = "bach berg berger burg burger dorf mann meier meyer maier mayer müller huber bock hausen furt"

GERMAN = Rules(
    group="de",
    languages=(("de", "German", "deu ger deutsch"),),
    letters=LATIN + "äöüßé",
    voice="de",
    lemma_dictionary="de",
    numbers=_NUMBERS,
    negations="nicht nichts nie niemals nein nirgends nirgendwo weder ohne keinesfalls keineswegs keinerlei",
    negative_pattern=r"kein(e[mnrs]?|s)?|niemand(e[mn])?",
    abbreviations={
        "Dr.": "Doktor", "Prof.": "Professor", "St.": "Sankt", "Nr.": "Nummer", "Str.": "Straße",
        "Mio.": "Millionen", "Mrd.": "Milliarden", "bzw.": "beziehungsweise", "ca.": "circa",
        "evtl.": "eventuell", "ggf.": "gegebenenfalls", "inkl.": "inklusive", "sog.": "sogenannte",
        "vgl.": "vergleiche", "usw.": "und so weiter", "etc.": "et cetera", "z.B.": "zum Beispiel",
        "u.a.": "unter anderem", "d.h.": "das heißt", "Okt.": "Oktober", "Nov.": "November",
        "Dez.": "Dezember", "Feb.": "Februar", "Sept.": "September", "Abs.": "Absatz", "Co.": "",
    },
    equivalents=("&/und", "km/Kilometer", "kg/Kilogramm/Kilo"),
    reorderings=(
        (r"\b(\d\d?)[.:]00 Uhr", r"\1 Uhr"), (r"\b(\d\d?)[.:](?!00)(\d\d) Uhr", r"\1 Uhr \2"),
        (r"\b(\d\d?) Uhr (\d\d?)\b", r"\1:\2 Uhr"), (r"\b(\d+),(\d\d) ?(?:Euro|€)", r"\1 Euro \2"),
    ),
    capitalized="Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonnabend Sonntag",
    noun_endings="e n en er nen se",
    paradigms={"- s": "[^sßxz]"},
    key_spellings={"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"},
    search_spellings=((r"(?<=[ao])e+|(?<=[^aeq]u)e+|(?<=^u)e+", ""),),  # Mueller, but not Bauer or Quelle
    compounds=CompoundRules(
        links=("", "s", "es", "n", "en", "e", "er", "ens"),
        dropped=("e", "en"),
        prefixes="innen außen ober unter vize groß klein hoch tief neu alt öko bio cyber elektro euro Öl",
        never_last=frozenset(f"{_SUFFIXES} {_NAME_ENDINGS}".split()),
    ),
)
# fmt: on
