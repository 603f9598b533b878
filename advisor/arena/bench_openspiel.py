"""OpenSpiel's part of the bench: its MCTS on our game, and on its own Connect Four."""

from collections.abc import Callable
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

import pyspiel

from advisor.arena.agents import decide
from advisor.arena.openspiel import OpenSpielAgent, State, search
from advisor.protocol import Position

SIMULATIONS = 1000  # in each search of Connect Four
EXPLORATION = 2.0  # as in OpenSpiel's examples
SAMPLED_GAMES = 2000
_ADAPTER = ("current_player", "is_terminal", "_legal_actions", "chance_outcomes", "_apply_action", "returns")


def connect_four_steps() -> float:
    """The steps of one simulation, on average. OpenSpiel does not count them, so this samples games that go down its
    tree as often as its simulations did, and then on at random."""
    game, random, steps = pyspiel.load_game("connect_four"), Random(0), 0
    root = search(game, game.new_initial_state(), EXPLORATION, 0, SIMULATIONS)
    for _ in range(SAMPLED_GAMES):
        state, node = game.new_initial_state(), root
        while children := node.children:
            node = random.choices(children, [child.explore_count for child in children])[0]
            state.apply_action(node.action)
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        steps += state.move_number()
    return steps / SAMPLED_GAMES


def connect_four(_: Position, seconds: float) -> int:
    game, simulations, deadline = pyspiel.load_game("connect_four"), 0, perf_counter() + seconds
    while not simulations or perf_counter() < deadline:
        simulations += search(game, game.new_initial_state(), EXPLORATION, simulations, SIMULATIONS).explore_count
    return simulations


def adapter_seconds(position: Position, seconds: float) -> float:
    """Those spent in our Python methods, the rules included. OpenSpiel's calls into Python come on top."""
    inside = 0.0

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            nonlocal inside
            started = perf_counter()
            answer = method(*arguments)
            inside += perf_counter() - started
            return answer

        return call

    timed_state = type("TimedState", (State,), {name: timed(getattr(State, name)) for name in _ADAPTER})
    decide(partial(OpenSpielAgent, state_class=timed_state), position, seconds)
    return inside
