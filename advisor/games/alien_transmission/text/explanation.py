"""The advice in plain words: the threat or the guess at it, the plan, and what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.gamekit.explanation import stand_in_commands
from advisor.games.alien_transmission.codes import EVERYONE, NO_PLAY, NOT_YET, SEATS, Kind, Tag
from advisor.games.alien_transmission.model import split_message, split_move, split_play
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.report.events import play_sentence
from advisor.games.alien_transmission.report.guesses import tag_name
from advisor.games.alien_transmission.report.stand_ins import stand_ins_used
from advisor.games.alien_transmission.text.drawing import threats
from advisor.protocol.advice import Advice, Plan
from advisor.text.layout import columns, page
from advisor.text.odds import percent
from advisor.text.plans import INDENT, STEP, alarm, plan_heading, reasons, rivals


def explain(position: Position, advice: Advice) -> RenderableType:
    told = [*alarm(advice), brief(position, advice), *_expected(position), *rivals(advice)]
    return page([*told, "", *_grounds(position, advice.best)])


def brief(position: Position, advice: Advice) -> RenderableType:
    plan = advice.best
    rows = [
        (f"{number:2}.", _instruction(position, move), Text(step, STEP))
        for number, (step, move) in enumerate(zip(plan.steps, plan.moves, strict=True), 1)
    ]
    return page([threats(position), "", plan_heading(advice), columns(rows, INDENT, 45, None), *reasons(advice)])


def _instruction(position: Position, move: int) -> str:
    kind, content = split_move(move)
    if kind == Kind.MESSAGE:
        return "\n".join(_signs(position, content)) or "Send nothing"
    seat, play = split_play(content)
    return f"{play_sentence(position, seat, play)} ({position.rules.action_cards[play // 4].text})"


def _signs(position: Position, message: int) -> Iterator[str]:
    """The advised message has one symbol for each of the threat's tags, in order, while symbols last."""
    lexicon, notation = position.engine.lexicon(position.state), position.notation
    untold = sorted(tag for tag in position.rules.tags[position.snapshot.drawn[0]] if tag < Tag.FIRST_SEAT)
    for symbol, receiver in split_message(message):
        chances = lexicon["meaning"][symbol]
        untold.remove(tag := max(untold, key=chances.__getitem__))
        sure = f"{percent(chances[tag])} sure" if lexicon["sent"][symbol] else "new"
        where = "on the board" if receiver == EVERYONE else f"before {notation.colour(receiver)}"
        yield f"Put {notation.names[symbol]} {where}: {tag_name(position, tag)} ({sure})"


def _expected(position: Position) -> Iterator[RenderableType]:
    now = position.snapshot
    others = [seat for seat in range(SEATS) if seat not in (now.seat, now.lookout) and now.plays[seat] != NO_PLAY]
    if now.message != NOT_YET and others:
        guesses = "; ".join(position.notation.play_text(seat, now.expected[seat]) for seat in others)
        yield columns([("", f"The other receivers will probably play: {guesses}.")], INDENT, None)


def _grounds(position: Position, plan: Plan) -> Iterator[RenderableType]:
    yield from (Text(f"Note: {note}") for note in position.notes)
    cards = [card for card in (*position.rules.action_cards, *position.rules.threat_cards) if card.name]
    if guesses := sum(card.source == "stand-in" for card in cards):
        yield Text(f"The odds rest on {guesses} stand-ins: see advisor cards --game {position.game.name}.", "dim")
    yield from stand_in_commands(stand_ins_used(position, plan))
