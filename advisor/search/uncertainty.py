"""From the search's values to the odds that are shown."""

import math
from typing import NamedTuple

from advisor.protocol import Calibration, Position

Z = 1.96
EFFORTS = (100, 200_000)  # simulations; no credit is taken for more than the default time gives
WANING = 0.2  # what twice the simulations gain falls as this power of their number
NEAREST_END = 1e-4  # an estimate is never 0 or 1


class Estimate(NamedTuple):
    win: float
    progress: float
    certain: bool
    progress_weight: float
    settled: bool = False  # `win` was searched to the game's end, and owes nothing to the evaluation
    exact: bool = False  # and over every card, each of them confirmed

    @property
    def score(self) -> float:
        return self.win + self.progress_weight * self.progress

    @property
    def log_odds(self) -> float:
        return log_odds_of(self.win)


class Odds(NamedTuple):
    win: float
    interval: tuple[float, float]


def log_odds_of(win: float) -> float:
    win = min(max(win, NEAREST_END), 1 - NEAREST_END)
    return math.log(win / (1 - win))


def effort_of(simulations: int) -> float:
    """What ``Calibration.effort_slope`` multiplies. Near 1,000 simulations, it is the log of their thousands."""
    return (1 - math.pow(min(max(simulations, EFFORTS[0]), EFFORTS[1]) / 1000, -WANING)) / WANING


def calibration_at(position: Position, simulations: int) -> Calibration:
    """For a table that goes on taking advice of this many simulations."""
    calibration = position.calibration
    gain = calibration.early_shift + calibration.effort_slope * effort_of(simulations)
    gain += calibration.short_shift * position.is_short
    return calibration._replace(shift=calibration.shift + position.time_left * gain)


def unsearched_win(position: Position, simulations: int) -> float:
    """From the evaluation alone, for a position that waits for a reveal, at a table whose advice gets so much."""
    estimate = Estimate(*position.engine.evaluate(position.state), False, position.engine.progress_weight)
    return odds(estimate, calibration_at(position, simulations)).win


def behind(best: Estimate, gap: float, fall: float, calibration: Calibration) -> Estimate:
    """The estimate that is ``gap`` lower in score, and at least ``fall`` lower in log-odds."""
    score_per_log_odds = best.win * (1 - best.win) + best.progress_weight * calibration.progress_per_log_odds
    return best._replace(win=_chance(best.log_odds - max(gap / score_per_log_odds, fall)))


def odds(estimate: Estimate, calibration: Calibration) -> Odds:
    if estimate.certain:
        result = float(round(estimate.win))
        return Odds(result, (result, result))
    centre = estimate.log_odds if estimate.settled else _calibrated(estimate.log_odds, calibration)
    error = 0 if estimate.exact else Z * calibration.value_error
    return Odds(_chance(centre), (_chance(centre - error), _chance(centre + error)))


def _calibrated(log_odds: float, calibration: Calibration) -> float:
    log_losing = -math.log1p(math.exp(log_odds))
    curve = calibration.low_slope * (log_odds + log_losing) - calibration.high_slope * log_losing + calibration.shift
    return curve + max(0.0, 1 - calibration.low_slope) * min(0.0, log_odds - calibration.tail)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 50)))
