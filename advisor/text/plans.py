"""A plan's heading and its rivals, for the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.protocol.advice import Advice
from advisor.text.layout import Cell, columns
from advisor.text.odds import margin, odds

STEP = "cyan"


INDENT = 3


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
