"""From the search's values to the odds that are shown. ``docs/figures.md`` says how the constants were measured."""

import math
from typing import NamedTuple

# The log-odds of really winning, when the advice is followed, as a line in the log-odds of the search's value.
SLOPE, SHIFT = 1.0, 0.0
PROGRESS_PER_LOG_ODDS = 0.05
VALUE_ERROR = 0.25  # the standard error in log-odds that all plans of a position share
NOISE = 0.15  # that of one plan with no visits against its rivals
NOISE_DECAY = 0.15  # it falls as this power of the visits
Z = 1.96
NEAREST_END = 1e-4  # an estimate is never 0 or 1


class Estimate(NamedTuple):
    win: float
    progress: float
    visits: int
    certain: bool
    progress_weight: float

    @property
    def score(self) -> float:
        return self.win + self.progress_weight * self.progress

    @property
    def log_odds(self) -> float:
        win = min(max(self.win, NEAREST_END), 1 - NEAREST_END)
        return math.log(win / (1 - win))


class Odds(NamedTuple):
    win: float
    interval: tuple[float, float]
    noise: float


def odds(plan: Estimate, best: Estimate) -> Odds:
    """A rival's odds are the best plan's less the gap in score, which is less noisy than its own chance to win.

    Its own chance counts where that is clearly lower still, as it is for a plan that runs into a loss.
    """
    if plan.certain:
        result = float(round(plan.win))
        return Odds(result, (result, result), 0.0)
    log_odds = plan.log_odds
    if not best.certain:
        score_per_log_odds = best.win * (1 - best.win) + best.progress_weight * PROGRESS_PER_LOG_ODDS
        by_score = best.log_odds - max(0.0, best.score - plan.score) / score_per_log_odds
        log_odds = min(by_score, log_odds + Z * VALUE_ERROR)
    centre, own_error = SLOPE * log_odds + SHIFT, NOISE * math.pow(1 + plan.visits, -NOISE_DECAY)
    error = Z * math.hypot(VALUE_ERROR, own_error)
    noise = (_chance(centre + own_error) - _chance(centre - own_error)) / 2
    return Odds(_chance(centre), (_chance(centre - error), _chance(centre + error)), noise)


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
