"""What exact search says about this turn. It overrules the estimates, which can miss a win or a doom."""

import math

from advisor.ext.game import CompiledGame
from advisor.ext.search.solver import can_survive, find_escapes, find_win, passing_loses
from advisor.search.lines import Line, follow

STEPS = 2_000_000  # about a quarter of a second
CHECK_STEPS = 50_000  # for a question that comes up after the thinking


class Tactics:
    def __init__(self, engine: CompiledGame, state: bytes, seconds: float) -> None:
        """Each of its two searches takes at most ``seconds``."""
        self._engine, self._state = engine, state
        moves = find_win(engine, state, STEPS, seconds)
        self.sure_win = follow(engine, state, moves) if moves else None
        self.escapes: list[Line] = []  # only from a turn that is in danger
        self._sought = False
        if not moves and passing_loses(engine, state):
            self.seek_escapes(STEPS, seconds)

    def seek_escapes(self, steps: int = CHECK_STEPS, seconds: float = math.inf) -> None:
        if not self._sought:
            ways_out = find_escapes(self._engine, self._state, steps, seconds)
            self.escapes, self._sought = [follow(self._engine, self._state, way) for way in ways_out], True

    def is_reckless(self, line: Line) -> bool:
        """Whether it loses in this turn, or meets a reveal with a danger standing that it might not stop."""
        engine = self._engine
        if line.stop != "reveal":
            return line.stop == "game over" and engine.evaluate(line.state)[0] < 1
        passing = engine.legal(self._state)[0]
        if passing in line.moves:
            return False
        outcomes = (engine.apply(line.state, card) for card, _ in engine.outcomes(line.state))
        in_danger = self.escapes or all(passing_loses(engine, state) for state in outcomes)
        return bool(in_danger) and not can_survive(engine, line.state, passing, CHECK_STEPS)
