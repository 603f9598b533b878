"""What the advisor has to beat: plain tree search, its own value without search, and a script."""

from time import perf_counter

from advisor.ext.baselines.uct import Uct
from advisor.games import get_game
from advisor.protocol import Position
from advisor.search.agent import Choice
from advisor.search.budget import Clock

EXPLORATION = 0.02  # in units of the score, whose spread is small when every rollout loses; 0.005 and 0.08 got less far
BATCH = 8  # simulations between looks at the clock


class UctAgent:
    """Monte Carlo tree search with random rollouts."""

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


class GreedyAgent:
    """The step that the learned value likes best."""

    def __init__(self, position: Position, seed: int) -> None:
        self._position = position

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._position.with_state(state).engine.greedy_move(state)])


class GuideAgent:
    """The game's own script of good habits."""

    def __init__(self, position: Position, seed: int) -> None:
        self._script = get_game(position.game).capabilities.guide(position)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        return Choice([self._script(state)])
