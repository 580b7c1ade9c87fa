"""Making articles and storing each once."""

import re
from collections.abc import Iterable
from datetime import datetime

from django.utils.text import Truncator
from django.utils.timezone import now

from retrieval.articles.identity import canonical, digest, site_name, web_address
from retrieval.errors import AirdateError
from retrieval.models import MAX_NAME, MAX_TITLE, MAX_URL, Article, Feed

MAX_TEXT_CHARACTERS = 500_000
TITLE_WORDS = 12
PASSWORD = re.compile(r"(?<=://)[^/?#]*@")
UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def one_line(text: str, limit: int) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text).split())[:limit]


def usable_url(url: str) -> str:
    return web_address(url) if len(url) <= MAX_URL else ""


def new_article(
    title: str,
    text: str,
    *,
    url: str,
    source: str,
    language: str,
    published: datetime | None,
    feed: Feed | None = None,
) -> Article:
    """An unsaved article. One without a date gets the time at which it was first seen."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise AirdateError(f"The text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters.")
    text = "\n".join(filter(None, map(str.strip, UNPRINTABLE.sub(" ", text).splitlines())))
    title = one_line(title.strip() or Truncator(text[:MAX_TITLE]).words(TITLE_WORDS), MAX_TITLE)
    if not title:
        raise AirdateError("It has neither title nor text.")
    url = PASSWORD.sub("", usable_url(url))  # a relative link inherits its feed's
    address, source = canonical(url), one_line(source, MAX_NAME) or site_name(url)[:MAX_NAME]
    return Article(
        title=title,
        text=text,
        url=url,
        source=source,
        language=language,
        published=published or (now().astimezone(feed.zone) if feed else now()),
        date_is_guessed=published is None,
        feed=feed,
        digest=digest(
            address or (source, published and str(published.date())), title, " ".join(text.split())
        ),
        url_digest=digest(address) if address else "",
    )


def store_new(articles: Iterable[Article]) -> int:
    """Store those that the archive does not have, and say how many they were."""
    new: dict[str | None, Article] = {}
    for article in articles:
        new.setdefault(article.digest, article)
    for known in Article.objects.filter(digest__in=list(new)).values_list("digest", flat=True):
        del new[known]
    Article.objects.bulk_create(new.values(), ignore_conflicts=True)
    return len(new)
