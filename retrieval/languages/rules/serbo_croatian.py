"""Croatian, Bosnian and Serbian: one acoustic model, one pool of news, one analyzer."""

from retrieval.languages.rules import LATIN, NumberRules, Rules

# fmt: off
_TEENS_AND_TENS = {
    9: "devet", 10: "deset", 11: "jedanaest", 12: "dvanaest", 13: "trinaest", 14: "četrnaest", 15: "petnaest",
    16: "šesnaest", 17: "sedamnaest", 18: "osamnaest", 19: "devetnaest", 20: "dvadeset", 30: "trideset",
    40: "četrdeset", 50: "pedeset", 60: "šezdeset", 70: "sedamdeset", 80: "osamdeset", 90: "devedeset",
}
_IJEKAVIAN = ((r"\bdve\b", "dvije"), ("dvesta", "dvjesto"), ("zapeta", "zarez"))
_NUMBERS = NumberRules(
    cardinals={
        0: "nula", 1: "jedan jedna jedno jednu jedne jednog jednom jednoj",
        2: "dva dvije dve dvoje dvaju dviju dveju dvo", 3: "tri troje triju tro", 4: "četiri četvero četvoro",
        5: "pet petero petoro", 6: "šest šestero šestoro", 7: "sedam sedmero sedmoro",
        8: "osam osmero osmoro", **_TEENS_AND_TENS, 100: "sto stotinu stotina stotine",
        200: "dvjesto dvjesta dvesta dvesto", 300: "tristo trista", 400: "četristo četirsto",
        10**3: "tisuću tisuća tisuće hiljadu hiljada hiljade",
        10**6: "milijun milijuna milion miliona mil",
        10**9: "milijardu milijarda milijarde milijardi mlrd",
    },
    ordinals={
        1: "prv", 2: "drug", 3: "treć", 4: "četvrt", 5: "pet", 6: "šest", 7: "sedm", 8: "osm",
        **_TEENS_AND_TENS, 100: "stot", 10**3: "tisućit hiljadit",
    },
    ordinal_endings=("i", "a", "o", "e", "u", "og", "eg", "oga", "om", "em", "oj"),
    decades={value: _TEENS_AND_TENS[value] + "ih" for value in range(20, 100, 10)},
    joiners="i",
    points="zarez zapeta",
    halves="po pol pola",
    followers="po",
    before_numbers={"šesto": "šeststo"},
    counted=r"(?:godišnj|mj?esečn|dnevn|satn|postotn|procentn|član)\w+",
    joins_tens=True,
    digit_suffixes={"-ih": "s", "ih": "s"},
    digits_from=11,
    months="januara/siječnja februara/veljače marta/ožujka aprila/travnja maja/svibnja juna/lipnja "
    "jula/srpnja avgusta/augusta/kolovoza septembra/rujna oktobra/listopada novembra/studenog/studenoga "
    "decembra/prosinca",
    symbols={"%": "posto", "$": "dolara", "€": "eura", "£": "funti"},
    speller="sr",
    spoken_endings=("i", "og", "e"),
    agreement=(
        ("trećog", "trećeg"), ("^jedna hiljada", "hiljadu"), ("^jedan milion", "milion"),
        # num2words calls a thousand millions "bilion".
        ("jedan bilion", "jedna milijarda"), ("dva biliona", "dve milijarde"),
        (r"\b(tri|četiri) biliona", r"\1 milijarde"), ("biliona", "milijardi"),
    ),
    standards={"bs": _IJEKAVIAN, "hr": (*_IJEKAVIAN, ("hiljad", "tisuć"), ("milion", "milijun"))},
)

SERBO_CROATIAN = Rules(
    group="sh",
    languages=(
        ("hr", "Croatian", "hrv scr hrvatski"),
        ("bs", "Bosnian", "bos bosanski"),
        ("sr", "Serbian", "srp scc srpski српски"),
        ("sh", "Serbo-Croatian", "hbs"),
    ),
    letters=LATIN + "čćđšž",
    voice="hr",
    lemma_dictionary="hbs",
    numbers=_NUMBERS,
    negations="ne ni niti bez nikad nikada ništa niko nitko nigdje nigde nikako nikoga nikome nimalo",
    negative_pattern=r"ni(sam|si|je|smo|ste|su)|neć(u|e|eš|emo|ete)|nema(m|š|mo|te|ju)?|nemoj(mo|te)?"
    r"|nijed(an|n\w+)|nikak(av|v\w+)",
    abbreviations={
        "dr.": "doktor", "prof.": "profesor", "mr.": "magistar", "br.": "broj", "ul.": "ulica", "sv.": "",
        "god.": "godine", "tzv.": "takozvani", "npr.": "na primjer", "tj.": "to jest", "itd.": "i tako dalje",
        "mil.": "miliona", "mlrd.": "milijardi", "odn.": "odnosno",
    },
    equivalents=("%/posto/odsto/procenata/procenta", "€/eura/evra", "km/kilometara", "kg/kilograma"),
    letter_names="b=be c=ce č=če ć=će d=de đ=đe f=ef g=ge h=ha j=je k=ka l=el m=em n=en p=pe r=er "
    "s=es š=eš t=te v=ve z=ze ž=že",
    acronyms="SAD",
    clitic=r"(?<=[A-ZČĆĐŠŽА-ШЂЈЉЊЋЏ])[-‐‑](?:j?[aeiu]|j?[oe]m|[oe]v[a-z]{0,3}|[аеиу]|[ое]м)",  # NATO-a
    paradigms={
        "- a u om e": "[^aeioućčđšžj]", "- a u em": "[cćčđšžj]", "a e i u om": ".", "o a u om": "[^aeiou]",
        "e a u om": "[^aeiou]", "e eta etu etom": "[^aeiou]", "i ija iju ijem": "[^aeiouk]",
        "ka ke ci ku kom": ".", "ga ge zi gu gom": ".",  # Luka, Luci
        "ac ca cu cem": ".", "ec ca cu cem": "v", "ar ra ru rom": "[dtb]",  # Zadar, Zadru
        "ak ka ku kom": "[čšž]",
        "ci aca cima ce": "[^aeiou]", "e a ama": "[^aeiou]",  # places in the plural: Vinkovci, Pale
        "ki kog koga kom kim kih ka ke ku koj ko": "[sčš]",
    },
    possessives="ov ova ovo ove ovi ovu ovog ovom ovoj ovim ovih "
    "ev eva evo eve evi evu evog evom evoj evim evih",
    lemma_ending=r"(?<=...)([aeou]|(?<![tc])i)$",
    # The old vowel yat: rijeka, rjeka, reka. A final "ije" is mostly a case ending (Srbije).
    dialect_spellings=(
        (r"^(pr|dv|posl|najpr|ov?n?d|n?i?gd|negd|svugd|drugd)i?je$", r"\1e"),
        (r"(?<=[^aeiou])i?je(?=.)", "e"),
        (r"^(d|c|ht|ud|pred|vid|vol|žel|zel|živ|ziv|usp|razum|don|pren|izn)io$", r"\1eo"),
    ),
    dialect_alternatives=("ije", "je", "e"),
    restores_diacritics=True,
)
# fmt: on
