"""The advice in plain words: the threat or the guess at it, the plan, and what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.gamekit.explanation import stand_in_commands
from advisor.games.alien_transmission.codes import Kind, Phase
from advisor.games.alien_transmission.model import split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.report import plans
from advisor.games.alien_transmission.report.events import play_sentence
from advisor.games.alien_transmission.report.stand_ins import stand_ins_used
from advisor.games.alien_transmission.text.drawing import threats
from advisor.protocol.advice import Advice, Plan
from advisor.text.layout import columns, page
from advisor.text.plans import INDENT, STEP, alarm, plan_heading, reasons, rivals


def explain(position: Position, advice: Advice) -> RenderableType:
    told = [*alarm(advice), brief(position, advice), *_expected(position, advice.best), *rivals(advice)]
    return page([*told, "", *_grounds(position, advice.best)])


def brief(position: Position, advice: Advice) -> RenderableType:
    plan, notes = advice.best, []
    rows = [
        (f"{number:2}.", _instruction(position, move), Text(step, STEP))
        for number, (step, move) in enumerate(zip(plan.steps, plan.moves, strict=True), 1)
    ]
    if position.phase == Phase.SEND and (reception := plans.reception(position, plan.moves[0])):
        notes = [columns([("", reception)], INDENT, None)]
    return page(
        [threats(position), "", plan_heading(advice), columns(rows, INDENT, 45, None), *notes, *reasons(advice)]
    )


def _instruction(position: Position, move: int) -> str:
    kind, content = split_move(move)
    if kind == Kind.MESSAGE:
        return "\n".join(plans.placing(position, content))
    seat, play = split_play(content)
    return f"{play_sentence(position, seat, play)} ({position.rules.action_cards[play // 4].text})"


def _expected(position: Position, plan: Plan) -> Iterator[RenderableType]:
    if answers := plans.answers(position, plan.moves):
        yield columns([("", f"The other receivers will probably play: {'; '.join(answers)}.")], INDENT, None)


def _grounds(position: Position, plan: Plan) -> Iterator[RenderableType]:
    yield from (Text(f"Note: {note}") for note in position.notes)
    cards = [card for card in (*position.rules.action_cards, *position.rules.threat_cards) if card.name]
    if guesses := sum(card.source == "stand-in" for card in cards):
        yield Text(f"The odds rest on {guesses} stand-ins: see advisor cards --game {position.game.name}.", "dim")
    yield from stand_in_commands(stand_ins_used(position, plan))
