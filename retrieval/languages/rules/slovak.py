from retrieval.languages.rules import LATIN, NumberRules, Rules

# fmt: off
_TEENS_AND_TENS = {
    11: "jedenásť", 12: "dvanásť", 13: "trinásť", 14: "štrnásť", 15: "pätnásť", 16: "šestnásť",
    17: "sedemnásť", 18: "osemnásť", 19: "devätnásť", 10: "desať", 20: "dvadsať", 30: "tridsať",
    40: "štyridsať", 50: "päťdesiat", 60: "šesťdesiat", 70: "sedemdesiat", 80: "osemdesiat", 90: "deväťdesiat",
}
_NUMBERS = NumberRules(
    cardinals={
        0: "nula", 1: "jeden jedna jedno jednu", 2: "dva dve dvaja", 3: "tri traja", 4: "štyri štyria",
        5: "päť", 6: "šesť", 7: "sedem", 8: "osem", 9: "deväť", **_TEENS_AND_TENS, 100: "sto",
        10**3: "tisíc", 10**6: "milión milióny miliónov milióna", 10**9: "miliarda miliardy miliárd miliardu",
    },
    ordinals={
        **_TEENS_AND_TENS, 1: "prv", 2: "druh", 3: "tret treti", 4: "štvrt", 5: "piat", 6: "šiest", 7: "siedm",
        8: "ôsm", 9: "deviat", 10: "desiat", 20: "dvadsiat", 30: "tridsiat", 40: "štyridsiat",
    },
    ordinal_endings=("ý", "í", "á", "é", "ú", "ého", "ému", "om", "ej"),
    points="celých celá celé",
    group_mark="\N{NO-BREAK SPACE}",
    digits_from=11,
    months="januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra",
    symbols={"%": "percent", "$": "dolárov", "€": "eur", "£": "libier"},
    speller="sk",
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
    paradigms=(
        "- a ovi om u e", "o a ovi om u", "a y e i u ou ovi om", "ová ovej ovú ovou", "ý ého ému om ým",
        "á ej ú ou", "i iho imu im", "ec ca covi com ci", "ek ka kovi kom",
    ),
    possessives="ov ovo ove ovho ovmu ovom ovým ových",
    lemma_ending=r"(?<=...)[aeiouy]$",
    restores_diacritics=True,
)
# fmt: on
