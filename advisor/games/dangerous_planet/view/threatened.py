"""What the Bugs will hit at the end of this turn if nobody acts, so that the board can mark it."""

from advisor.games.dangerous_planet.codes import Phase, Victim
from advisor.games.dangerous_planet.idle import play_out
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position


def threatened(position: Position) -> set[tuple[Victim, int]]:
    """Each with its seat, its Device or its location; the Hull with 0. Where the players may choose, all count."""
    found: set[tuple[Victim, int]] = set()
    for here in (made.before for _, made in play_out(position, 0 if position.in_set_up else 1, blanks=())):
        if here.phase == Phase.HIT and (march := here.snapshot.march):
            for hit in map(Move.unpack, here.engine.legal(here.state)):
                which = {Victim.HULL: 0, Victim.ARTIFACT: march.at}.get(victim := Victim(hit.what), hit.target)
                found.add((victim, which))
    return found
