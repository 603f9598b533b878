"""A turn in few lines: who acts, the plan, the checklist for the hands and the totals."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from advisor.games.dangerous_planet.codes import Act, Phase
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.descriptions import alert_name, instruction, skills_list
from advisor.games.dangerous_planet.report.narration import Happening, narrate
from advisor.games.dangerous_planet.text.drawing import WAITS, tag
from advisor.games.dangerous_planet.text.explanation import STEP_WIDTH, step_words
from advisor.games.dangerous_planet.text.happenings import checklist
from advisor.protocol.advice import Advice, Plan
from advisor.text.layout import WIDTH, Cell, columns, page
from advisor.text.odds import chances, margin, percent
from advisor.text.plans import STEP, reasons
from advisor.text.sentences import count, sentence

_VERDICTS = (Act.OVERRIDE, Act.ACCEPT)
_MARGIN = len("Devices:")


def advice(position: Position, advice: Advice) -> RenderableType:
    best = advice.best
    chance = chances(advice)
    if position.phase == Phase.OVERRIDE:
        return _verdict(position, advice, chance)
    title = WAITS.get(position.phase, "plan")
    parts: list[RenderableType] = [Text(f"{title[0].upper()}{title[1:]}: {chance}", "bold"), _steps(position, best)]
    if advice.opposite:
        parts.append(columns([("", f"({sentence(_reversed(advice))}{_weighing(advice)})")], 3, None))
    parts += reasons(advice)
    said = advice.opposite.steps if advice.opposite else None
    if rival := next((plan for plan in advice.plans[1:] if plan.steps != said), None):
        line = Text.assemble(("; ".join(rival.steps), STEP), f" ({margin(rival, best)})")
        parts.append(columns([(" Or", line)], 3, None))
    parts += (Text(reminder, "yellow") for reminder in position.reminders)
    if used := position.stand_ins_used(best.moves):
        parts.append(Text(f"Stand-ins used: {', '.join(value.label for value in used)}.", "yellow"))
    return page(parts)


def _verdict(position: Position, advice: Advice, chance: str) -> RenderableType:
    """The checklist has just named the Alert."""
    first, *rest = advice.best.steps
    if advice.weighing and advice.weighing.blind:
        return page([Text.assemble(("Your call. ", "bold"), advice.weighing.text)])
    cards = skills_list(Move.unpack(advice.best.moves[0]).payment, " + ")
    other = f"wins {percent(advice.best.win)}; {_reversed(advice)}" if advice.opposite else chance
    verdict = Text.assemble((f"{first[0].upper()}{first[1:]}{f' for {cards}' * bool(cards)}", "bold"), f": {other}.")
    why = [" ".join([*advice.best.reasons[:1], _weighing(advice).strip()])] if advice.opposite else []
    return page([verdict, *why, *([Text.assemble("Then: ", ("; ".join(rest), STEP))] if rest else [])])


def hand_work(start: Position, moves: Sequence[int], payments: bool) -> RenderableType | None:
    happenings = list(_happenings(start, moves, payments))
    return page([checklist(happenings)]) if happenings else None


def totals(position: Position) -> RenderableType:
    now = position.snapshot
    counts = [
        count(sum(now.bugs.values()), "Bug"),
        f"Hull {now.hull}",
        f"Swarm {now.swarm}",
        f"Artifacts {now.collected}/{position.rules.target}" + f" ({now.destroyed} lost)" * bool(now.destroyed),
        f"{count(sum(now.alerts_left), 'Alert')} left",
    ]
    hands = (f"{tag(position, seat)} {sum(each.hand) + len(each.tools)}" for seat, each in enumerate(now.crew))
    rows = [(Text("Totals:", "dim"), ", ".join(counts)), (Text("Cards:", "dim"), ", ".join(hands))]
    return page([columns(rows, _MARGIN, None)])


def _reversed(advice: Advice) -> str:
    assert advice.opposite
    act = next(move.act for move in map(Move.unpack, advice.opposite.moves) if move.act in _VERDICTS)
    other = "accepting" if act == Act.ACCEPT else "overriding"
    return f"{other} {percent(advice.opposite.win)}, {margin(advice.opposite, advice.best)}"


def _weighing(advice: Advice) -> str:
    return f" {advice.weighing.text}" if advice.weighing else ""


def _steps(position: Position, plan: Plan) -> RenderableType:
    rows: list[tuple[Cell, ...]] = []
    for number, (step, moves) in enumerate(position.spelling(plan.moves), 1):
        words, position = step_words(position, step, moves)
        rows.append((f"{number:2}.", words, Text(step, STEP)))
    width = min(STEP_WIDTH, max(len(row[2]) for row in rows))
    return columns(rows, 3, WIDTH - width - 5, width)


def _happenings(position: Position, moves: Sequence[int], payments: bool) -> Iterator[Happening]:
    """The narration, with each payment and each verdict on an Alert in its place."""
    start, untold, was_drawn = position, list[int](), position.snapshot.drawn
    for packed in moves:
        move = Move.unpack(packed)
        if move.act in _VERDICTS or (payments and any(move.payment)):
            yield from narrate(start, untold)
            yield Happening("Alert" if move.act in _VERDICTS else "Then", f"{instruction(position, packed)}.")
            start, untold = position, []
        untold.append(packed)
        position = position.after(packed)
    yield from narrate(start, untold)
    if position.phase == Phase.OVERRIDE and (drawn := position.snapshot.drawn) is not None and drawn != was_drawn:
        yield Happening("Alert", f"Drawn: {alert_name(position, drawn)}.")
