"""What exact search says about this turn. It overrules the estimates, which can miss a narrow way to win or to live."""

from typing import NamedTuple

from advisor.base import scheduling
from advisor.ext.game import CompiledGame
from advisor.ext.search.solver import Solver
from advisor.search.budget import Budget
from advisor.search.lines import Line, follow

STEPS = 2_000_000  # about a quarter of a second
RIVAL_STEPS = 300_000  # for each alternative in a last turn
LEAST_STEPS, STEPS_PER_SIMULATION = 30_000, 100  # for a rescue
POOR_ODDS = 0.5


class Chance(NamedTuple):
    """To win in this very turn."""

    win: float
    whole: bool  # no later win and no better line adds to it
    doubtful: bool  # it may rest on cards that the owner has not confirmed


class Tactics:
    def __init__(self, engine: CompiledGame, state: bytes, seconds: float) -> None:
        """Looks for a sure win, and in the game's last turn for the best chance."""
        self._engine, self._state = engine, state
        self.shot: Line | None = None  # the best try to win in this turn
        self.escapes: list[Line] = []
        self.chances: dict[bytes, Chance] = {}  # by the state where a line stops
        solver = self._solver(STEPS, seconds)
        self._last_turn = engine.turns_to_live(state) == 1
        if moves := solver.sure_win(state):
            self._aim(moves, Chance(1.0, True, solver.doubtful))
        elif self._last_turn:
            self._gamble(solver)
        self.may_need_rescue = not self._last_turn and not self.solved and engine.passing_loses(state, 2)

    @property
    def solved(self) -> bool:
        """Whether the shot is known to be the best plan."""
        return self.shot is not None and self.chances[self.shot.state].whole

    @property
    def lines(self) -> list[Line]:
        return [self.shot, *self.escapes] if self.shot else self.escapes

    def rescue(self, line: Line, win: float, budget: Budget) -> None:
        """Looks for a gamble if the search's best line has poor odds, and for ways out if it ignores a danger."""
        self.may_need_rescue = False
        steps, seconds = (
            min(STEPS, LEAST_STEPS + STEPS_PER_SIMULATION * budget.most_simulations // 2),
            budget.most_seconds / 2,
        )
        if win < POOR_ODDS:
            self._gamble(self._solver(steps, seconds))
        if is_exposed(self._engine, line):
            ways_out = self._solver(steps, seconds).escapes(self._state)
            self.escapes = [follow(self._engine, self._state, way) for way in ways_out]

    def rate(self, line: Line, seconds: float, steps: int) -> None:
        """In the last turn, works out the chance of any other line."""
        if self._last_turn and line.state not in self.chances:
            solver = self._solver(steps, seconds)
            win, _ = solver.best_chance(line.state)
            if solver.finished:
                self.chances[line.state] = Chance(win, True, solver.doubtful)

    def _solver(self, steps: int, seconds: float) -> Solver:
        return Solver(self._engine, steps, seconds, scheduling.current.clock)

    def _gamble(self, solver: Solver) -> None:
        win, moves = solver.best_chance(self._state)
        if moves:
            self._aim(moves, Chance(win, self._last_turn and solver.finished, solver.doubtful))

    def _aim(self, moves: list[int], chance: Chance) -> None:
        self.shot = follow(self._engine, self._state, moves)
        self.chances[self.shot.state] = chance


def is_exposed(engine: CompiledGame, line: Line) -> bool:
    """Whether the game is lost in this turn, unless something more is done after the line."""
    return line.stop != "end of turn" and engine.passing_loses(line.state)
