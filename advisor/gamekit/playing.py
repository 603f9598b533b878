"""Playing a game out. The arena turns the cards; the agent sees only what they show."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from advisor.ext.game import OVER, CompiledGame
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
    luck: float = 0.0  # what the cards added to the chance to win, against the mean of those that could have come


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


def play_game(
    engine: Dealer, state: bytes, deck_seed: int, agent: Agent, clock: Clock, judge: CompiledGame | None = None
) -> Playout:
    """``judge`` rates the luck. If its odds are the dealer's, that is 0 on average, however poor its evaluation."""
    turns, simulations, forecasts, luck, random = 1, 0, [], 0.0, Random(deck_seed)
    plan: list[int] = []  # the next move is last
    while engine.actor(state) != OVER:
        if (move := engine.deal(state, deck_seed)) is not None:
            plan = []
            if judge:
                luck += judge.evaluate(judge.apply(state, move))[0]
                luck -= judge.expected_value(state, random.getrandbits(64))[0]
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
    return Playout(state, turns, simulations, forecasts, luck=luck)


def play_position(position: P, deck_seed: int, agent: Agent, clock: Clock) -> P:
    """The table at the game's end."""
    return position.with_state(play_game(position.engine, position.state, deck_seed, agent, clock).state)


class RandomAgent:
    """Any legal move, each as likely as the next."""

    def __init__(self, position: Position, seed: int) -> None:
        self._engine, self._random = position.engine, Random(seed)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._random.choice(self._engine.legal(state))])
