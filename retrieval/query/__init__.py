"""The one query language of transcripts and articles."""

from retrieval.query.parser import parse
from retrieval.query.tree import And, Filter, Near, Node, Or, Query, QueryError, Text

__all__ = ["And", "Filter", "Near", "Node", "Or", "Query", "QueryError", "Text", "parse"]
