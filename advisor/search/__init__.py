"""Budgets, threads, plans and intervals around the compiled search."""

from collections.abc import Callable, Sequence

from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search.analysis import Analysis
from advisor.search.budget import DEFAULT_SECONDS, Budget

__all__ = ["Analysis", "advise"]

SECOND_LOOK_SHARE, SECOND_LOOK_SECONDS = 0.06, 0.12  # of the thinking time, kept for the alternatives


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
        seconds -= min(SECOND_LOOK_SECONDS, SECOND_LOOK_SHARE * seconds)
    try:
        analysis.think(seconds, simulations, on_progress)
        return analysis.advice(top, plan)
    except KeyboardInterrupt:
        return analysis.advice(top, plan, interrupted=True)
