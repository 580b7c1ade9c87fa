from django.urls import reverse


def search_url(text: str, **options: object) -> str:
    return reverse("search", query={"q": text, **options})


def counted_url(text: str, in_press: bool = False) -> str:
    """The very hits that a trend or an alert counts, which leaves out what was only misheard."""
    return search_url(text, **({"in": "news"} if in_press else {"heard": 0}))
