"""Budgets, threads, plans and intervals around the compiled search."""

from collections.abc import Callable, Sequence

from advisor.protocol import Position
from advisor.search.advice import Advice
from advisor.search.analysis import Analysis
from advisor.search.budget import check_options

__all__ = ["Analysis", "advise"]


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
    check_options(seconds=seconds, simulations=simulations, threads=threads, seed=seed, top=top)
    analysis = Analysis(position, threads, seed)
    if plan is not None:
        position.read_plan(plan)  # a mistake in it is reported before the wait
    try:
        analysis.think(seconds, simulations, on_progress)
    except KeyboardInterrupt:
        return analysis.advice(top, plan, interrupted=True)
    return analysis.advice(top, plan)
