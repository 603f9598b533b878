"""Budgets, threads, plans and intervals around the compiled search."""

from collections.abc import Callable, Sequence

from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search.analysis import Analysis
from advisor.search.budget import DEFAULT_SECONDS, Budget

__all__ = ["Analysis", "advise"]

KEPT_SHARE, KEPT_SECONDS = 0.06, 0.05  # of the thinking time, kept for turning it into advice
OWN_PLAN_SHARE = 0.15  # and for the trials of a player's own plan


def advise(
    position: Position,
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    top: int = 3,
    plan: Sequence[str] | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Advice:
    """``advisor.advise``."""
    Budget(seconds, simulations, threads, seed).checked(top)
    analysis = Analysis(position, threads, seed)
    if plan is not None:
        position.read_plan(plan)  # a mistake in it is reported before the wait
    if simulations is None:
        seconds = seconds or DEFAULT_SECONDS
        seconds -= min(KEPT_SECONDS, KEPT_SHARE * seconds) + OWN_PLAN_SHARE * seconds * (plan is not None)
    try:
        analysis.think(seconds, simulations, on_progress)
        return analysis.advice(top, plan)
    except KeyboardInterrupt:
        return analysis.advice(top, plan, interrupted=True)
