"""Reading lines of play out of a search: from now to the first reveal, the turn's end or the game's."""

import heapq
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement, count
from time import perf_counter
from typing import NamedTuple

from advisor.ext.game import CHANCE, OVER, CompiledGame
from advisor.ext.search.mcts import Search
from advisor.protocol import Position
from advisor.protocol.advice import Stop

# In moves. A usual turn has under 10, but a table with many shots or free choices can have hundreds.
LONGEST_CHOSEN = 100  # of one line; the fixed rule makes the rest
MOST_READ = 1500  # in looking for other lines
MOST_TIDIED = 1500  # replayed in tidying one


class Line(NamedTuple):
    moves: tuple[int, ...]
    state: bytes  # after them
    stop: Stop | None  # None while it can go on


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
        chosen = len(line.moves) < LONGEST_CHOSEN and perf_counter() < deadline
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
            if next(reads) >= MOST_READ or perf_counter() > deadline:
                return
            (best, move), *others = _ranked(engine, search, line.state)
            for rating, other in others:
                heapq.heappush(waiting, (regret + best - rating, next(order), line, other))
            line = extend(engine, line, move)


def tidy(position: Position, line: Line) -> Line:
    """Drops moves that change nothing in the end, such as a card given and taken back, or only use something up."""
    engine, replayed = position.engine, 0
    for first, last in combinations_with_replacement(range(len(line.moves)), 2):
        before, between, after = line.moves[:first], line.moves[first + 1 : last], line.moves[last + 1 :]
        for moves in dict.fromkeys((before + after, before + between + after)):
            replayed += len(moves)
            if replayed > MOST_TIDIED:
                return line
            with suppress(ValueError):  # the rest may be illegal without them
                shorter = follow(engine, position.state, moves)
                if shorter.stop == line.stop and (
                    shorter.state == line.state
                    or _both_won(engine, shorter, line)
                    or position.dominates(shorter.state, line.state)
                ):
                    return tidy(position, shorter)
    return line


def _both_won(engine: CompiledGame, *lines: Line) -> bool:
    return all(line.stop == "game over" and engine.evaluate(line.state)[0] == 1 for line in lines)


def _ranked(engine: CompiledGame, search: Search, state: bytes) -> list[tuple[float, int]]:
    candidates = engine.candidates(state)
    return [(0.0, candidates[0])] if len(candidates) == 1 else search.ranked_moves(state)
