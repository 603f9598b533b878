"""What the Bugs will hit at the end of this turn if nobody acts, so that the board can mark it."""

from advisor.games.dangerous_planet.codes import Act, Phase, Victim
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position

_IDLE = {Phase.ACTION: Move(Act.END).pack(), Phase.OVERRIDE: Move(Act.ACCEPT).pack()}


def threatened(position: Position) -> set[tuple[Victim, int]]:
    """Each with its seat, its Device or its location; the Hull with 0. Where the players may choose, all count."""
    engine, state, ended = position.engine, position.state, position.in_set_up
    found: set[tuple[Victim, int]] = set()
    while not ended and (legal := engine.legal(state)):
        phase = engine.phase(state)
        if phase == Phase.HIT and (march := engine.unpack(state).march):
            for hit in map(Move.unpack, legal):
                which = {Victim.HULL: 0, Victim.ARTIFACT: march.at}.get(victim := Victim(hit.what), hit.target)
                found.add((victim, which))
        state, ended = engine.step(state, _IDLE.get(phase, legal[0]))
    return found
