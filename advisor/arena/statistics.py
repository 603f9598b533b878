"""Rates, differences and calibration, each with a 95% interval."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

Z = 1.959964
TENTHS = 10


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> list[float]:
        """For JSON."""
        return [round(self.low, 4), round(self.high, 4)]


class Tenth(NamedTuple):
    """The forecasts from ``tenth / 10`` up to the next tenth."""

    tenth: int
    forecasts: int
    games: int
    shown: float  # their mean
    won: Interval


def wilson(rate: float, trials: float) -> Interval:
    """Wilson's score interval, which stays sound at 0% and 100%."""
    weight = Z * Z / trials
    centre = (rate + weight / 2) / (1 + weight)
    half = sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    return Interval(rate, max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half)))


def paired_difference(first: Sequence[bool], second: Sequence[bool]) -> Interval:
    """How much more often ``first`` wins on the same deals. Half a game is added to each of the four outcomes, as
    Agresti and Min do, so that a few games never give an interval of no width."""
    outcomes = Counter(zip(first, second, strict=True))
    gained, lost, games = outcomes[True, False] + 0.5, outcomes[False, True] + 0.5, len(first) + 2
    value, centre = (gained - lost) / len(first), (gained - lost) / games
    half = Z * sqrt(gained + lost - (gained - lost) ** 2 / games) / games
    return Interval(value, max(-1.0, min(value, centre - half)), min(1.0, max(value, centre + half)))


def calibration(games: Iterable[tuple[Sequence[float], bool]]) -> list[Tenth]:
    """From each game's forecasts and its result. The forecasts of one game all come true or all fail, so the interval
    counts them as Kish's effective number of trials."""
    rows: dict[int, list[tuple[int, float, bool]]] = {}
    for forecasts, won in games:
        by_tenth: dict[int, list[float]] = {}
        for win in forecasts:
            by_tenth.setdefault(min(int(win * TENTHS), TENTHS - 1), []).append(win)
        for tenth, wins in by_tenth.items():
            rows.setdefault(tenth, []).append((len(wins), sum(wins), won))
    tenths = []
    for tenth, row in sorted(rows.items()):
        total = sum(count for count, _, _ in row)
        rate = sum(count for count, _, won in row if won) / total
        trials = total * total / sum(count * count for count, _, _ in row)
        tenths.append(Tenth(tenth, total, len(row), sum(shown for _, shown, _ in row) / total, wilson(rate, trials)))
    return tenths
