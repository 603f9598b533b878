"""Giving an agent a stretch of time for one decision, to count what it gets done."""

from collections.abc import Callable

from advisor.protocol import Position
from advisor.protocol.agents import Agent
from advisor.protocol.clock import Allowance, Clock


def decide(agent: Callable[[Position, int], Agent], position: Position, seconds: float) -> int:
    """The simulations of an agent that is given all of this time for one decision."""
    clock = _OneDecision(Allowance(seconds))
    with clock:
        return agent(position, 0).choose(position.state, clock).simulations


class _OneDecision(Clock):
    share = Clock.left
