"""From the search's values to the odds that are shown."""

import math
from typing import NamedTuple

from advisor.protocol import Calibration, Position

NOISE_DECAY = 0.15  # a plan's noise is taken to fall as this power of its visits
CLEARLY_LOWER = 0.7  # in log-odds
Z = 1.96
MEASURED = (100, 12_000)  # simulations; more of them win more games, but no credit is taken for that
NEAREST_END = 1e-4  # an estimate is never 0 or 1


class Estimate(NamedTuple):
    win: float
    progress: float
    visits: int
    certain: bool
    progress_weight: float
    settled: bool = False  # `win` was searched to the game's end, and owes nothing to the evaluation
    exact: bool = False  # and over every card, each of them confirmed
    credit: float = 0.0  # added to the score, for having been searched less than the plan that it is compared with

    @property
    def score(self) -> float:
        return self.win + self.progress_weight * self.progress + self.credit

    @property
    def log_odds(self) -> float:
        return log_odds_of(self.win)


class Odds(NamedTuple):
    win: float
    interval: tuple[float, float]
    noise: float


def log_odds_of(win: float) -> float:
    win = min(max(win, NEAREST_END), 1 - NEAREST_END)
    return math.log(win / (1 - win))


def effort_of(simulations: int) -> float:
    """What ``Calibration.effort_slope`` multiplies."""
    return math.log(min(max(simulations, MEASURED[0]), MEASURED[1]) / 1000)


def calibration_at(position: Position, simulations: int) -> Calibration:
    """For a table that goes on taking advice of this many simulations."""
    calibration = position.calibration
    gain = calibration.early_shift + calibration.effort_slope * effort_of(simulations)
    gain += calibration.short_shift * position.is_short
    return calibration._replace(shift=calibration.shift + position.time_left * gain)


def unsearched_win(position: Position) -> float:
    """From the evaluation alone, for a position that waits for a reveal."""
    estimate = Estimate(*position.engine.evaluate(position.state), 0, False, position.engine.progress_weight)
    return odds(estimate, estimate, calibration_at(position, MEASURED[1])).win


def odds(plan: Estimate, best: Estimate, calibration: Calibration) -> Odds:
    """A rival's odds are the best plan's less the gap in score, which is less noisy than its own chance to win.

    Its own chance counts where that is clearly lower still, as it is for a plan that runs into a loss.
    """
    if plan.certain:
        result = float(round(plan.win))
        return Odds(result, (result, result), 0.0)
    log_odds = plan.log_odds
    if not (best.settled or plan.settled):
        score_per_log_odds = best.win * (1 - best.win) + best.progress_weight * calibration.progress_per_log_odds
        by_score = best.log_odds - max(0.0, best.score - plan.score) / score_per_log_odds
        log_odds = min(by_score, log_odds + CLEARLY_LOWER)
    spread = calibration.noise * math.pow(1 + plan.visits, -NOISE_DECAY)
    centre = min(_shown(plan, log_odds, calibration), _shown(best, best.log_odds, calibration))
    if plan.exact:
        return Odds(_chance(centre), (_chance(centre), _chance(centre)), 0.0)
    own_error = (_calibrated(log_odds + spread, calibration) - _calibrated(log_odds - spread, calibration)) / 2
    error = Z * math.hypot(calibration.value_error, own_error)
    noise = (_chance(centre + own_error) - _chance(centre - own_error)) / 2
    return Odds(_chance(centre), (_chance(centre - error), _chance(centre + error)), noise)


def _shown(estimate: Estimate, log_odds: float, calibration: Calibration) -> float:
    return log_odds if estimate.settled else _calibrated(log_odds, calibration)


def _calibrated(log_odds: float, calibration: Calibration) -> float:
    log_losing = -math.log1p(math.exp(log_odds))
    curve = calibration.low_slope * (log_odds + log_losing) - calibration.high_slope * log_losing + calibration.shift
    return curve + max(0.0, 1 - calibration.low_slope) * min(0.0, log_odds - calibration.tail)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
