"""The agents that do not search."""

from random import Random

from advisor.arena.agents import Choice
from advisor.arena.budget import Clock
from advisor.protocol import Position


class RandomAgent:
    """Any legal move, each as likely as the next."""

    def __init__(self, position: Position, seed: int) -> None:
        self._engine, self._random = position.engine, Random(seed)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._random.choice(self._engine.legal(state))])


class GreedyAgent:
    """The step that the learned value likes best."""

    def __init__(self, position: Position, seed: int) -> None:
        self._position = position

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._position.with_state(state).engine.greedy_move(state)])


class GuideAgent:
    """The game's own script of good habits."""

    def __init__(self, position: Position, seed: int) -> None:
        self._script = position.game.guide(position)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._script(state)])
