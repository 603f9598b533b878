"""The advice in plain words: the best plan as numbered steps, then its rivals, then what it rests on."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from advisor.gamekit.explanation import stand_in_commands
from advisor.games.dangerous_planet.coach.landmarks import landmark
from advisor.games.dangerous_planet.codes import Act, Phase
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.descriptions import instruction, skills_list
from advisor.games.dangerous_planet.report.narration import narrate
from advisor.games.dangerous_planet.steps.parsing import Step
from advisor.games.dangerous_planet.text.happenings import checklist
from advisor.protocol.advice import Advice, Plan
from advisor.text.layout import WIDTH, columns, page
from advisor.text.odds import margin, odds
from advisor.text.plans import INDENT, STEP, alarm, plan_heading, reasons, rivals
from advisor.text.sentences import count

STEP_WIDTH = 30  # at most; the longest common step is "teleport Teleporter Chief A10n"
REVEALS = {
    Phase.TILE: 'Enter the tile ("tile EFFECT")',
    Phase.SKILL: 'Enter the Skill ("skill NAME")',
    Phase.ALERT: 'Draw the Alert, enter it ("alert EFFECT")',
    Phase.RELIC: 'Turn a Relic, enter it ("unlock RELIC")',
}


def explain(position: Position, advice: Advice) -> RenderableType:
    return page(
        [
            *alarm(advice),
            plan_heading(advice),
            *_steps(position, advice.best),
            *_override(advice),
            *reasons(advice),
            *rivals(advice),
            "",
            *(f"Note: {note}" for note in position.notes),
            *_stand_ins(position, advice.best),
        ]
    )


def _steps(position: Position, plan: Plan) -> Iterator[RenderableType]:
    """Each step beside what to type for it. What it sets off follows it, after the choices that belong to it."""
    spelling = position.spelling(plan.moves)
    step_width = min(STEP_WIDTH, max((len(step) for step, _ in spelling), default=0))
    words_width = WIDTH - INDENT - step_width - 2
    start, untold = position, list[int]()
    for number, (step, moves) in enumerate(spelling, 1):
        words, after = step_words(position, step, moves)
        act = Step.read(step).act
        words += " now, as below" * (act == Act.FIRE)
        yield columns([(f"{number:2}.", words, Text(step, STEP))], INDENT, words_width, step_width)
        untold += moves
        said = position is start and act == Act.DISCARD and position.step(moves[0]) == step
        position = after
        if number == len(spelling) or position.phase not in (Phase.FIRE, Phase.HIT):
            if happenings := narrate(start, untold, first_said=said):
                yield checklist(happenings, indent=INDENT + 1)
            start, untold = position, []
    if position.phase in REVEALS:
        yield columns([("", f"{REVEALS[position.phase]}, and ask again.")], INDENT, None)


def step_words(position: Position, step: str, moves: Sequence[int]) -> tuple[str, Position]:
    """A step's instruction, and the position after it. Its moves may start with choices that it skips."""
    words = ""
    for move in moves:
        if not words and Move.unpack(move).act == Step.read(step).act:
            words = instruction(position, move) + _landmark(position, Move.unpack(move))
        position = position.after(move)
    return words or step, position


def _landmark(position: Position, move: Move) -> str:
    mark = landmark(position, move.target) if move.act in (Act.MOVE, Act.TELEPORT) else None
    return f" ({mark})" if mark else ""


def _override(advice: Advice) -> Iterator[RenderableType]:
    if (opposite := advice.opposite) is None:
        return
    decisions = (move for move in map(Move.unpack, opposite.moves) if move.act in (Act.OVERRIDE, Act.ACCEPT))
    decision = next(decisions)
    cost = skills_list(decision.payment, " + ") or "no cards"
    other = "Accepting it" if decision.act == Act.ACCEPT else f"Overriding it for {cost}"
    weighing = f" {advice.weighing.text}" if advice.weighing else ""
    yield columns([("", f"{other}: {odds(opposite)}, {margin(opposite, advice.best)}.{weighing}")], INDENT, None)


def _stand_ins(position: Position, plan: Plan) -> Iterator[RenderableType]:
    confirmed, total = position.scenario.catalog.confirmed()
    if confirmed < total:
        guesses = count(total - confirmed, "stand-in")
        yield Text(f"The odds rest on {guesses} among {total} cards and values: see advisor cards.", "dim")
    yield from stand_in_commands(position.stand_ins_used(plan.moves), labelled=True)
