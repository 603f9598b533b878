"""The search that ``advisor advise`` runs, as an agent."""

from advisor.protocol import Position
from advisor.protocol.agents import Choice
from advisor.protocol.clock import Clock
from advisor.search import Analysis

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
            analysis.think(seconds=max(clock.share(), LEAST_SECONDS))
        else:
            analysis.think(simulations=clock.simulations)
        return Choice(analysis.best_moves(), analysis.simulations, None if clock.decisions else analysis.win())
