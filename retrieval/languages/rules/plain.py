"""The acoustic model's other languages: an alphabet, a voice and nothing more."""

from retrieval.languages.rules import LATIN, NumberRules, Rules

_NO_NUMBER_SPELLER = {"bg", "el", "et", "mt"}
_LANGUAGES = (
    ("bg", "Bulgarian", "bul", "абвгдежзийклмнопрстуфхцчшщъьюяѝ"),
    ("cs", "Czech", "ces cze", LATIN + "áčďéěíňóřšťúůýž"),
    ("da", "Danish", "dan", LATIN + "æøåé"),
    ("el", "Greek", "ell gre", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ"),
    ("es", "Spanish", "spa", LATIN + "áéíñóúü"),
    ("et", "Estonian", "est", LATIN + "äöõüšž"),
    ("fi", "Finnish", "fin", LATIN + "äöåšž"),
    ("fr", "French", "fra fre", LATIN + "àâæçéèêëîïôœùûüÿ"),
    ("hu", "Hungarian", "hun", LATIN + "áéíóöőúüű"),
    ("it", "Italian", "ita", LATIN + "àèéìíòóùú"),
    ("lt", "Lithuanian", "lit", LATIN + "ąčęėįšųūž"),
    ("lv", "Latvian", "lav", LATIN + "āčēģīķļņšūž"),
    ("mt", "Maltese", "mlt", LATIN + "ċġħżàèìòù"),
    ("nl", "Dutch", "nld dut", LATIN + "áéèëíïóöúü"),
    ("pl", "Polish", "pol", LATIN + "ąćęłńóśźż"),
    ("pt", "Portuguese", "por", LATIN + "áàâãçéêíóôõú"),
    ("ro", "Romanian", "ron rum", LATIN + "ăâîșțşţ"),
    ("ru", "Russian", "rus", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
    ("sl", "Slovenian", "slv", LATIN + "čšžćđ"),
    ("sv", "Swedish", "swe", LATIN + "åäöé"),
    ("uk", "Ukrainian", "ukr", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
)

PLAIN = tuple(
    Rules(
        group=code,
        languages=((code, name, aliases),),
        letters=letters,
        voice=code,
        numbers=NumberRules(speller="" if code in _NO_NUMBER_SPELLER else code),
    )
    for code, name, aliases, letters in _LANGUAGES
)
