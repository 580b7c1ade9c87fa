"""Line charts as SVG. Across, they are laid out in percent, so their lettering keeps its size on a phone."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

from archive.search.plain import printable

TOP, ROW = 22, 22
MARGIN = 1.5  # percent, so that the first and last dot are whole
MOST_DATES = 4
NAMED_GAP = 18  # percent; a narrower one has no room for a label
MOST_DOTS = 45
FILE_WIDTH = 960
# For a downloaded file. On a page, the stylesheet's colours take over.
COLOURS = ("#0f7680", "#c8502a", "#6b4fb3", "#8f6c00", "#b03a7c")
DASHES = ("none", "8 4", "2 4", "12 4 2 4", "5 7")
INK, GRID, GAP = "#1d2326", "#e0dcd2", "#f0ede6"


@dataclass(frozen=True)
class Point:
    value: float | None
    text: str
    url: str


@dataclass(frozen=True)
class Line:
    name: str
    number: int  # picks its colour and dashes
    points: list[Point]
    summary: str

    @property
    def sample(self) -> str:
        """Its stroke, for the key."""
        root = Element(
            "svg", {"class": f"series-{self.number + 1}", "aria-hidden": "true"}, width="26", height="8"
        )
        SubElement(root, "path", _pen(self), d="M0,4h26")
        return tostring(root, "unicode")


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    dates: list[str]
    lines: list[Line]
    top: float  # at least the highest value; charts to be compared share it
    height: int = 280

    @property
    def rows(self) -> list[tuple[str, tuple[Point, ...]]]:
        return list(zip(self.dates, zip(*(line.points for line in self.lines), strict=True), strict=True))

    @property
    def gaps(self) -> list[bool]:
        return [all(point.value is None for point in points) for _, points in self.rows]

    @property
    def svg(self) -> str:
        return tostring(_Drawing(self, with_links=True).root, "unicode")


def _add(parent: Element, tag: str, text: str = "", kind: str = "", **attributes: object) -> Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    child = SubElement(parent, tag, {**named, "class": kind} if kind else named)
    child.text = text and printable(text)
    return child


def ticks(top: float, whole: bool) -> list[float]:
    """Round values from 0 to `top` or just above."""
    rough = max(top / 4, 1) if whole or not top else top / 4
    scale = 10 ** math.floor(math.log10(rough))
    step = next(scale * factor for factor in (1, 2, 5, 10) if scale * factor >= rough)
    return [round(step * number, 10) for number in range(max(math.ceil(top / step), 1) + 1)]


class _Drawing:
    def __init__(self, chart: Chart, with_links: bool) -> None:
        self._chart, self._bottom = chart, chart.height - 28
        self._ticks = ticks(chart.top, whole=isinstance(chart.top, int))
        label = printable(f"{chart.title}: {chart.unit}")
        self.root = Element(
            "svg", {"class": "chart", "role": "group", "aria-label": label, "font-size": "12"}
        )
        self.root.attrib |= {"width": "100%", "height": str(chart.height)}
        self._gaps()
        self._axes()
        for line in chart.lines:
            group = _add(self.root, "g", kind=f"series-{line.number + 1}", color=COLOURS[line.number])
            self._stroke(group, line)
            self._dots(group, line, with_links)

    def _x(self, index: float) -> float:
        return round(MARGIN + (100 - 2 * MARGIN) * (index + 0.5) / len(self._chart.dates), 2)

    def _y(self, value: float) -> float:
        return round(self._bottom - (self._bottom - TOP) * value / self._ticks[-1], 1)

    def _gaps(self) -> None:
        for is_gap, run in itertools.groupby(enumerate(self._chart.gaps), key=lambda pair: pair[1]):
            if is_gap:
                indexes = [index for index, _ in run]
                left, right = self._x(indexes[0] - 0.5), self._x(indexes[-1] + 0.5)
                box = {
                    "x": f"{left}%",
                    "width": f"{right - left:.2f}%",
                    "y": TOP,
                    "height": self._bottom - TOP,
                }
                _add(self.root, "rect", "", "gap", fill=GAP, **box)
                if right - left >= NAMED_GAP:
                    middle = {"x": f"{(left + right) / 2:.2f}%", "y": TOP + ROW, "text_anchor": "middle"}
                    _add(self.root, "text", "No data", "", fill=INK, **middle)

    def _axes(self) -> None:
        for value in self._ticks:
            y = self._y(value)
            _add(self.root, "line", kind="grid-line", x1=0, x2="100%", y1=y, y2=y, stroke=GRID)
            if value:
                _add(self.root, "text", f"{value:,.10g}", x=0, y=y - 5, fill=INK)
        dates, year, y = self._chart.dates, "", self._bottom
        for index in range(0, len(dates), math.ceil(len(dates) / MOST_DATES)):
            x = self._x(index)
            anchor = "start" if x < 10 else "end" if x > 90 else "middle"
            is_day = dates[index].count(" ") == 2  # days name each year once, to fit a phone
            label, year = dates[index].removesuffix(year * is_day), dates[index][-5:]
            _add(self.root, "line", kind="grid-line", x1=f"{x}%", x2=f"{x}%", y1=y, y2=y + 6, stroke=GRID)
            _add(self.root, "text", label, x=f"{x * (x >= 10)}%", y=y + 20, text_anchor=anchor, fill=INK)

    def _stroke(self, group: Element, line: Line) -> None:
        """A path takes no percentages, so it lies in a stretched box."""
        box = _add(group, "svg", viewBox=f"0 0 100 {self._chart.height}", preserveAspectRatio="none")
        values = [point.value for point in line.points]
        steps = (
            f"{'M' if previous is None else 'L'}{self._x(index)},{self._y(value)}"
            for index, (previous, value) in enumerate(itertools.pairwise([None, *values]))
            if value is not None
        )
        path = _add(box, "path", d="".join(steps), vector_effect="non-scaling-stroke")
        path.attrib |= _pen(line)

    def _dots(self, group: Element, line: Line, with_links: bool) -> None:
        """In a long line only lone values show as dots. The table has the same links for the keyboard."""
        known = [False, *(point.value is not None for point in line.points), False]
        for index, point in enumerate(line.points):
            if point.value is None:
                continue
            shows = len(line.points) <= MOST_DOTS or not (known[index] or known[index + 2])
            holder = _add(group, "a", href=point.url, tabindex=-1) if with_links else _add(group, "g")
            _add(holder, "title", f"{line.name}, {self._chart.dates[index]}: {point.text}")
            place = {"cx": f"{self._x(index)}%", "cy": self._y(point.value)}
            _add(holder, "circle", "", "", r=3.5, fill="currentColor" if shows else "none", **place)


def _pen(line: Line) -> dict[str, str]:
    dashes = DASHES[line.number]
    return {"fill": "none", "stroke": "currentColor", "stroke-width": "2", "stroke-dasharray": dashes}


def as_file(charts: Sequence[Chart]) -> str:
    """One below the other, each with its title and key."""
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "fill": INK})
    _add(root, "rect", width="100%", height="100%", fill="#fff")
    y = 0
    for chart in charts:
        y += 2 * ROW
        _add(root, "text", f"{chart.title}: {chart.unit}", x=ROW, y=y, font_size=17, font_weight="bold")
        for line in chart.lines:
            y += ROW
            _add(root, "path", d=f"M{ROW},{y - 4}h28", color=COLOURS[line.number]).attrib |= _pen(line)
            _add(root, "text", line.name, x=ROW + 36, y=y, font_size=14)
        root.append(drawing := _Drawing(chart, with_links=False).root)
        drawing.attrib |= {"x": str(ROW), "y": str(y + 8), "width": str(FILE_WIDTH - 2 * ROW)}
        y += chart.height + 8
    root.attrib |= {
        "width": str(FILE_WIDTH),
        "height": str(y + ROW),
        "viewBox": f"0 0 {FILE_WIDTH} {y + ROW}",
    }
    return tostring(root, "unicode")
