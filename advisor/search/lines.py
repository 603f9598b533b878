"""Reading lines of play out of a search: from now to the first reveal, the turn's end or the game's."""

import heapq
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from advisor.base.scheduling import clock
from advisor.ext.game import CHANCE, OVER, CompiledGame
from advisor.ext.search.mcts import Search
from advisor.ext.search.shortening import shortened
from advisor.protocol.advice import Stop

# In moves. A usual turn has under 10, but a table with many shots or free choices can have hundreds.
LONGEST_CHOSEN = 100  # of one line; the fixed rule makes the rest
MOST_READ = 1500  # in looking for other lines
LONGEST_THINNED = 16  # of one line, that are each tried for being idle


class Line(NamedTuple):
    moves: tuple[int, ...]
    state: bytes  # after them
    stop: Stop | None  # None while it can go on


def score_of(engine: CompiledGame, state: bytes) -> float:
    """Without search."""
    win, progress = engine.evaluate(state)
    return win + engine.progress_weight * progress


def extend(engine: CompiledGame, line: Line, move: int) -> Line:
    state, turn_ended = engine.step(line.state, move)
    actor = engine.actor(state)
    stop: Stop | None = "end of turn" if turn_ended else "reveal" if actor == CHANCE else None
    return Line((*line.moves, move), state, "game over" if actor == OVER else stop)


def follow(engine: CompiledGame, state: bytes, moves: Sequence[int]) -> Line:
    """The line of these moves, cut where a plan stops."""
    line = Line((), state, None)
    for move in moves:
        if line.stop is None:
            line = extend(engine, line, move)
    return line


def is_forced(engine: CompiledGame, state: bytes) -> bool:
    """Whether there is only one plan."""
    line = Line((), state, None)
    while line.stop is None and len(legal := engine.legal(line.state)) == 1:
        line = extend(engine, line, legal[0])
    return line.stop is not None


def finish(engine: CompiledGame, search: Search, line: Line, deadline: float = math.inf) -> Line:
    """Goes on with the best moves; past the deadline, with those of the fixed rule."""
    while line.stop is None:
        chosen = len(line.moves) < LONGEST_CHOSEN and clock() < deadline
        move = _ranked(engine, search, line.state)[0][1] if chosen else engine.candidates(line.state)[0]
        line = extend(engine, line, move)
    return line


def best_lines(engine: CompiledGame, search: Search, state: bytes, deadline: float) -> Iterator[Line]:
    """Lines to different states, in the order of what they give up against the best one."""
    order = count()
    waiting: list[tuple[float, int, Line, int | None]] = [(0.0, next(order), Line((), state, None), None)]
    seen: set[bytes] = set()
    reads = count()
    while waiting and next(reads) < MOST_READ:
        regret, _, line, move = heapq.heappop(waiting)
        if move is not None:
            line = extend(engine, line, move)
        while line.state not in seen:
            seen.add(line.state)
            if line.stop:
                yield line
                break
            if next(reads) >= MOST_READ or clock() > deadline:
                return
            (best, move), *others = _ranked(engine, search, line.state)
            for rating, other in others:
                heapq.heappush(waiting, (regret + best - rating, next(order), line, other))
            line = extend(engine, line, move)


def shorten(engine: CompiledGame, state: bytes, line: Line) -> Line:
    """Without the steps that leave the crew no better off by the rules, such as a card given and taken back."""
    moves = shortened(engine, state, line.moves)
    return line if moves == line.moves else follow(engine, state, moves)


def without_a_step(engine: CompiledGame, state: bytes, line: Line) -> Iterator[Line]:
    """The whole plans that are left if one move is dropped."""
    for index in range(min(len(line.moves), LONGEST_THINNED) - 1):
        with suppress(ValueError):  # the rest may be illegal without it
            if (shorter := follow(engine, state, line.moves[:index] + line.moves[index + 1 :])).stop:
                yield shorter


def _ranked(engine: CompiledGame, search: Search, state: bytes) -> list[tuple[float, int]]:
    candidates = engine.candidates(state)
    return [(0.0, candidates[0])] if len(candidates) == 1 else search.ranked_moves(state)
