"""The advisor's own quick play from a plan on, and the same moves and cards played again at another table.

Two games that each go their own way soon differ in everything, and then say nothing of the step that set them apart.
So only one is played, and its moves are tried again without the step. Those that no longer fit are what it was for.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from advisor.base.scheduling import clock
from advisor.ext.game import CHANCE, OVER
from advisor.protocol import Position

MOST_MOVES = 1500  # of a whole game; some catalogs allow a turn without end
MOST_UNPLANNED = 60  # cards and choices in a row that one table meets and the other does not
FIRST_SEED = 3 << 62  # no practice game is dealt with these


class Ply(NamedTuple):
    state: bytes  # before it
    move: int
    turn: int  # 0 is the present one
    is_card: bool


class Future(NamedTuple):
    plies: Sequence[Ply]
    planned: int  # how many of them are the plan's
    end: Position


class QuickPlay:
    """One game's dealer and players."""

    def __init__(self, position: Position, seed: int) -> None:
        self.position, self.engine = position, position.engine
        self.seed, self.random = FIRST_SEED + seed, Random(seed)

    def card(self, state: bytes) -> int | None:
        """None if none is due."""
        if self.engine.actor(state) != CHANCE:
            return None
        cards, chances = zip(*self.engine.outcomes(state), strict=True)
        return int(self.random.choices(cards, chances)[0])

    def choose(self, state: bytes, turn: int) -> int:
        return self.engine.greedy_move(state)

    def play(self, plan: Sequence[int], turns: int = MOST_MOVES) -> Future:
        clock()  # in slices, it gives way here
        state, turn, plies = self.position.state, 0, list[Ply]()
        while turn < turns and len(plies) < MOST_MOVES and self.engine.actor(state) != OVER:
            if len(plies) < len(plan):
                ply = Ply(state, plan[len(plies)], turn, False)
            else:
                card = self.card(state)
                ply = Ply(state, self.choose(state, turn) if card is None else card, turn, card is not None)
            plies.append(ply)
            state, ended = self.engine.step(state, ply.move)
            turn += ended
        return Future(plies, len(plan), self.position.with_state(state))


class Replay:
    """A table that makes another's moves as far as it can. The fixed rule makes the choices that only it has to."""

    def __init__(self, position: Position) -> None:
        self.position, self.engine = position, position.engine
        self.state, self.turn, self.moves = position.state, 0, list[int]()

    def blank(self, state: bytes) -> tuple[bytes, bool] | None:
        """As ``step``, for an awaited card that does nothing. With None, the replay stops at such a card."""
        return None

    def alike(self, state: bytes, move: int) -> Iterable[int]:
        """The moves that would do as well."""
        return (move,)

    def make(self, move: int) -> bool:
        """Whether it fits before the players' next action, and in this turn."""
        state, unplanned = self.state, list[int]()
        for _ in range(MOST_UNPLANNED):
            for each in self.alike(state, move):
                with suppress(ValueError):
                    self.state, ended = self.engine.step(state, each)
                    self.turn, self.moves = self.turn + ended, [*self.moves, *unplanned, each]
                    return True
            if self.position.with_state(state).pending == "action" or not (after := self._idle(state, unplanned)):
                break
            state, ended = after
            if ended:
                break
        return False

    def blocked(self, plies: Iterable[Ply]) -> Iterator[Ply]:
        """Makes them in turn, and yields those that do not fit."""
        for ply in plies:
            for _ in range(MOST_UNPLANNED):
                if self.turn >= ply.turn or not (after := self._idle(self.state, self.moves)):
                    break
                self.state, self.turn = after[0], self.turn + after[1]
            if self.turn != ply.turn or not self.make(ply.move):
                yield ply

    def _idle(self, state: bytes, moves: list[int]) -> tuple[bytes, bool] | None:
        if self.engine.actor(state) < 0:
            return self.blank(state) if self.engine.actor(state) == CHANCE else None
        moves.append(self.engine.legal(state)[0])
        return self.engine.step(state, moves[-1])
