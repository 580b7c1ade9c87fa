from retrieval.languages.rules import LATIN, NumberRules, Rules

# fmt: off
_NUMBERS = NumberRules(
    cardinals={
        0: "zero oh", 1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight",
        9: "nine", 10: "ten", 11: "eleven", 12: "twelve", 13: "thirteen", 14: "fourteen", 15: "fifteen",
        16: "sixteen", 17: "seventeen", 18: "eighteen", 19: "nineteen", 20: "twenty", 30: "thirty",
        40: "forty", 50: "fifty", 60: "sixty", 70: "seventy", 80: "eighty", 90: "ninety", 100: "hundred",
        10**3: "thousand", 10**6: "million", 10**9: "billion bn", 10**12: "trillion tn",
    },
    ordinals={
        1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh", 8: "eighth",
        9: "ninth", 10: "tenth", 11: "eleventh", 12: "twelfth", 13: "thirteenth", 14: "fourteenth",
        15: "fifteenth", 16: "sixteenth", 17: "seventeenth", 18: "eighteenth", 19: "nineteenth",
        20: "twentieth", 30: "thirtieth", 40: "fortieth", 50: "fiftieth", 60: "sixtieth", 70: "seventieth",
        80: "eightieth", 90: "ninetieth", 100: "hundredth", 10**3: "thousandth", 10**6: "millionth",
    },
    decades={
        20: "twenties", 30: "thirties", 40: "forties", 50: "fifties", 60: "sixties", 70: "seventies",
        80: "eighties", 90: "nineties",
    },
    articles="a",
    joiners="and",
    points="point",
    halves="half",
    followers="oh",
    doubtful_ordinals="second",
    year_cues="in year since until",
    years_in_pairs=True,
    digit_suffixes={"st": "th", "nd": "th", "rd": "th", "th": "th", "s": "s", "'s": "s", "’s": "s"},
    dotted_ordinals=False,
    decimal_mark=".",
    group_mark=",",
    months="January February March April May June July August September October November December",
    symbols={"%": "percent", "$": "dollars", "€": "euros", "£": "pounds"},
    speller="en",
    spells_years=True,
    agreement=((r"^(one (?:dollar|euro|pound))s$", r"\1"),),
)
_DAY, _MONTH = r"\b(\d\d?)(?:st|nd|rd|th)?\b", rf"\b({_NUMBERS.months.replace(' ', '|')})\b"

ENGLISH = Rules(
    group="en",
    languages=(("en", "English", "eng"),),
    letters=LATIN + "é",
    voice="en-us",
    lemma_dictionary="en",
    # Stevens is not several Stevens, but Americans, Israelis and Democrats are plurals.
    not_inflected=r"[A-Z][a-z]+(?<!an)(?<!i)(?<!ist)(?<!ite)(?<!crat)(?<!day)(?<!lim)s",
    numbers=_NUMBERS,
    negations="no not never none nor neither nobody nothing nowhere cannot without",
    negative_pattern=r".+n't",
    abbreviations={
        "Mr.": "Mister", "Mrs.": "Missus", "Ms.": "", "Dr.": "Doctor", "Prof.": "Professor", "St.": "",
        "Sen.": "Senator", "Rep.": "Representative", "Gov.": "Governor", "Gen.": "General", "Jr.": "Junior",
        "Sr.": "Senior", "Lt.": "Lieutenant", "Col.": "Colonel", "Sgt.": "Sergeant", "Capt.": "Captain",
        "Rev.": "Reverend", "Mt.": "Mount", "Inc.": "", "Corp.": "Corporation", "Co.": "", "Ltd.": "Limited",
        "Dept.": "Department", "Ave.": "Avenue", "vs.": "versus", "etc.": "et cetera", "e.g.": "for example",
        "i.e.": "that is", "Jan.": "January", "Feb.": "February", "Aug.": "August", "Sept.": "September",
        "Oct.": "October", "Nov.": "November", "Dec.": "December",
    },
    equivalents=(
        "%/percent/per cent", "&/and", "St./Saint", "km/kilometers/kilometres", "kg/kilograms",
        "mph/miles per hour/miles an hour",
    ),
    reorderings=(
        (f"{_DAY} (?:of )?{_MONTH}", r"\2 \1"), (f"{_DAY} (?:of )?{_MONTH}", r"\1th of \2"),
        (f"{_DAY} of {_MONTH}", r"\1 \2"), (f"{_MONTH} {_DAY}", r"\2 \1"),
        (f"{_MONTH} {_DAY}", r"\2th of \1"),
        (r"\$(\d+)\.(\d\d)$", r"$\1 \2"), (r"\$(\d+)\.(\d\d)$", r"$\1 and \2 cents"),
        (r"(\d+) dollars (?:and )?(\d\d)(?: cents)?$", r"$\1.\2"),
    ),
    acronyms="US WHO",
    capitalized="Monday Tuesday Wednesday Thursday Friday Saturday Sunday I'm I'll I've I'd OK TV Mister "
    "Missus President Vice Prime Minister Secretary Senator Governor Mayor Judge Professor Doctor General",
    paradigms={"- s 's": "[^s]", "- 's": "s"},
)
# fmt: on
