"""The harm of each of the coming turns, if nobody acts."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from advisor.gamekit.view import Event
from advisor.games.dangerous_planet.idle import HORIZON, Transition, play_out
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.narration import narrate


class IdleTurn(NamedTuple):
    role: str
    harm: list[Event]


def threat_list(position: Position) -> list[dict[str, Any]]:
    return [
        {"turns_ahead": ahead, "turn": turn.role, "text": event.text}
        for ahead, turn in enumerate(idle_turns(position))
        for event in turn.harm
    ]


def when(ahead: int, turn: IdleTurn) -> str:
    return ("This turn", "Next turn")[ahead] if ahead < 2 else f"In {ahead} turns"


def idle_turns(position: Position) -> Iterator[IdleTurn]:
    """Up to ``HORIZON`` of them. They stop at the game's end, and at a turn that starts with a reveal."""
    set_up = position.in_set_up  # the engine ends it like a turn, but here it is part of the first
    played = play_out(position, HORIZON + set_up)
    for ahead, group in groupby(played, lambda each: max(0, each[0] - set_up)):
        turn = [made for _, made in group]
        if turn[0].move is None:
            return
        harm = [event for event in _narrate_turn(turn, later=ahead > 0) if event.kind == "harm"]
        yield IdleTurn(position.scenario.role_names[turn[0].before.snapshot.turn], harm)


def _narrate_turn(turn: Sequence[Transition], later: bool) -> Iterator[Event]:
    """A blank is no move, so each run of moves between blanks is told by itself."""
    for _, group in groupby(turn, lambda made: made.move is None):
        run = list(group)
        yield from narrate(run[0].before, [made.move for made in run if made.move is not None], later)
