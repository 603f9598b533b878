"""The one model of a chart. ``plain`` draws it in ASCII, and ``svg`` as a picture."""

from collections.abc import Sequence
from typing import NamedTuple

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
    """Every x and every height runs from 0 to 1. Heights are shown as percentages."""

    title: str
    x_label: str
    x_ticks: Sequence[tuple[float, str]]
    series: Sequence[Series]
    references: Sequence[Reference] = ()
    mark: str = ""  # what a marked point means, such as "a mistake"

    @property
    def points(self) -> list[Point]:
        return [point for each in self.series for point in each.points]
