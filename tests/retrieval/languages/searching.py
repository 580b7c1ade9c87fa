from retrieval.languages import get_language


def finds(code, query, text):
    """Whether the query, as a phrase, matches the text by the rule that both indexes follow."""
    language = get_language(code)
    tokens = language.analyze(text)
    return any(
        all(
            set(asked.wanted) & set(token.terms)
            for asked, token in zip(reading, tokens[start:], strict=False)
        )
        for reading in language.readings(query)
        for start in range(len(tokens) - len(reading) + 1)
        if reading
    )


def examples(**by_language):
    """Rows of (language, *forms). Examples end at a semicolon or with their line, and "=" parts the forms."""
    return [
        (code, *map(str.strip, example.split("=")))
        for code, text in by_language.items()
        for example in text.strip().replace("\n", ";").split(";")
    ]
