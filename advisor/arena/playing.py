"""Playing a game out. The arena turns the cards; the agent sees only what they show."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.arena.agents import Agent
from advisor.arena.budget import Clock
from advisor.ext.game import OVER, CompiledGame


class Played(NamedTuple):
    state: bytes
    turns: int
    simulations: int
    forecasts: list[float]
    guesses: Sequence[tuple[int, float]] = ()


def play_game(engine: CompiledGame, state: bytes, deck_seed: int, agent: Agent, clock: Clock) -> Played:
    turns, simulations, forecasts = 1, 0, []
    plan: list[int] = []  # the next move is last
    while engine.actor(state) != OVER:
        if (move := engine.deal(state, deck_seed)) is not None:
            plan = []
        elif plan:
            move = plan.pop()
        elif len(legal := engine.legal(state)) == 1:
            move = legal[0]
        else:
            with clock:
                choice = agent.choose(state, clock)
            simulations += choice.simulations
            if choice.win is not None:
                forecasts.append(choice.win)
            *plan, move = reversed(choice.moves)
        state, turn_ended = engine.step(state, move)
        if turn_ended and engine.actor(state) != OVER:
            plan = []
            turns += 1
            clock.next_turn()
    return Played(state, turns, simulations, forecasts)
