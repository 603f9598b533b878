"""What ``why`` and ``try`` print: two plans, what sets them apart, and what comes next."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from advisor.coaching.coming_round import Outline
from advisor.companion.advising import tutor
from advisor.companion.advising.tutor import Leg
from advisor.games import view_of
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.terminal.explanation import in_line
from advisor.text.layout import STEP, Cell, columns, figures, page
from advisor.text.sentences import amount, margin, odds, whole

_MARGIN = len("Yours:")


def why(position: Position, advice: Advice, coming: Sequence[Outline]) -> RenderableType:
    other = advice.plans[1] if len(advice.plans) > 1 else advice.opposite
    parts = [
        *_compare(position, advice, other, "Other"),
        *([advice.weighing.text] if advice.weighing else []),
    ]
    if coming:
        parts += ["", Text("How the round may go on, if the likeliest cards come", "bold")]
        parts.append(columns(((f"  {each.player}:", Text(each.text, STEP)) for each in coming), None, None))
    return page(parts)


def tried(legs: Sequence[Leg], silent: bool) -> RenderableType:
    """If ``silent``, the best plans stay hidden."""
    parts: list[RenderableType] = []
    for leg in legs:
        advice = leg.advice
        assert advice
        if leg is not legs[0] or leg.supposed:
            parts.append(
                Text(f"\nSupposing {leg.position.spoken(*leg.supposed)}:" if leg.supposed else "\nThen:", "bold")
            )
        if silent:
            parts += (
                [_rows(_plan("Yours", Text(leg.position.spoken(*leg.steps), STEP), tutor.verdict(advice, leg.steps)))]
                if leg.steps
                else []
            )
        else:
            parts += _compare(leg.position, advice, advice.own_plan, "Yours", with_stakes=len(legs) == 1)
    if len(rated := [leg.advice for leg in legs if leg.advice and leg.advice.own_plan]) > 1:
        lost = sum(whole(each.own_plan.actions_lost) for each in rated if each.own_plan)
        parts.append(Text(f"\nIn all, your idea gives up {amount(lost, rated[0].unit)}.", "bold"))
    return page(parts)


def _compare(
    position: Position, advice: Advice, other: Plan | None, label: str, with_stakes: bool = True
) -> Iterator[RenderableType]:
    best = advice.best
    if other is None or other.moves == best.moves:
        yield _rows(_plan("Best" if other is None else label, in_line(position, best), _chance(best), *best.reasons))
        yield from [Text("That is the best plan.", "bold")] if other else []
        return
    verdict = f"{margin(other, best, advice.unit).capitalize()}; {_chance(other).lower()}"
    yield _rows(
        _plan("Best", in_line(position, best), _chance(best), *best.reasons)
        + _plan(label, in_line(position, other), verdict, *other.reasons)
    )
    stakes = [view_of(position).stakes(position, plan) for plan in (best, other)] if with_stakes else [{}, {}]
    if differing := [name for name in stakes[0] if stakes[1].get(name, stakes[0][name]) != stakes[0][name]]:
        yield figures(["", "Best", label], ([name, *(str(each[name]) for each in stakes)] for name in differing))


def _chance(plan: Plan) -> str:
    return f"A {odds(plan)}." if plan.certain else f"Wins {odds(plan)}."


def _plan(label: str, steps: Text, *sentences: str) -> list[tuple[Cell, Cell]]:
    return [(Text(f"{label}:", "bold"), steps), ("", " ".join(sentences))]


def _rows(rows: Sequence[tuple[Cell, Cell]]) -> RenderableType:
    return columns(rows, _MARGIN, None)
