"""What exact search says about this turn. It overrules the estimates, which can miss a win or a doom."""

from advisor.ext.game import CompiledGame
from advisor.ext.solver import can_survive, find_escapes, find_win
from advisor.search.lines import Line, follow

STEPS = 2_000_000  # about a quarter of a second
CHECK_STEPS = 50_000  # for each line that might be a gamble


class Tactics:
    def __init__(self, engine: CompiledGame, state: bytes, seconds: float) -> None:
        """Each of its two searches takes at most ``seconds``."""
        self._engine, self._state = engine, state
        moves = find_win(engine, state, STEPS, seconds)
        self.sure_win = follow(engine, state, moves) if moves else None
        ways_out = [] if moves else find_escapes(engine, state, STEPS, seconds)
        self.escapes = [follow(engine, state, way) for way in ways_out]  # from a turn that passing would lose

    def is_gamble(self, line: Line) -> bool:
        """Whether it stakes the game on a card, in a turn that could be survived for sure."""
        if not self.escapes or line.stop != "reveal":
            return False
        passing = self._engine.legal(self._state)[0]
        return passing not in line.moves and not can_survive(self._engine, line.state, passing, CHECK_STEPS)
