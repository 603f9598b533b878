"""What plays whole games: an agent, or a seating of several that a game arranges itself."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from advisor.protocol import Position
from advisor.protocol.clock import Clock


class Choice(NamedTuple):
    moves: Sequence[int]  # at least one; the arena plays them until a card is shown or the turn ends
    simulations: int = 0
    win: float | None = None  # the chance that a player would be shown


class Agent(Protocol):
    """Plays one game. It is asked only when there is more than one legal move."""

    def __init__(self, position: Position, seed: int) -> None: ...
    def choose(self, state: bytes, clock: Clock) -> Choice: ...


class Played(NamedTuple):
    state: bytes
    turns: int
    simulations: int
    forecasts: list[float]
    guesses: Sequence[tuple[int, float]] = ()


class Seating(NamedTuple):
    play: Callable[[Position, int, int, Clock], Played]  # from the deal, the decks' seed and the players'
    searches: bool
