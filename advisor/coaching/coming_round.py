"""How the round after a plan may go."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from advisor.ext.game import CHANCE, OVER
from advisor.protocol import Position
from advisor.protocol.advice import Plan
from advisor.search import Analysis
from advisor.search.tuning import SIDE_MEMORY

SIMULATIONS = 200  # for each decision
MOST_DECISIONS = 12  # in one turn


class Outline(NamedTuple):
    """One player's part in it."""

    player: str
    text: str


def sketch(position: Position, plan: Plan, players: Sequence[str], goes_on: Callable[[Plan], bool]) -> list[Outline]:
    here, rest = _finish_turn(position, plan)
    outlines = [Outline("Then", here.spoken(*rest))] if rest and goes_on(plan) else []
    for player in players:
        here = here.with_state(_past_reveals(here, here.state)[0])
        if here.result != "playing":
            break
        first = _brief_plan(here)
        more = ", and then as the card allows" * (first.stops_at == "reveal" and goes_on(first))
        outlines.append(Outline(player, here.spoken(*first.steps) + more))
        here, _ = _finish_turn(here, first)
    return outlines


def _finish_turn(position: Position, plan: Plan) -> tuple[Position, list[str]]:
    """Also the steps that follow the plan's own."""
    engine, state, steps = position.engine, position.state, list[str]()
    for _ in range(MOST_DECISIONS):
        ended = False
        for move in plan.moves:
            state, ended = engine.step(state, move)
        if not ended:
            state, ended = _past_reveals(position, state)
        if ended or engine.actor(state) == OVER:
            break
        steps += (plan := _brief_plan(position.with_state(state))).steps
    return position.with_state(state), steps


def _past_reveals(position: Position, state: bytes) -> tuple[bytes, bool]:
    """Also whether a turn ended on the way."""
    engine, turn_ended = position.engine, False
    while engine.actor(state) == CHANCE:
        state, ended = engine.step(state, max(engine.outcomes(state), key=lambda outcome: outcome[1])[0])
        turn_ended |= ended
    return state, turn_ended


def _brief_plan(position: Position) -> Plan:
    analysis = Analysis(position, threads=1, seed=0, memory=SIDE_MEMORY)
    analysis.think(simulations=SIMULATIONS)
    return analysis.advice(1).best
