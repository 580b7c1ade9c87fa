"""Text that an editor typed or pasted."""

import unicodedata

from retrieval.errors import AirdateError


def tidied(text: str) -> str:
    """One line, without the soft hyphens and direction marks that come unseen with a name from a web page."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    line = " ".join(unicodedata.normalize("NFC", visible).split())
    if not line.isprintable():
        raise AirdateError("The text holds a character that cannot be shown.")
    return line
