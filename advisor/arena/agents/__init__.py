"""The players of the arena. An agent sees states of the table, and never the decks that the arena deals from."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol

from advisor.arena.budget import Clock
from advisor.names import look_up
from advisor.protocol import Position


class Choice(NamedTuple):
    moves: Sequence[int]  # at least one; the arena plays them until a card is shown or the turn ends
    simulations: int = 0
    win: float | None = None  # the chance that a player would be shown


class Agent(Protocol):
    """Plays one game. It is asked only when there is more than one legal move."""

    def __init__(self, position: Position, seed: int) -> None: ...
    def choose(self, state: bytes, clock: Clock) -> Choice: ...


class _Kind(NamedTuple):
    module: str
    class_name: str
    searches: bool


_KINDS = {
    "advisor": _Kind("advice", "AdvisorAgent", searches=True),
    "greedy": _Kind("simple", "GreedyAgent", searches=False),
    "guide": _Kind("simple", "GuideAgent", searches=False),
    "uct": _Kind("uct", "UctAgent", searches=True),
    "openspiel": _Kind("openspiel", "OpenSpielAgent", searches=True),
    "random": _Kind("simple", "RandomAgent", searches=False),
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
    found: type[Agent] = getattr(import_module(f"{__name__}.{kind.module}"), kind.class_name)
    return found
