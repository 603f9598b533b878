"""The arena's two charts, as data."""

import math
from collections.abc import Sequence

from advisor.arena.statistics import Estimate
from advisor.arena.summary import Standing
from advisor.search.budget import Budget
from advisor.text.charts import RATE_TICKS, Chart, Point, Reference, Series

ENOUGH_GAMES = 10  # for a tenth to be charted


def _point(x: float, rate: Estimate) -> Point:
    return Point(x, rate.value, (rate.low, rate.high))


def time_chart(standings: Sequence[Standing]) -> Chart:
    """By the time that was really taken, on a log scale. An agent that does not search is a level line."""
    timed = [
        (each, math.log10(max(each.seconds_per_turn, 1e-6))) for each in standings if each.entrant.budget != Budget()
    ]
    powers = [power for _, power in timed] or [-2.0, 0.0]
    low, high = min(powers) - 0.35, max(powers) + 0.35
    steps = (1, 2, 5) if high - low < 2.3 else (1,)
    marks = [step * 10.0**power for power in range(math.floor(low), math.ceil(high)) for step in steps]
    series: dict[str, list[Point]] = {}
    for each, power in sorted(timed, key=lambda pair: pair[1]):
        name = each.entrant.agent
        series.setdefault(name, []).append(_point((power - low) / (high - low), each.rate))
    return Chart(
        "Win rate against thinking time",
        "seconds a turn",
        [((math.log10(mark) - low) / (high - low), f"{mark:g}") for mark in marks if low <= math.log10(mark) <= high],
        [Series(name, points) for name, points in series.items()],
        [
            Reference(each.entrant.agent, each.rate.value, each.rate.value)
            for each in standings
            if each.entrant.budget == Budget()
        ],
    )


def calibration_chart(standings: Sequence[Standing]) -> Chart:
    return Chart(
        "Win rate against the chance shown",
        "chance shown",
        [(tick, f"{tick:.0%}") for tick in RATE_TICKS],
        [
            Series(
                str(each.entrant), [_point(row.shown, row.won) for row in each.calibration if row.games >= ENOUGH_GAMES]
            )
            for each in standings
            if each.calibration
        ],
        [Reference("exact", 0.0, 1.0)],
    )
