"""A search of the news, in the same shape as one of the transcripts."""

from typing import Any

from archive.search.options import DEFAULT_LIMIT, MAX_LIMIT, checked_sort
from retrieval.index.search import search_articles
from retrieval.query import parse


def articles_as_json(
    text: str, sort: str = "relevance", offset: int = 0, limit: int = DEFAULT_LIMIT
) -> dict[str, Any]:
    found = search_articles(
        parse(text), sort=checked_sort(sort), offset=max(offset, 0), limit=min(limit, MAX_LIMIT)
    )
    hits = [
        {
            "title": article.title,
            "published": article.published_local.isoformat(),
            "url": article.url,
            "id": article.pk,
            "source": article.source,
            "language": article.language,
            "date_is_guessed": article.date_is_guessed,
            "excerpt": article.excerpt,
        }
        for article in found.articles
    ]
    return {"count": found.count, "hits": hits}
