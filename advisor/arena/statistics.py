"""Rates, differences and calibration, each with a 95% interval; and the sequential test of a change."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log, sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

Z = 1.959964
TENTHS = 10
LLR_BOUND = log(0.95 / 0.05)  # so each verdict is wrong in 5% of the tests at its own bound
LEAST_PAIRS = 50  # fewer say too little of their own spread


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


class Sequential(NamedTuple):
    """How a sequential test stands."""

    pairs: int
    gain: Interval  # which a test that has stopped overstates a little
    llr: float  # the log of how much likelier the results are at the upper bound than at the lower

    @property
    def verdict(self) -> Literal["passed", "failed", "undecided"]:
        if self.pairs < LEAST_PAIRS or abs(self.llr) < LLR_BOUND:
            return "undecided"
        return "passed" if self.llr > 0 else "failed"


def sequential_test(gains: Sequence[float], low: float, high: float) -> Sequential:
    """Wald's probability ratio test between two mean gains, with the spread taken from the gains themselves.

    One more pair with a gain of 1 is added to the spread, so that a run of equal games does not decide at once.
    """
    pairs, mean = len(gains), fmean(gains or [0])
    spread = (variance(gains) if pairs > 1 else 0) + 1 / max(1, pairs)
    half = Z * sqrt(spread / max(1, pairs))
    return Sequential(
        pairs, Interval(mean, mean - half, mean + half), pairs * (high - low) * (mean - (low + high) / 2) / spread
    )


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
