"""Plain Monte Carlo tree search with random rollouts: what the learned value has to beat."""

from time import perf_counter

from advisor.ext.baselines.uct import Uct
from advisor.protocol import Position
from advisor.protocol.agents import Choice
from advisor.protocol.clock import Clock

EXPLORATION = 0.02  # in units of the score, whose spread is small when every rollout loses; 0.005 and 0.08 got less far
BATCH = 8  # simulations between looks at the clock


class UctAgent:
    def __init__(self, position: Position, seed: int) -> None:
        self._search = Uct(position.engine, EXPLORATION, seed)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        search, done = self._search, 0
        search.start(state)
        if clock.simulations is None:
            deadline = perf_counter() + clock.share()
            while not done or perf_counter() < deadline:
                search.simulate(BATCH)
                done += BATCH
        else:
            done = clock.simulations
            search.simulate(done)
        return Choice([search.best_move()], done)
