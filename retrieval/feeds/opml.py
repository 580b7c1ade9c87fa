"""Lists of feeds in OPML."""

import html.entities
import re
from collections.abc import Iterable
from dataclasses import dataclass

import lxml.etree

from retrieval.errors import AirdateError

MAX_OPML_BYTES = 5 * 2**20
MAX_OPML_FEEDS = 5000
NAMESPACE = "urn:airdate:opml"
SETTINGS = ("timezone", "schedule", "channel", "paused", "fetch_pages", "take_media", "back_catalogue")
XML_ENTITIES = {"amp;", "lt;", "gt;", "quot;", "apos;"}


@dataclass(frozen=True)
class Outline:
    url: str
    title: str = ""
    language: str = ""
    settings: tuple[tuple[str, str], ...] = ()
    line: int = 0


def read_opml(document: bytes) -> list[Outline]:
    if len(document) > MAX_OPML_BYTES:
        raise AirdateError(f"The file is larger than the limit of {MAX_OPML_BYTES >> 20} MiB.")
    parser = lxml.etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = lxml.etree.fromstring(_mended(document), parser)
    except lxml.etree.XMLSyntaxError:
        root = None
    if root is None or _name(root.tag) != "opml":
        raise AirdateError("This is not an OPML file.")
    for error in parser.error_log.filter_from_fatals():
        raise AirdateError(f"The OPML is broken at line {error.line}: {error.message.strip()}.")
    outlines = [_outline(each) for each in root.iter(lxml.etree.Element) if _name(each.tag) == "outline"]
    outlines = [outline for outline in outlines if outline.url]
    if not 0 < len(outlines) <= MAX_OPML_FEEDS:
        raise AirdateError(f"The file lists {len(outlines):,} feeds: it needs 1 to {MAX_OPML_FEEDS:,}.")
    return outlines


def _mended(document: bytes) -> bytes:
    """Many programs write bare ampersands and HTML's entities; editors add a line above the declaration."""
    if b"\0" in document[:4]:
        return document

    def entity(match: re.Match[bytes]) -> bytes:
        name = (match[1] or b"").decode()
        if name in XML_ENTITIES or name.startswith("#"):
            return match[0]
        return "".join(f"&#{ord(c)};" for c in html.entities.html5.get(name, f"&{name}")).encode()

    document = re.sub(rb"^(?:\xef\xbb\xbf)?(\s*)(<\?xml[^>]*>)", rb"\2\1", document)
    return re.sub(rb"&(#?\w+;)?", entity, document)


def _name(tag: str) -> str:
    return re.split("[}:]", tag)[-1].lower()


def _outline(element: lxml.etree._Element) -> Outline:
    values = {_name(name): value.strip() for name, value in element.attrib.items()}
    is_feed = values.get("type", "").lower() in {"rss", "atom"}
    return Outline(
        url=values.get("xmlurl") or (values.get("url", "") if is_feed else ""),
        title=values.get("title") or values.get("text", ""),
        language=values.get("language", ""),
        settings=tuple((name, values[name]) for name in SETTINGS if values.get(name)),
        line=element.sourceline or 0,
    )


def write_opml(outlines: Iterable[Outline]) -> bytes:
    root = lxml.etree.Element("opml", version="2.0", nsmap={"airdate": NAMESPACE})
    lxml.etree.SubElement(lxml.etree.SubElement(root, "head"), "title").text = "Airdate feeds"
    body = lxml.etree.SubElement(root, "body")
    for outline in outlines:
        values = {"type": "rss", "text": outline.title or outline.url, "xmlUrl": outline.url}
        values |= {"language": outline.language, **{f"{{{NAMESPACE}}}{k}": v for k, v in outline.settings}}
        printable = {name: "".join(filter(str.isprintable, value)) for name, value in values.items() if value}
        lxml.etree.SubElement(body, "outline", printable)
    return lxml.etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
