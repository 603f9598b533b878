"""The players of the arena. An agent sees states of the table, and never the decks that the arena deals from."""

from importlib import import_module
from typing import NamedTuple

from advisor.base.names import look_up
from advisor.protocol.agents import Agent
from advisor.protocol.agents import Choice as Choice


class _Kind(NamedTuple):
    module: str
    class_name: str
    searches: bool


_KINDS = {
    "advisor": _Kind("search.agent", "AdvisorAgent", searches=True),
    "greedy": _Kind("arena.agents.simple", "GreedyAgent", searches=False),
    "guide": _Kind("arena.agents.simple", "GuideAgent", searches=False),
    "uct": _Kind("arena.agents.uct", "UctAgent", searches=True),
    "openspiel": _Kind("arena.agents.openspiel", "OpenSpielAgent", searches=True),
    "random": _Kind("gamekit.playing", "RandomAgent", searches=False),
}
AGENT_NAMES = tuple(_KINDS)


def agent_name(text: str) -> str:
    return look_up("agent", text, {name: name for name in _KINDS})


def searches(name: str) -> bool:
    """Whether a budget makes any difference to this agent."""
    return _KINDS[name].searches


def agent_class(name: str) -> type[Agent]:
    """Raises ``InputError`` if the agent needs an extra that is not installed."""
    kind = _KINDS[name]
    found: type[Agent] = getattr(import_module(f"advisor.{kind.module}"), kind.class_name)
    return found
