"""A plan's odds in words. An estimate is never rounded to 0% or 100%: only a proved result is certain."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.layout import Cell, columns, count
from advisor.search.advice import Advice, Plan

STEP = "cyan"
INDENT = 3


def percent(chance: float) -> str:
    points = round(100 * chance)
    return "<1%" if points < 1 else ">99%" if points > 99 else f"{points}%"


def odds(plan: Plan) -> str:
    """Such as "62% (58% to 66%)"."""
    if plan.certain:
        return "certain win" if plan.win > 0.5 else "certain loss"
    low, high = map(percent, plan.interval)
    return percent(plan.win) if low == high else f"{percent(plan.win)} ({low} to {high})"


def margin(plan: Plan, best: Plan) -> str:
    """How ``plan`` compares with the best one, such as "7 points worse"."""
    if plan.certain and best.certain and plan.win == best.win:
        return "the same result"
    if plan.too_close_to(best):
        return "too close to call"
    points = round(100 * abs(best.win - plan.win))
    return f"{count(points, 'point') if points else 'under a point'} {'worse' if plan.win < best.win else 'better'}"


def plan_heading(advice: Advice) -> Text:
    best = advice.best
    title = "Best plan so far" if advice.interrupted else "Best plan"
    chance = f"a {odds(best)}" if best.certain else f"wins {odds(best)}"
    effort = f"  [{advice.simulations:,} simulations, {advice.seconds:.1f} s]"
    return Text.assemble((f"{title}: {chance}", "bold"), (effort, "dim"))


def rivals(advice: Advice) -> Iterator[RenderableType]:
    said = advice.opposite.steps if advice.opposite else None
    others = [("Or", plan) for plan in advice.plans[1:] if plan.steps != said]
    if advice.own_plan:
        others.append(("Yours", advice.own_plan))
    rows: list[tuple[Cell, Cell]] = []
    for label, plan in others:
        verdict = "the best plan" if plan.moves == advice.best.moves else margin(plan, advice.best)
        rows.append((Text(label, "bold"), Text.assemble(("; ".join(plan.steps), STEP), f"\n{odds(plan)}, {verdict}")))
    if rows:
        yield ""
        yield columns(rows, max(INDENT, *(len(label) for label, _ in others)), None)
