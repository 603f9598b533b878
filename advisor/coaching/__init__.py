"""What a plan is worth and why: costs in actions, reasons, the alarm, hints, the pace and the game plan.

The coach adds to the advice that a search has given, and never changes which plan is the best.
"""

from dataclasses import replace
from typing import Any

from advisor import search
from advisor.base.errors import Fault, InputError
from advisor.base.scheduling import clock
from advisor.coaching.annotator import Annotator
from advisor.coaching.coach import Coach
from advisor.coaching.game_plan import GamePlan, pace_of, quick_games
from advisor.protocol.advice import MOST_LOST, Advice
from advisor.search.budget import DEFAULT_SECONDS, Budget

__all__ = ["Annotator", "advise"]

SECONDS, SHARE = 0.06, 0.25  # the search leaves the smaller of these to the coach


def advise(
    coach: Coach[Any], *, seconds: float | None, simulations: int | None, level: float | None, **options: Any
) -> Advice:
    """``advisor.advise``."""
    Budget(seconds=seconds, simulations=simulations).checked()
    if level is not None and not (isinstance(level, int | float) and 0 <= level <= MOST_LOST):
        raise InputError(Fault("level", f"needs a number from 0 to {MOST_LOST:.0f}"))
    if simulations is None:
        seconds = seconds or DEFAULT_SECONDS
        seconds -= min(SECONDS, SHARE * seconds)
    advice = search.advise(coach.position, seconds=seconds, simulations=simulations, **options)
    try:
        advice, began = Annotator(coach).annotate(advice, level), clock()
        games = quick_games(coach, advice, timed=simulations is None)
        pace, game_plan = pace_of(coach, advice.best, games), GamePlan().revised(coach, games).lines()
        return replace(advice, pace=pace, game_plan=game_plan, seconds=advice.seconds + clock() - began)
    except KeyboardInterrupt:
        return replace(advice, interrupted=True)
