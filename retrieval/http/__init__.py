"""The one door for outbound requests: http(s) only, TLS verified, size and time capped, no private hosts."""

from retrieval.http.door import USER_AGENT, Page, Reply, download, fetch, stream
from retrieval.http.failures import FetchError, RefusedAddress

__all__ = ["USER_AGENT", "FetchError", "Page", "RefusedAddress", "Reply", "download", "fetch", "stream"]
