"""What plays whole games, and the search of ``advisor advise`` as one such agent."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple, Protocol

from advisor.ext.game import CHANCE, OVER, CompiledGame
from advisor.protocol import Position
from advisor.search import Analysis
from advisor.search.budget import Clock
from advisor.search.lines import Line, follow

FIRST_LOOK = 0.7  # of a decision's even share of the turn's time; it shows how the turn is likely to go on
LATER = 0.6  # a later decision's weight against this one: the earlier ones matter more
RESERVE = 0.1  # in the same unit, for a decision that was not foreseen, and for reading the plan
LEAST_MORE = 0.05  # of the time that was left: less is not worth starting the search again for
GLIMPSES, MOST_MOVES = 3, 40  # quick plays of the rest of the turn, and the moves in each
LEAST_SECONDS = 1e-4  # for a decision that comes after the turn's time is gone


class Choice(NamedTuple):
    moves: Sequence[int]  # at least one; the arena plays them until a card is shown or the turn ends
    simulations: int = 0
    win: float | None = None  # the chance that a player would be shown


class Agent(Protocol):
    """Plays one game. It is asked only when there is more than one legal move."""

    def __init__(self, position: Position, seed: int) -> None: ...
    def choose(self, state: bytes, clock: Clock) -> Choice: ...


class AdvisorAgent:
    """Follows the best plan as far as it goes, and keeps the tree from one decision to the next."""

    def __init__(self, position: Position, seed: int) -> None:
        self._position, self._seed, self._random = position, seed, Random(seed)
        self._analysis: Analysis | None = None

    def choose(self, state: bytes, clock: Clock) -> Choice:
        position = self._position.with_state(state)
        if self._analysis is None:
            self._analysis = Analysis(position, threads=1, seed=self._seed)
        else:
            self._analysis.move_to(position)
        analysis = self._analysis
        if clock.simulations is None:
            self._think_in_time(analysis, clock)
        else:
            analysis.think(simulations=clock.simulations)
        return Choice(analysis.best_moves(), analysis.simulations, None if clock.decisions else analysis.win())

    def _think_in_time(self, analysis: Analysis, clock: Clock) -> None:
        """Time that is left over is lost, so it keeps only what the best plan leaves to be decided."""
        engine, state, left = analysis.position.engine, analysis.position.state, clock.left()
        analysis.think(seconds=max(FIRST_LOOK * clock.share(), LEAST_SECONDS))
        for part in (0.5, 1):  # in two parts, since the plan may yet change
            line = follow(engine, state, analysis.best_moves())
            later = fmean(_later_decisions(engine, line, self._random) for _ in range(GLIMPSES))
            spare = clock.left() - left * (1 - 1 / (1 + RESERVE + LATER * later))
            if spare < LEAST_MORE * left or spare < LEAST_SECONDS:
                return
            analysis.think(seconds=part * spare)


def _later_decisions(engine: CompiledGame, line: Line, random: Random) -> int:
    """How many plans the turn takes after this one, in one quick play of it. Each reveal calls for a new plan."""
    state, plans, is_planned, ended = line.state, 0, False, line.stop == "end of turn"
    for _ in range(MOST_MOVES):
        if ended or (actor := engine.actor(state)) == OVER:
            break
        if actor == CHANCE:
            cards, chances = zip(*engine.outcomes(state), strict=True)
            move, is_planned = random.choices(cards, chances)[0], False
        else:
            if not is_planned and len(engine.legal(state)) > 1:
                plans, is_planned = plans + 1, True
            move = engine.greedy_move(state)
        state, ended = engine.step(state, move)
    return plans
