"""A chart as data, in ASCII, and as SVG."""

import re
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from advisor.base.storage import FileKind

RATE_TICKS = (0.0, 0.25, 0.5, 0.75, 1.0)


class Point(NamedTuple):
    x: float
    value: float
    interval: tuple[float, float] | None = None  # 95%
    label: str = ""  # shown when a pointer rests on it
    marked: bool = False  # it stands out, for the reason in the chart's ``mark``


class Series(NamedTuple):
    name: str  # without one, it is left out of the key
    points: Sequence[Point]


class Reference(NamedTuple):
    """A straight line across the chart, by its height at each side."""

    name: str
    left: float
    right: float


class Chart(NamedTuple):
    """Every x and every height runs from 0 to 1."""

    title: str
    x_label: str
    x_ticks: Sequence[tuple[float, str]]
    series: Sequence[Series]
    references: Sequence[Reference] = ()
    mark: str = ""  # what a marked point means, such as "a mistake"
    top: int | None = None  # what a height of 1 is shown as; without it, heights are percentages

    def height(self, tick: float) -> str:
        return f"{tick:.0%}" if self.top is None else f"{tick * self.top:g}"

    @property
    def points(self) -> list[Point]:
        return [point for each in self.series for point in each.points]


COLUMNS = 61
ROWS = 13
MARGIN = 6
POINT_MARKS = "o*x#@%"
LINE_MARKS = ".-="


def text_chart(chart: Chart) -> list[str]:
    grid = [[" "] * COLUMNS for _ in range(ROWS)]
    lines = list(zip(chart.references, cycle(LINE_MARKS)))
    series = list(zip(chart.series, cycle(POINT_MARKS)))
    for line, mark in lines:
        for column in range(0, COLUMNS, 2):
            grid[_row(line.left + (line.right - line.left) * column / (COLUMNS - 1))][column] = mark
    spans = [(point.x, *point.interval) for point in chart.points if point.interval]
    for x, low, high in spans:
        for row in range(_row(high), _row(low) + 1):
            grid[row][_column(x)] = "|"
    for each, mark in reversed(series):
        for point in sorted(each.points, key=lambda point: point.marked):
            grid[_row(point.value)][_column(point.x)] = "!" if point.marked else mark

    rates = {_row(tick): chart.height(tick) for tick in RATE_TICKS}
    axis, labels = ["-"] * COLUMNS, ""
    for x, label in chart.x_ticks:
        axis[_column(x)] = "+"
        labels = f"{labels} ".ljust(MARGIN + _column(x) - len(label) // 2) + label
    key = [f"{mark} {each.name}" for each, mark in series if each.name]
    key += [f"{mark} {mark} {line.name}" for line, mark in lines]
    key += ["| 95% interval"] * bool(spans) + [f"! {chart.mark}"] * any(point.marked for point in chart.points)
    return [
        chart.title,
        *(f"{rates.get(row, ''):>{MARGIN - 2}} |{''.join(cells)}".rstrip() for row, cells in enumerate(grid)),
        " " * (MARGIN - 1) + "+" + "".join(axis),
        labels,
        " " * MARGIN + chart.x_label.center(COLUMNS).rstrip(),
        *([" " * MARGIN + "   ".join(key)] if key else []),
    ]


def _row(rate: float) -> int:
    return round((1 - rate) * (ROWS - 1))


def _column(x: float) -> int:
    return round(x * (COLUMNS - 1))


PANEL_WIDTH, PANEL_HEIGHT = 540, 360
LEFT, TOP, WIDTH, HEIGHT = 55, 40, 345, 265  # the plot within a panel; the key is to its right
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")  # Okabe and Ito's, for colour-blind eyes
INLINE_HEIGHT = 120  # of a plot within a page
GRID = "#88888844"  # faint on a light page and on a dark one
MARKED = "#d1495b"
DASHES = "5 4"
_OPENING = rb'<svg xmlns="[^"]*" viewBox="[^"]*" width="\d+" height="%d" font-family="sans-serif" font-size="12">'
CHART_FILE = FileKind("a chart", re.compile(_OPENING % PANEL_HEIGHT).match, ".svg")


def svg_charts(charts: Sequence[Chart]) -> str:
    width = PANEL_WIDTH * len(charts)
    picture = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {PANEL_HEIGHT}")
    picture.attrib |= {"width": str(width), "height": str(PANEL_HEIGHT), "font-family": "sans-serif", "font-size": "12"}
    _add(picture, "rect", width=width, height=PANEL_HEIGHT, fill="white")
    for index, chart in enumerate(charts):
        _draw(picture, PANEL_WIDTH * index, HEIGHT, chart)
    indent(picture)
    return tostring(picture, encoding="unicode") + "\n"


def inline_svg(chart: Chart) -> Element:
    """For a page, whose width and text colour it takes. It has no room for a key."""
    box = f"0 0 {LEFT + WIDTH + 10} {INLINE_HEIGHT + PANEL_HEIGHT - HEIGHT - 10}"
    picture = Element(
        "svg", {"aria-label": chart.title, "font-size": "12"}, viewBox=box, role="img", fill="currentColor"
    )
    _draw(picture, 0, INLINE_HEIGHT, chart)
    return picture


def _draw(picture: Element, left: int, height: int, chart: Chart) -> None:
    panel = _add(picture, "g", transform=f"translate({left + LEFT} {TOP})")

    def line(points: Sequence[tuple[float, float]], colour: str, **style: str | float) -> None:
        places = " ".join(f"{WIDTH * x:.1f},{height * (1 - y):.1f}" for x, y in points)
        _add(panel, "polyline", None, points=places, stroke=colour, fill="none", **style)

    mark = f" (a large dot is {chart.mark})" * any(point.marked for point in chart.points)
    _add(panel, "text", chart.title, y=-18, font_size=14, font_weight="bold")
    _add(panel, "text", chart.x_label + mark, x=WIDTH / 2, y=height + 38, text_anchor="middle")
    for rate in RATE_TICKS:
        line([(0, rate), (1, rate)], GRID)
        _add(panel, "text", chart.height(rate), x=-8, y=height * (1 - rate) + 4, text_anchor="end")
    for x, label in chart.x_ticks:
        line([(x, 0), (x, 1)], GRID)
        _add(panel, "text", label, x=WIDTH * x, y=height + 18, text_anchor="middle")

    colours, key = cycle(COLOURS), []
    for series, colour in zip(chart.series, colours, strict=False):
        key += [(series.name, colour, "none")] * bool(series.name)
        line([(point.x, point.value) for point in series.points], colour, stroke_width=2)
        for point in series.points:
            if point.interval:
                line([(point.x, end) for end in point.interval], colour)
            radius, fill = (6, MARKED) if point.marked else (3.5, colour)
            dot = _add(panel, "circle", cx=WIDTH * point.x, cy=height * (1 - point.value), r=radius, fill=fill)
            if point.label:
                _add(dot, "title", point.label)
    for reference, colour in zip(chart.references, colours, strict=False):
        key.append((reference.name, colour, DASHES))
        line([(0, reference.left), (1, reference.right)], colour, stroke_dasharray=DASHES)
    for row, (name, colour, dashes) in enumerate(key):
        y = 6 + 20 * row
        _add(panel, "path", d=f"M{WIDTH + 10} {y}h16", stroke=colour, stroke_width=2, stroke_dasharray=dashes)
        _add(panel, "text", name, x=WIDTH + 31, y=y + 4)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: str | float) -> Element:
    child = SubElement(parent, tag)
    for name, value in attributes.items():
        child.set(name.replace("_", "-"), value if isinstance(value, str) else f"{round(value, 1):g}")
    child.text = text
    return child
