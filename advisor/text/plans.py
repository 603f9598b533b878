"""A plan's alarm, heading, reasons and rivals, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from advisor.protocol.advice import Advice
from advisor.text.layout import Cell, columns
from advisor.text.odds import chances, margin, odds
from advisor.text.sentences import listing

STEP = "cyan"
INDENT = 3


def alarm(advice: Advice) -> Iterator[Text]:
    if advice.alarm:
        yield Text.assemble(("Alarm: ", "bold red"), (advice.alarm, "red"))


def plan_heading(advice: Advice) -> Text:
    title = "Best plan so far" if advice.interrupted else "Best plan"
    effort = f"  [{advice.simulations:,} simulations, {advice.seconds:.1f} s]"
    return Text.assemble((f"{title}: {chances(advice)}", "bold"), (effort, "dim"))


def reasons(advice: Advice) -> Iterator[RenderableType]:
    """Of the best plan, with its spare steps."""
    best = advice.best
    spare = (
        [f"{step_numbers(best.spare)} spare: little depends on {'them' if best.spare[1:] else 'it'}."]
        if best.spare
        else []
    )
    if lines := [*best.reasons, *spare]:
        yield columns([(Text("Why", "bold"), " ".join(lines))], INDENT, None)


def step_numbers(indices: Sequence[int]) -> str:
    numbers = listing(str(index + 1) for index in indices)
    return f"Steps {numbers} are" if len(indices) > 1 else f"Step {numbers} is"


def rivals(advice: Advice) -> Iterator[RenderableType]:
    said = advice.opposite.steps if advice.opposite else None
    others = [("Or", plan) for plan in advice.plans[1:] if plan.steps != said]
    if advice.own_plan:
        others.append(("Yours", advice.own_plan))
    rows: list[tuple[Cell, Cell]] = []
    for label, plan in others:
        is_best = plan.moves == advice.best.moves
        verdict = "the best plan" if is_best else margin(plan, advice.best, advice.unit)
        told = () if is_best else plan.sacrifices if label == "Or" and plan.too_close_to(advice.best) else plan.reasons
        lines = ("; ".join(plan.steps), STEP), f"\n{odds(plan)}, {verdict}", (f"\n{' '.join(told)}" * bool(told), "dim")
        rows.append((Text(label, "bold"), Text.assemble(*lines)))
    if rows:
        yield ""
        yield columns(rows, max(INDENT, *(len(label) for label, _ in others)), None)
