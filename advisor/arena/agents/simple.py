"""The agents that do not search."""

from advisor.protocol import Position
from advisor.protocol.agents import Choice
from advisor.protocol.clock import Clock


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
