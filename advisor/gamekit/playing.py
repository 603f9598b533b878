"""Playing a game out. The arena turns the cards; the agent sees only what they show."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from advisor.ext.game import OVER
from advisor.gamekit.fields import P
from advisor.protocol import Position
from advisor.search.agent import Agent, Choice
from advisor.search.budget import Clock


class Playout(NamedTuple):
    state: bytes
    turns: int
    simulations: int
    forecasts: list[float]
    guesses: Sequence[tuple[int, float]] = ()


class ArenaTable(NamedTuple):
    """A kind of table that a game seats itself, since its seats know different things."""

    play: Callable[[Position, int, int, Clock], Playout]  # from the deal, the decks' seed and the players'
    searches: bool


class Dealer(Protocol):
    """What ``play_game`` needs of an engine."""

    def actor(self, state: bytes) -> int: ...
    def legal(self, state: bytes) -> list[int]: ...
    def deal(self, state: bytes, seed: int) -> int | None: ...
    def step(self, state: bytes, move: int) -> tuple[bytes, bool]: ...


def play_game(engine: Dealer, state: bytes, deck_seed: int, agent: Agent, clock: Clock) -> Playout:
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
    return Playout(state, turns, simulations, forecasts)


def play_position(position: P, deck_seed: int, agent: Agent, clock: Clock) -> P:
    """The table at the game's end."""
    return position.with_state(play_game(position.engine, position.state, deck_seed, agent, clock).state)


class RandomAgent:
    """Any legal move, each as likely as the next."""

    def __init__(self, position: Position, seed: int) -> None:
        self._engine, self._random = position.engine, Random(seed)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._random.choice(self._engine.legal(state))])
