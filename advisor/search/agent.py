"""The search that ``advisor advise`` runs, as an agent."""

from advisor.protocol import Position
from advisor.protocol.agents import Choice
from advisor.protocol.clock import Clock
from advisor.search import Analysis
from advisor.search.lines import follow

EAGERNESS = 1.5  # times a decision's even share of the turn's time: the earlier ones matter more
MOST_AT_ONCE, LAST_SHARE = 0.6, 0.9  # of what is left, while a card may yet be turned, and once none can
LEAST_SECONDS = 1e-4  # for a decision that comes after the turn's time is gone


class AdvisorAgent:
    """Follows the best plan as far as it goes, and keeps the tree from one decision to the next."""

    def __init__(self, position: Position, seed: int) -> None:
        self._position, self._seed = position, seed
        self._analysis: Analysis | None = None

    def choose(self, state: bytes, clock: Clock) -> Choice:
        position = self._position.with_state(state)
        if self._analysis is None:
            self._analysis = Analysis(position, threads=1, seed=self._seed)
        else:
            self._analysis.move_to(position)
        analysis = self._analysis
        if clock.simulations is None:
            share = clock.share()
            analysis.think(seconds=max(share, min(EAGERNESS * share, MOST_AT_ONCE * clock.left()), LEAST_SECONDS))
            line = follow(position.engine, state, analysis.best_moves())
            if line.stop == "end of turn":  # time that is left over is lost
                rest = LAST_SHARE if len(line.moves) == 1 else MOST_AT_ONCE
                analysis.think(seconds=max(rest * clock.left(), LEAST_SECONDS))
        else:
            analysis.think(simulations=clock.simulations)
        return Choice(analysis.best_moves(), analysis.simulations, None if clock.decisions else analysis.win())
