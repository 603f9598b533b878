"""Giving an agent a stretch of time for one decision, to count what it gets done."""

from collections.abc import Callable

from advisor.protocol import Position
from advisor.search.agent import Agent
from advisor.search.budget import Budget, Clock


def decide(agent: Callable[[Position, int], Agent], position: Position, seconds: float) -> int:
    """The simulations of an agent that is given all of this time for one decision."""
    clock = _OneDecision(Budget(seconds))
    with clock:
        return agent(position, 0).choose(position.state, clock).simulations


class _OneDecision(Clock):
    share = Clock.left
