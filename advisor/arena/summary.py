"""What a tournament's games add up to, as figures and as charts."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean
from typing import Any

from advisor.arena.match import Entrant, Record
from advisor.arena.statistics import Interval, calibration, paired_difference, wilson
from advisor.arena.tournament import Results
from advisor.search.budget import Budget
from advisor.text.chart import RATE_TICKS, Chart, Point, Reference, Series

GUESS_TURNS = 5
ENOUGH_GAMES = 10  # for a tenth to be charted


class Standing:
    def __init__(self, entrant: Entrant, records: Sequence[Record]) -> None:
        self.entrant, self.games, self.wins = entrant, len(records), sum(record.won for record in records)
        self.rate = wilson(self.wins / self.games, self.games)
        self.progress = fmean(record.progress for record in records)
        seconds = sum(record.seconds_used for record in records)
        self.seconds_per_turn = seconds / sum(record.turns for record in records)
        self.simulations_per_second = sum(record.simulations_used for record in records) / seconds if seconds else 0.0
        self.losses = dict(Counter(record.ending for record in records if not record.won).most_common())
        self.calibration = calibration((record.forecasts, record.won) for record in records)
        self.right_terrains = sum(record.terrain_guesses[0] for record in records)
        self.guessed_terrains = sum(record.terrain_guesses[1] for record in records)
        # The mean chance given to what was hidden, by the first of each GUESS_TURNS turns.
        guesses = sorted(guess for record in records for guess in record.guesses)
        by_turn = groupby(guesses, lambda guess: guess[0] - (guess[0] - 1) % GUESS_TURNS)
        self.guesses = {turn: fmean(chance for _, chance in group) for turn, group in by_turn}


def standings(results: Results) -> list[Standing]:
    return [Standing(entrant, records) for entrant, records in results.games.items() if records]


def differences(results: Results) -> list[tuple[Entrant, Entrant, Interval]]:
    wins = {entrant: [record.won for record in records] for entrant, records in results.games.items() if records}
    return [(first, second, paired_difference(wins[first], wins[second])) for first, second in _pairs(list(wins))]


def to_json(results: Results) -> dict[str, Any]:
    settings = [{"setting": name, **_figures(part)} for name, part in results.by_setting().items()]
    return {
        **_figures(results),
        **({"settings": settings} if settings else {}),
        "sprt": (test := results.test)
        and {
            "verdict": test.verdict,
            "llr": round(test.llr, 2),
            "gain": round(test.gain.value, 4),
            "interval": test.gain.interval,
        },
        "box": results.setup.box,
        "game": results.setup.game,
        "seed": results.setup.seed,
        "interrupted": results.interrupted,
    }


def _figures(results: Results) -> dict[str, Any]:
    return {
        "agents": [_standing_json(standing) for standing in standings(results)],
        "differences": [
            {"first": str(first), "second": str(second), "difference": round(gap.value, 4), "interval": gap.interval}
            for first, second, gap in differences(results)
        ],
    }


def _pairs(entrants: Sequence[Entrant]) -> Iterator[tuple[Entrant, Entrant]]:
    """The first agent against each other one at an equal budget, each budget against the next smaller, and
    each entrant against its games in another build."""
    recorded, entrants = [each for each in entrants if each.source], [each for each in entrants if not each.source]
    yield from ((each._replace(source=""), each) for each in recorded)
    for lead in (entrant for entrant in entrants if entrant.agent == entrants[0].agent):
        for other in entrants:
            comparable = lead.budget == other.budget or Budget() in (lead.budget, other.budget)
            if other.agent != lead.agent and comparable:
                yield lead, other
    yield from ((more, less) for less, more in pairwise(entrants) if less.agent == more.agent)


def _standing_json(standing: Standing) -> dict[str, Any]:
    return {
        "name": standing.entrant.agent,
        "label": str(standing.entrant),
        "seconds": standing.entrant.budget.seconds,
        "simulations": standing.entrant.budget.simulations,
        "games": standing.games,
        "wins": standing.wins,
        "win_rate": round(standing.rate.value, 4),
        "interval": standing.rate.interval,
        "progress": round(standing.progress, 4),
        "seconds_per_turn": round(standing.seconds_per_turn, 6),
        "simulations_per_second": round(standing.simulations_per_second),
        "losses": standing.losses,
        "guesses": [{"from_turn": turn, "chance": round(chance, 4)} for turn, chance in standing.guesses.items()],
        "terrain_guesses": {"right": standing.right_terrains, "made": standing.guessed_terrains},
        "calibration": [
            {
                "tenth": row.tenth,
                "turns": row.forecasts,
                "games": row.games,
                "shown": round(row.shown, 4),
                "win_rate": round(row.won.value, 4),
                "interval": row.won.interval,
            }
            for row in standing.calibration
        ],
    }


def _point(x: float, rate: Interval) -> Point:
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
        series.setdefault(str(each.entrant._replace(budget=Budget())), []).append(
            _point((power - low) / (high - low), each.rate)
        )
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
