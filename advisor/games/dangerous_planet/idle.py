"""What happens if nobody acts: each player ends the turn at once and accepts its Alert, and the fixed rule chooses."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from advisor.games.dangerous_planet.codes import Do, Phase
from advisor.games.dangerous_planet.model.snapshot import Fact, Snapshot
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import REVEALS

HORIZON = 4  # turns, a round of a usual crew; farther off, the unknown Alerts matter more than the Bugs in sight
MOST_MOVES = 400
ANY_CARD = (*REVEALS, Phase.PICK)


class Transition(NamedTuple):
    before: Position
    move: int | None  # None: the awaited card is a blank, which does nothing. A Skill or a Relic is not gained
    after: Position
    facts: list[Fact]
    ends_turn: bool


def play_out(
    position: Position,
    turns: int,
    blanks: Collection[Phase] = ANY_CARD,
    plan: Sequence[int] = (),
    overrides: bool = False,
) -> Iterator[tuple[int, Transition]]:
    """The plan's moves, and then idle ones until ``turns`` have ended. Each comes with the turns ended before it.

    In the phases of ``blanks``, the awaited card is a blank. Any other reveal stops the play. With ``overrides``,
    this turn's Alert is overridden if that can be paid for.
    """
    ahead = 0
    for move in chain(plan, repeat(None, MOST_MOVES)):
        if move is None and ahead >= turns:
            return
        if move is None and position.phase not in blanks:
            if position.phase in (*REVEALS, Phase.OVER):
                return
            move, *others = position.legal
            if overrides and others and not ahead and position.phase == Phase.OVERRIDE:
                move = others[0]
        made = transition(position, move)
        yield ahead, made
        position, ahead = made.after, ahead + made.ends_turn


def transition(before: Position, move: int | None) -> Transition:
    engine = before.engine
    state, happenings = engine.resume(_blanked(before.snapshot)) if move is None else engine.report(before.state, move)
    facts = [fact for _, told in happenings for fact in told]
    ends_turn = any(cause in (Do.NEXT_TURN, Do.FIRST_TURN) for cause, _ in happenings)
    return Transition(before, move, before.with_state(state), facts, ends_turn)


def _blanked(now: Snapshot) -> Snapshot:
    waiting, *rest = now.agenda
    blank = replace(now, agenda=rest)
    if waiting.do == Do.ALERT:
        top = next(colour for colour, cards in enumerate(now.alerts_left) if cards)
        blank.alerts_left = tuple(cards - (colour == top) for colour, cards in enumerate(now.alerts_left))
        known = {place - 1: card for place, card in now.known_alerts.items()}
        blank.face_up_alerts, blank.known_alerts = (now.face_up_alerts[1], known.pop(1, None)), known
    return blank
