"""What happens if nobody acts: each player ends the turn at once, and accepts its Alert."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from advisor.gamekit.view import Event
from advisor.games.dangerous_planet.codes import Act, Do, Phase
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import AS_EXPECTED
from advisor.games.dangerous_planet.view.narration import narrate

TURNS = 4  # a round of a usual crew; farther off, the unknown Alerts matter more than the Bugs in sight
IDLE = {Phase.ACTION: Move(Act.END).pack(), Phase.OVERRIDE: Move(Act.ACCEPT).pack()}
CHOICES = (Phase.PICK, Phase.CHOOSE, Phase.DISCARD, Phase.FIRE, Phase.HIT)  # made by the fixed rule


class IdleTurn(NamedTuple):
    role: str
    harm: list[Event]


def threat_list(position: Position) -> list[dict[str, Any]]:
    return [
        {"turns_ahead": ahead, "turn": turn.role, "text": happening.text}
        for ahead, turn in enumerate(idle_turns(position))
        for happening in turn.harm
    ]


def when(ahead: int, turn: IdleTurn) -> str:
    return ("This turn", "Next turn")[ahead] if ahead < 2 else f"In {ahead} turns"


def idle_turns(position: Position) -> Iterator[IdleTurn]:
    """Up to ``TURNS`` of them. They stop at the game's end, and at a reveal other than an Alert."""
    for ahead in range(TURNS):
        if position.phase not in (*CHOICES, *IDLE):
            return
        role = position.scenario.role_names[position.snapshot.turn]
        position, happenings = idle_turn(position, later=ahead > 0)
        yield IdleTurn(role, [happening for happening in happenings if happening.kind == "harm"])


def idle_turn(position: Position, later: bool) -> tuple[Position, list[Event]]:
    ended = False
    happenings: list[Event] = []
    while True:
        start, moves = position, []
        while position.phase in (*CHOICES, *IDLE) and not ended:
            moves.append(IDLE[position.phase] if position.phase in IDLE else position.engine.legal(position.state)[0])
            state, ended = position.engine.step(position.state, moves[-1])
            position = position.with_state(state)
        happenings += narrate(start, moves, later)
        if ended or position.phase != Phase.ALERT:
            return position, happenings
        waiting = position.snapshot.agenda[0]
        position = position.apply(f"alert {AS_EXPECTED if waiting.do == Do.BY_HAND and waiting.n else 'nothing'}")
