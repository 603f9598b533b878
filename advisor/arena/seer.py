"""An agent that knows the order of the decks. It is a yardstick: what it cannot win, hardly anyone could.

With the decks known, a game is a puzzle, and a beam search looks for a way to win it. Each failed search is followed
by one that is twice as wide, for as long as the budget lasts.
"""

from collections.abc import Iterable
from heapq import nlargest
from time import perf_counter
from typing import NamedTuple

from advisor.ext.game import OVER
from advisor.protocol import Position
from advisor.search.agent import Choice
from advisor.search.budget import Clock

FIRST_WIDTH = 4


class Way(NamedTuple):
    score: float
    state: bytes
    move: int = 0  # that led here
    before: "Way | None" = None


class SeerAgent:
    """Its seed is that of the decks."""

    def __init__(self, position: Position, seed: int) -> None:
        self._engine, self._seed = position.engine, seed
        self._moves: dict[bytes, int] = {}  # along the best way so far
        self._score, self._wins, self._width, self._states = -1.0, False, FIRST_WIDTH, 0

    def choose(self, state: bytes, clock: Clock) -> Choice:
        before, deadline = self._states, perf_counter() + clock.left()
        while not (self._wins or clock.decisions) or state not in self._moves:
            began, states = perf_counter(), self._states
            self._keep(self._search(state))
            # The next search would take twice as long as this one.
            if 3 * perf_counter() - 2 * began > deadline or (
                clock.simulations and 3 * self._states - 2 * states - before > clock.simulations
            ):
                break
            self._width *= 2
        return Choice([self._moves[state]], self._states - before)

    def _keep(self, end: Way) -> None:
        if end.score > self._score:
            self._score, self._wins, self._moves = end.score, self._engine.evaluate(end.state)[0] == 1, {}
            while end.before:
                self._moves[end.before.state], end = end.move, end.before

    def _search(self, state: bytes) -> Way:
        """The best end of the game that it finds. Ways are compared only after as many turns and moves."""
        beam, ends = [Way(0, state)], list[Way]()
        while beam:
            next_turn, kept = dict[bytes, Way](), set[bytes]()
            while beam:
                self._states += len(beam)
                kept.update(way.state for way in beam)
                this_turn = dict[bytes, Way]()
                for way in beam:
                    for score, move, after, ended in self._engine.dealt_successors(way.state, self._seed):
                        if after not in kept:
                            (next_turn if ended else this_turn).setdefault(after, Way(score, after, move, way))
                beam = self._best(this_turn.values(), ends)
            beam = self._best(next_turn.values(), ends)
        return max(ends, key=_rank)

    def _best(self, ways: Iterable[Way], ends: list[Way]) -> list[Way]:
        """Those that have ended the game go to ``ends``."""
        best = nlargest(self._width, ways, key=_rank)
        ends += [way for way in best if self._engine.actor(way.state) == OVER]
        return [way for way in best if self._engine.actor(way.state) != OVER]


def _rank(way: Way) -> float:
    return way.score
