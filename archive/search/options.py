"""How results may be ordered and paged, for transcripts and articles alike."""

from retrieval.query import QueryError

SORTS = ("relevance", "newest", "oldest")
DEFAULT_LIMIT = 50
MAX_LIMIT = 1000


def checked_sort(sort: str) -> str:
    if sort not in SORTS:
        raise QueryError(f"Sort by one of: {', '.join(SORTS)}.")
    return sort
