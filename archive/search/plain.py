def printable(text: str) -> str:
    """One line without control characters, which XML, mail headers and terminals cannot take as text."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
