"""When two addresses, or two texts, are the same article."""

import contextlib
import hashlib
import re
from urllib.parse import parse_qsl, unquote, urlsplit

TRACKING = re.compile(
    r"(utm|mtm|pk|wt|ns|at|mc|itm|ga|hsa)[_.].*|(fb|g|ms|d|y|tw)clid|(cmp|cmpid|ocid|ncid|icid|smid|partner)"
    r"|ref|ref_src|referrer|rss|feed(type|name)?|xtor|ito|maca|igshid|_ga|_hs(enc|mi)|traffic_source",
    re.IGNORECASE,
)


def digest(*parts: object) -> str:
    return hashlib.blake2b("\0".join(map(str, parts)).encode(errors="replace"), digest_size=16).hexdigest()


def web_address(url: str) -> str:
    """The address if it is http(s), else nothing."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in {"http", "https"} and parts.hostname and url.strip().isprintable():
            return url.strip()
    return ""


def site_name(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def canonical(url: str) -> str:
    """A web address without what does not change the page: scheme, "www.", tracking and fragment."""
    if not url:
        return ""
    parts = urlsplit(url)
    query = sorted(
        pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not TRACKING.fullmatch(pair[0])
    )
    return f"{parts.netloc.lower().removeprefix('www.')}{unquote(parts.path).rstrip('/')}?{query}"


def share_kept(old: str, new: str) -> float:
    """How much of the old text, in pairs of neighbouring words, the new one still has."""
    before, after = _pairs(old), _pairs(new)
    return len(before & after) / len(before) if before else 1.0


def _pairs(text: str) -> set[tuple[str, str]]:
    words = re.findall(r"\w+", text.casefold())
    return set(zip(words, words[1:] or words, strict=False))
