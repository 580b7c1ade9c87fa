"""An article's text, from a feed's markup or from its page."""

import re

import lxml.etree
import lxml.html

from retrieval.articles.identity import share_kept

BLOCKS = [
    "p",
    "div",
    "br",
    "li",
    "tr",
    "td",
    "th",
    "dd",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "pre",
    "blockquote",
    "section",
    "article",
    "figcaption",
    "hr",
]
CONSENT = re.compile(
    r"cookie|consent|privacy|tracking|accept all|javascript|einwillig|datenschutz|zustimmen|akzeptieren"
    r"|kolačić|колачић|privatnost|súhlasím|súkromi",
    re.IGNORECASE,
)
# Words of consent per word of text, above which a page is a wall: if it has the item's words, and if not.
WALL_DENSITY, UNRELATED_WALL_DENSITY = 1 / 40, 1 / 150
NOTICE_WORDS = 80
MAX_PAGE_TAGS = 100_000


def plain_text(markup: str) -> str:
    """A paragraph a line, without scripts or styles."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = lxml.etree.fromstring(f"<body>{' '.join(markup.split())}".encode(errors="replace"), parser)
    lxml.etree.strip_elements(root, "script", "style", "template", "noscript", with_tail=False)
    pieces = []
    for event, element in lxml.etree.iterwalk(root, events=("start", "end")):
        pieces += ["\n" * (element.tag in BLOCKS), (element.text if event == "start" else element.tail) or ""]
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(pieces).split("\n"))))


def page_text(page: bytes) -> str:
    import trafilatura

    if page.count(b"<") > 2 * MAX_PAGE_TAGS:
        return ""
    return trafilatura.extract(page, include_comments=False) or ""


def best_text(title: str, own: str, from_page: str) -> str:
    """The page's text under the feed's summary; only the feed's own text if the page has no more to say."""
    if len(from_page) <= len(own) or _is_in_the_way(from_page, f"{title} {own}"):
        return own
    from_page = from_page.removeprefix(f"{title}\n")
    return from_page if share_kept(own, from_page) > 0.8 else f"{own}\n{from_page}"


def _is_in_the_way(page: str, item: str) -> bool:
    """Whether the page is a consent wall, or a short notice that has nothing to do with the item."""
    words, item_words = len(page.split()), _beginnings(item)
    is_related = 3 * len(item_words & _beginnings(page)) >= len(item_words)
    density = len(CONSENT.findall(page)) / words
    if is_related:
        return density > WALL_DENSITY and not CONSENT.search(item)
    return words < NOTICE_WORDS or density > UNRELATED_WALL_DENSITY


def _beginnings(text: str) -> set[str]:
    return set(re.findall(r"\b\w{4,5}", text.casefold()))
