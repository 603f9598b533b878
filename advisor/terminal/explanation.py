"""Any game's advice in words: in full for ``advisor advise``, and in a few lines for each turn of ``advisor play``."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from advisor.cards.file import game_option
from advisor.gamekit.view import Step
from advisor.games import view_of
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.terminal import board
from advisor.text.layout import STEP, WIDTH, Cell, columns, page
from advisor.text.sentences import chances, count, listing, margin, odds, percent, sentence, without_advice

INDENT = 3
STEP_WIDTH = 30  # at most; the longest common step is "teleport Teleporter Chief A10n"


def explain(position: Position, advice: Advice) -> RenderableType:
    """With all that the plan sets off, and its rivals."""
    title = f"Best plan{' so far' * advice.interrupted}: {chances(advice.best)}"
    heading = Text.assemble((title, "bold"), (f"  [{advice.simulations:,} simulations, {advice.seconds:.1f} s]", "dim"))
    return page(
        [
            *alarm(advice),
            *_plan(position, advice, heading, full=True),
            *_rivals(position, advice),
            "",
            *whole_game(advice),
            *(f"Note: {note}" for note in position.notes),
            *_unconfirmed(position),
        ]
    )


def brief(position: Position, advice: Advice) -> RenderableType:
    if advice.decision == "override":
        return page(_verdict(position, advice))
    heading = Text(f"{'Plan' if advice.decision == 'actions' else 'Choice'}: {chances(advice.best)}", "bold")
    parts = list(_plan(position, advice, heading, full=False))
    for rival in _other_ideas(advice)[:1]:
        line = Text.assemble(in_line(position, rival), f" ({margin(rival, advice.best, advice.unit)})")
        parts.append(columns([(" Or", line)], INDENT, None))
    parts += (Text(reminder, "yellow") for reminder in position.reminders)
    return page(parts)


def alarm(advice: Advice) -> Iterator[Text]:
    if advice.alarm:
        yield Text.assemble(("Alarm: ", "bold red"), (advice.alarm, "red"))


def whole_game(advice: Advice) -> Iterator[RenderableType]:
    yield from _aims("Game plan", advice.game_plan)
    yield from _outlook(advice, without_advice(advice))


def news(advice: Advice, silent: bool) -> Iterator[RenderableType]:
    """What a turn begins with. The game plan is advice, so it is not given unasked in a ``silent`` mode."""
    is_first = advice.new_aims == advice.game_plan
    yield from _aims("Game plan" if is_first else "The game plan changes", () if silent else advice.new_aims)
    yield from _outlook(advice, without_advice(advice) * advice.new_win_alone)


def _aims(title: str, lines: Sequence[str]) -> Iterator[RenderableType]:
    if lines:
        yield Text(title, "bold")
        yield columns(
            [("", f"{heading}:", text) for heading, _, text in (line.partition(": ") for line in lines)], 1, None, None
        )


def _outlook(advice: Advice, alone: str) -> Iterator[RenderableType]:
    yield from filter(None, [" ".join(filter(None, [advice.pace.text if advice.pace else "", alone]))])


def step_words(step: Step) -> Text:
    return Text.assemble(step.label, f" ({step.words})" * bool(step.words), guess(step))


def guess(step: Step) -> Text:
    return Text(f" {step.guess}" * bool(step.guess), "yellow")


def in_line(position: Position, plan: Plan, first: int = 0) -> Text:
    """The steps as they are typed."""
    steps = view_of(position).planned(position, plan.moves)[first:]
    return Text("; ").join(Text.assemble((step.spoken, STEP), guess(step)) for step in steps)


def _plan(position: Position, advice: Advice, heading: Text, full: bool) -> Iterator[RenderableType]:
    view, best = view_of(position), advice.best
    yield from (board.threats(position, notes=False), "") if view.forecast_with_advice else ()
    yield heading
    yield from _steps(position, best, full)
    if other := advice.opposite:
        reversed_step = next(step for step in view.planned(position, other.moves) if step.text not in best.steps)
        weighing = f" {advice.weighing.text}" if advice.weighing else ""
        instead = f"{reversed_step.label}{guess(reversed_step)}, instead"
        yield columns([("", f"({instead}: {odds(other)}, {margin(other, best)}.{weighing})")], INDENT, None)
    if told := [*best.reasons, *_spare(best.spare), *view.remarks(position, best)]:
        yield columns([(Text("Why", "bold"), " ".join(told))], INDENT, None)


def _steps(position: Position, plan: Plan, full: bool) -> Iterator[RenderableType]:
    """Each beside what to type for it. In full, what it sets off follows it, after the choices that belong to it."""
    view, start, untold = view_of(position), position, list[int]()
    steps = view.planned(position, plan.moves)
    width = min(STEP_WIDTH, max((len(step.spoken) for step in steps), default=0))
    for number, (step, (_, moves)) in enumerate(zip(steps, position.spelling(plan.moves), strict=True), 1):
        yield columns(
            [(f"{number:2}.", step_words(step), Text(step.spoken, STEP))], INDENT, WIDTH - INDENT - width - 2, width
        )
        position, untold = position.after(*moves), [*untold, *moves]
        if full and (step is steps[-1] or position.pending != "choice"):
            said = {f"{each.label}{guess(each)}." for each in steps}
            events = [each for each in view.events(start, untold) if each.kind in ("effect", "harm")]
            yield board.checklist((each for each in events if each.text not in said), INDENT + 1)
            start, untold = position, []
    if full and plan.stops_at != "game over" and not position.is_deciding:
        yield columns([("", f"Next: {position.waiting_for}.")], INDENT, None)


def _spare(indices: Sequence[int]) -> list[str]:
    if not indices:
        return []
    numbers, several = listing(str(index + 1) for index in indices), len(indices) > 1
    return [
        f"Steps {numbers} are spare: little depends on them."
        if several
        else f"Step {numbers} is spare: little depends on it."
    ]


def _verdict(position: Position, advice: Advice) -> Iterator[RenderableType]:
    best, other = advice.best, advice.opposite
    if advice.weighing and advice.weighing.blind:
        yield Text.assemble(("Your call. ", "bold"), advice.weighing.text)
        return
    chance = chances(best)
    if other:
        chance = (
            f"wins {percent(best.win)}; {position.spoken(other.steps[0])} {percent(other.win)}, {margin(other, best)}"
        )
    step = view_of(position).planned(position, best.moves)[0]
    yield Text.assemble(
        (step.label, "bold"), f" ({step.words})" * bool(step.words), guess(step), f". {sentence(chance)}"
    )
    if other:
        yield " ".join([*best.reasons[:1], *([advice.weighing.text] if advice.weighing else [])])
    if best.steps[1:]:
        yield Text.assemble("Then: ", in_line(position, best, 1))


def _other_ideas(advice: Advice) -> list[Plan]:
    return [plan for plan in advice.plans[1:] if not advice.opposite or plan.steps != advice.opposite.steps]


def _rivals(position: Position, advice: Advice) -> Iterator[RenderableType]:
    others = [("Or", plan) for plan in _other_ideas(advice)] + ([("Yours", advice.own_plan)] if advice.own_plan else [])
    rows: list[tuple[Cell, Cell]] = []
    for label, plan in others:
        is_best = plan.moves == advice.best.moves
        verdict = "the best plan" if is_best else margin(plan, advice.best, advice.unit)
        told = () if is_best else plan.sacrifices if label == "Or" and plan.too_close_to(advice.best) else plan.reasons
        lines = in_line(position, plan), f"\n{odds(plan)}, {verdict}", (f"\n{' '.join(told)}" * bool(told), "dim")
        rows.append((Text(label, "bold"), Text.assemble(*lines)))
    if rows:
        yield ""
        yield columns(rows, max(INDENT, *(len(label) for label, _ in others)), None)


def _unconfirmed(position: Position) -> Iterator[Text]:
    if guesses := view_of(position).unconfirmed(position):
        rest = f"The odds rest on {count(guesses, 'unconfirmed value')}: see advisor cards{game_option(position.game)}."
        yield Text(rest, "dim")
