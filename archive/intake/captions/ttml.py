"""TTML and its relatives (DFXP, EBU-TT, IMSC, iTT). pysubs2 reads neither frames nor ticks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from archive.exports.cues import Cue
from retrieval.errors import AirdateError

CLOCK_TIME = re.compile(r"(?:(\d{1,4}):)?(\d\d?):(\d\d?(?:[.,]\d+)?)(?:[:;](\d{1,3})(?:\.\d+)?)?")
OFFSET_TIME = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t|)")
MAX_DEPTH = 50


@dataclass(frozen=True)
class Rates:
    frames: float  # a second, as counted
    slowdown: float  # 1.001 for NTSC
    ticks: float
    counts_frames: bool  # the times are timecode that drops no frames, so it falls behind the clock

    @classmethod
    def of(cls, root: Element) -> Self:
        stated = {_local(name): value for name, value in root.attrib.items()}
        frames = float(stated.get("frameRate", 30))
        numerator, denominator = map(
            float, re.split(r"[\s:]+", stated.get("frameRateMultiplier", "1 1").strip())
        )
        ticks = float(stated.get("tickRate", frames if "frameRate" in stated else 1))
        counts_frames = stated.get("timeBase") == "smpte" and stated.get("dropMode", "nonDrop") == "nonDrop"
        return cls(frames, denominator / numerator, ticks, counts_frames)

    def seconds(self, text: str) -> float:
        frame = self.slowdown / self.frames
        if clock := CLOCK_TIME.fullmatch(text.strip()):
            hours, minutes, seconds, frames = (float(part.replace(",", ".")) for part in clock.groups("0"))
            whole = hours * 3600 + minutes * 60 + seconds
            return whole + (whole % 3600 * (self.slowdown - 1) if self.counts_frames else 0) + frames * frame
        if offset := OFFSET_TIME.fullmatch(text.strip()):
            units = {"h": 3600, "m": 60, "ms": 0.001, "f": frame, "t": 1 / self.ticks}
            return float(offset[1]) * units.get(offset[2], 1)
        raise AirdateError(f"“{text[:40]}” is not a TTML time.")


def read(text: str) -> Iterator[Cue]:
    try:
        root = ElementTree.fromstring(text)
        if _local(root.tag) == "tt":
            yield from _cues(root, Rates.of(root), 0, None, depth=0)
    except ElementTree.ParseError as error:
        raise AirdateError(f"The XML is broken: {error}.") from error
    except (ValueError, ZeroDivisionError, RecursionError) as error:
        raise AirdateError(
            "The TTML has a frame or tick rate that is no number, or is nested too deeply."
        ) from error


def _cues(parent: Element, rates: Rates, begin: float, end: float | None, depth: int) -> Iterator[Cue]:
    """Times count from the parent's begin or, in a sequence, from the end of the child before."""
    if depth > MAX_DEPTH:
        raise RecursionError
    base = begin
    for child in parent:
        start = base + rates.seconds(child.get("begin", "0"))
        stop = base + rates.seconds(child.attrib["end"]) if "end" in child.attrib else end
        if "dur" in child.attrib:
            stop = start + rates.seconds(child.attrib["dur"])
        if _local(child.tag) in {"body", "div"} or _is_timed_only_within(child):
            yield from _cues(child, rates, start, stop, depth + 1)
        elif _local(child.tag) in {"p", "span"}:
            yield Cue(start, start if stop is None else stop, "".join(_text(child)))
        if parent.get("timeContainer") == "seq" and stop is not None:
            base = stop


def _is_timed_only_within(element: Element) -> bool:
    loose_text = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
    return (
        _local(element.tag) == "p"
        and not loose_text
        and any("begin" in span.attrib for span in element)
        and ("begin" not in element.attrib)
    )


def _text(element: Element) -> Iterator[str]:
    yield re.sub(r"\s+", " ", element.text or "")
    for child in element:
        if _local(child.tag) == "br":
            yield "\n"
        elif _local(child.tag) not in {"metadata", "set", "desc", "title"}:
            yield from _text(child)
        yield re.sub(r"\s+", " ", child.tail or "")


def _local(name: str) -> str:
    """Without its namespace, of which several are in use."""
    return name.rpartition("}")[2]
