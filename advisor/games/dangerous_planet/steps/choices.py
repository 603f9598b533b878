"""Telling real choices from the discards, shots and hits that only look like one."""

from collections.abc import Hashable

from advisor.games.dangerous_planet.codes import Outcome, Phase
from advisor.games.dangerous_planet.model.engine import Engine

SKIPPABLE = (Phase.DISCARD, Phase.FIRE, Phase.HIT)
_MOST_STATES = 2000  # the ways to split many shots grow exponentially; past this, the choice is left to the players


def is_forced(engine: Engine, state: bytes) -> bool:
    """Whether a skippable choice, a tie or an "or" is pending that comes to the same however it is made."""
    phase = engine.phase(state)
    if phase == Phase.CHOOSE and engine.unpack(state).agenda[0].governs:
        return len({engine.apply(state, move) for move in engine.legal(state)}) == 1
    if phase not in SKIPPABLE:
        return False
    alone = len(engine.legal(state)) == 1
    if phase == Phase.DISCARD or (alone and phase == Phase.HIT):
        return alone
    run = _run(engine, state)
    ends: set[Hashable] = set()
    visited, frontier = {state}, [state]
    while frontier and len(ends) < 2:
        if len(visited) > _MOST_STATES:
            return False
        current = frontier.pop()
        if _run(engine, current) != run:
            ends.add(_end(engine, current))
            continue
        following = {engine.apply(current, move) for move in engine.legal(current)}
        frontier += following - visited
        visited |= following
    return len(ends) < 2


def forced_moves(engine: Engine, state: bytes) -> list[int]:
    """The moves that lead to the next real decision or reveal."""
    moves = []
    while is_forced(engine, state):
        moves.append(engine.legal(state)[0])
        state = engine.apply(state, moves[-1])
    return moves


def _run(engine: Engine, state: bytes) -> Hashable:
    """Equal through one volley of the Devices, or through the hits of one stack in one location."""
    phase = engine.phase(state)
    march = engine.unpack(state).march if phase == Phase.HIT else None
    return phase, march and (march.origin, march.at)


def _end(engine: Engine, state: bytes) -> Hashable:
    """One lost game is as good as another."""
    lost = engine.phase(state) == Phase.OVER and engine.unpack(state).outcome != Outcome.WON
    return None if lost else state
