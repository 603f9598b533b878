"""From a typed step to the engine's move, or to the reason why it cannot be played."""

from dataclasses import replace
from typing import TypeVar

from advisor.base.errors import IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold, split_first
from advisor.games.alien_transmission.codes import (
    NO_PLAY,
    NOT_YET,
    OPEN_TABLE,
    SEATS,
    WHOLE_TABLE,
    Kind,
    Obstacle,
    Phase,
)
from advisor.games.alien_transmission.model import make_move, play_move, split_move, split_play
from advisor.games.alien_transmission.situation import Situation
from advisor.games.alien_transmission.steps.notation import starts_like
from advisor.text.sentences import count, listing

REVEAL_VERBS = ("threat", "receive", "reveal")
VERBS = (*REVEAL_VERBS, "transmit")
MAX_STEP = 400
_OBSTACLES = {
    Obstacle.TOO_FEW_SHIPS: "it costs {cost}, and the starbase has {ships}",
    Obstacle.NOTHING_FALLEN: "no planet has fallen there",
    Obstacle.NEEDS_NEIGHBOUR: "it is played on a neighbour: left or right",
    Obstacle.NEEDS_PLANET: "it is played on a planet: inner or outer",
    Obstacle.NOTHING_TO_SEND: "there is nothing to spare, or no planet to send from",
    Obstacle.FALLEN: "that planet has fallen",
    Obstacle.TOO_FEW_PEOPLE: "that planet has too little population",
}

S = TypeVar("S", bound=Situation)


def read_step(position: S, text: str, short: bool = False) -> tuple[S, int]:
    """The move, and the position to play it in: a threat that the catalog lacks is added to its rules."""
    if len(text) > MAX_STEP:
        raise MalformedStepError(f"a step has at most {MAX_STEP} characters")
    verb, rest = split_first(text)
    verb, now, notation = fold(verb), position.snapshot, replace(position.notation, short=short)
    if verb == "threat":
        _need(position, Phase.THREAT)
        names = dict.fromkeys(card.name for card in position.rules.threat_cards if card.name)
        if short and any(starts_like(rest, name) for name in names):
            rest = notation.pick("threat", rest, {name: name for name in names})
        try:
            rules, card = position.rules.with_threat(rest.strip(), now.used)
        except InputError as error:
            raise MalformedStepError(error.faults) from None
        return position.with_rules(rules), make_move(Kind.THREAT, card)
    if verb in ("transmit", "receive"):
        _need(position, Phase.SEND, Phase.RECEIVE)
        return position, make_move(Kind.MESSAGE, notation.message(rest, now.lookout))
    seat, play = notation.play(rest if verb == "reveal" else text, next_seat(position))
    _need(position, Phase.SHOW, *([Phase.ACT] if now.seat in (seat, OPEN_TABLE, WHOLE_TABLE) else []))
    if now.plays[seat] not in (NOT_YET, NO_PLAY) and now.seat != WHOLE_TABLE:
        raise IllegalStepError(f"{notation.colour(seat)} has already played in this round")
    if obstacle := position.engine.obstacle(position.state, seat, play):
        cost, ships = position.rules.actions[play // 4].fields["pay_ships"], now.board.ships[seat]
        why = _OBSTACLES[Obstacle(obstacle)].format(cost=count(cost, "ship"), ships=ships)
        raise IllegalStepError(f'"{notation.play_text(seat, play)}" cannot be played: {why}')
    return position, play_move(seat, play)


def step_text(position: Situation, move: int) -> str:
    kind, content = split_move(move)
    notation = position.notation
    if kind == Kind.THREAT:
        return f"threat {position.rules.threat_name(content)}"
    if kind == Kind.MESSAGE:
        return f"{'transmit' if position.phase == Phase.SEND else 'receive'} {notation.message_text(content)}"
    return "reveal " * (position.phase == Phase.SHOW) + notation.play_text(*split_play(content))


def next_seat(position: Situation) -> int | None:
    """Whose action is meant by a step that names no colour."""
    now = position.snapshot
    order = [*([now.seat] if now.seat < SEATS else []), *((now.lookout + turn) % SEATS for turn in range(SEATS))]
    return next((seat for seat in order if now.plays[seat] == NOT_YET), None)


def waiting_for(position: Situation) -> str:
    if position.idle and position.awaited:
        return f"waiting for {listing(map(position.notation.colour, position.awaited))}"
    seat = position.rules.colours[next_seat(position) or 0]
    return {
        Phase.THREAT: f'enter the {"next " * bool(position.snapshot.drawn)}threat: "threat NAME"',
        Phase.SEND: 'the lookout is to send symbols: "transmit SYMBOLS" or "transmit none"',
        Phase.RECEIVE: 'enter the lookout\'s symbols: "receive SYMBOLS" or "receive none"',
        Phase.ACT: f'{seat.title()} is to choose an action: "{seat} ACTION PLACE"',
        Phase.SHOW: f'enter the others\' actions: "reveal {seat} ACTION PLACE"',
    }.get(position.phase, "the game is over")


def _need(position: Situation, *phases: Phase) -> None:
    if position.phase not in phases:
        raise IllegalStepError(f"not now; {waiting_for(position)}")


def in_full(position: Situation, text: str) -> list[str]:
    """A bare answer to what the table is waiting for gets its verb."""
    if fold(text).partition(" ")[0] not in VERBS:
        if position.phase == Phase.THREAT:
            text = f"threat {text}"
        elif position.phase in (Phase.SEND, Phase.RECEIVE):
            text = f"transmit {text}"
    position, move = read_step(position, text, short=True)
    return [position.step(move)]
