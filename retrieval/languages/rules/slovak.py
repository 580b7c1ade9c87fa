from retrieval.languages.rules import LATIN, NumberRules, Rules

# fmt: off
_TEENS_AND_TENS = {
    11: "jedenásť", 12: "dvanásť", 13: "trinásť", 14: "štrnásť", 15: "pätnásť", 16: "šestnásť",
    17: "sedemnásť", 18: "osemnásť", 19: "devätnásť", 10: "desať", 20: "dvadsať", 30: "tridsať",
    40: "štyridsať", 50: "päťdesiat", 60: "šesťdesiat", 70: "sedemdesiat", 80: "osemdesiat",
    90: "deväťdesiat",
}
_ORDINALS = {
    **{value: word.replace("sť", "st") for value, word in _TEENS_AND_TENS.items()},
    1: "prv", 2: "druh", 3: "tret treti", 4: "štvrt", 5: "piat", 6: "šiest", 7: "siedm",
    8: "ôsm", 9: "deviat", 10: "desiat", 20: "dvadsiat", 30: "tridsiat", 40: "štyridsiat", 100: "st",
}
_CARDINALS = {
    0: "nula", 1: "jeden jedna jedno jednu jedného jednej jednom", 2: "dva dve dvaja dvoch dvom dvoma dvoj",
    3: "tri traja troch trom tromi troj", 4: "štyri štyria štyroch štyrom štyrmi štvor", 5: "päť", 6: "šesť",
    7: "sedem", 8: "osem", 9: "deväť", **_TEENS_AND_TENS, 100: "sto", 10**3: "tisíc tis",
    10**6: "milión milióny miliónov milióna mil", 10**9: "miliarda miliardy miliárd miliardu mld",
}
_NUMBERS = NumberRules(
    cardinals={  # from five on, the other cases are made from the ordinal's stem: piatich
        value: f"{words} {_ORDINALS[value]}ich {_ORDINALS[value]}imi" if 5 <= value < 100 else words
        for value, words in _CARDINALS.items()
    },
    ordinals=_ORDINALS,
    ordinal_endings=("ý", "í", "á", "é", "ú", "ého", "ému", "om", "ej", "ých", "ým", "ou"),
    chains_ordinals=True,
    joiners="a",
    halves="pol",
    lookalikes="ste",
    counted=r"(?:ročn|mesačn|dňov|hodinov|percentn|členn|násobn)\w+|krát",
    points="celých celá celé",
    group_mark="\N{NO-BREAK SPACE}",
    digits_from=11,
    months="januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra",
    symbols={"%": "percent", "$": "dolárov", "€": "eur", "£": "libier"},
    speller="sk",
    spoken_endings=("ý", "ého", "ý"),
    agreement=(
        ("tretý", "tretí"), ("tretého", "tretieho"), (r"(ia|ie|ô|ná)(s?t|[sd]m)ý", r"\1\2y"),
        (r"(ia|ie|ô|ná)(s?t|[sd]m)ého", r"\1\2eho"),  # no two long syllables in a row
    ),
)

SLOVAK = Rules(
    group="sk",
    languages=(("sk", "Slovak", "slk slo slovenčina"),),
    letters=LATIN + "áäčďéíĺľňóôŕšťúýž",
    voice="sk",
    lemma_dictionary="sk",
    numbers=_NUMBERS,
    negations="nie ani bez nikdy nič nikto nikde nikoho nikomu nijako niet",
    negative_pattern=r"žiad(en|n\w+)|nijak\w+",
    negative_prefix="ne",
    abbreviations={
        "napr.": "napríklad", "tzv.": "takzvaný", "atď.": "a tak ďalej", "t.j.": "to jest", "č.": "číslo",
        "resp.": "respektíve", "mil.": "miliónov", "mld.": "miliárd", "tis.": "tisíc", "sv.": "svätý",
        "Dr.": "doktor", "Ing.": "inžinier", "Mgr.": "magister", "prof.": "profesor", "doc.": "docent",
        "ul.": "ulica", "hod.": "hodín", "MUDr.": "doktor", "JUDr.": "doktor",
    },
    equivalents=("km/kilometrov", "kg/kilogramov"),
    letter_names="b=bé c=cé č=čé d=dé f=ef g=gé h=há j=jé k=ká l=el m=em n=en p=pé r=er "
    "s=es š=eš t=té v=vé z=zé ž=žé",
    paradigms={
        "- a ovi om u e": "[^aeiouyáéíóúý]", "o a ovi om u": ".", "a y e i u ou ovi om": ".",
        "ová ovej ovú ovou": ".", "ý ého ému om ým": ".", "yj ého ému om ým": "k", "á ej ú ou": ".",
        "i iho imu im": ".", "ec ca covi com ci": ".", "ek ka kovi kom": ".",
        "er ra rovi rom": "[td]", "ol la lovi lom": "v",  # Peter, Petra
        "ce c ciach ciam cami": "i", "y och om mi": "n",  # places in the plural: Košice, Piešťany
    },
    possessives="ov ova ovu ovej ovou ovo ove ovho ovmu ovom ovým ových",
    lemma_ending=r"(?<=...)[aeiouy]$",
    restores_diacritics=True,
)
# fmt: on
