"""OpenSpiel's C++ MCTS on our rules: the outside baseline.

It sees a one-player game with the same candidate moves and the same final score as ``uct``. Reveals are chance nodes,
and an action is a place in the current list of moves.
"""

from typing import Any, NamedTuple

from advisor.arena.agents import EXPLORATION
from advisor.base.errors import InputError
from advisor.ext.game import CHANCE, OVER, CompiledGame
from advisor.protocol import Position
from advisor.search.agent import Choice
from advisor.search.budget import MAX_SIMULATIONS, Clock

try:
    import pyspiel
except ImportError:
    raise InputError('this needs OpenSpiel: install the extra, as in pip install ".[openspiel]"') from None

MAX_ACTIONS = 4096
MEMORY_MB = 1000
LEAST_SIMULATIONS = 2  # the root gets its children on the second
PROGRESS_WEIGHT = 0.5  # as `score` in game.pxd

_PLAYERS = {CHANCE: int(pyspiel.PlayerId.CHANCE), OVER: int(pyspiel.PlayerId.TERMINAL)}
_TYPE = pyspiel.GameType(
    short_name="advisor",
    long_name="One of advisor's games",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=1,
    min_num_players=1,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
_INFO = pyspiel.GameInfo(
    num_distinct_actions=MAX_ACTIONS,
    max_chance_outcomes=MAX_ACTIONS,
    num_players=1,
    min_utility=0.0,
    max_utility=1 + PROGRESS_WEIGHT,
    max_game_length=100_000,
)


class Node(NamedTuple):
    """A state with its moves. It never changes, so OpenSpiel's clones share it."""

    engine: CompiledGame
    state: bytes
    player: int
    moves: list[int]
    chances: list[tuple[int, float]]

    def __deepcopy__(self, memo: object) -> "Node":
        return self


def node_of(engine: CompiledGame, state: bytes) -> Node:
    """Plays forced moves at once, since each step through Python is dear."""
    while (actor := engine.actor(state)) != OVER:
        if actor == CHANCE:
            moves, odds = zip(*engine.outcomes(state), strict=True)
            total = sum(odds)  # OpenSpiel wants them to add up in double precision
            return Node(engine, state, _PLAYERS[CHANCE], list(moves), [(n, p / total) for n, p in enumerate(odds)])
        if len(candidates := engine.candidates(state)) > 1:
            return Node(engine, state, 0, candidates, [])
        state = engine.apply(state, candidates[0])
    return Node(engine, state, _PLAYERS[OVER], [], [])


class State(pyspiel.State):  # type: ignore[misc]
    node: Node

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return not self.node.moves

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(len(self.node.moves)))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.node.chances

    def _apply_action(self, action: int) -> None:
        engine, state, _, moves, _ = self.node
        self.node = node_of(engine, engine.apply(state, moves[action]))

    def returns(self) -> list[float]:
        win, progress = (0.0, 0.0) if self.node.moves else self.node.engine.evaluate(self.node.state)
        return [win + PROGRESS_WEIGHT * progress]


class Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, state_class: type[State] = State) -> None:
        super().__init__(_TYPE, _INFO, {})
        self._state_class = state_class

    def new_initial_state(self) -> State:
        return self._state_class(self)


def search(game: Any, root: Any, exploration: float, seed: int, simulations: int | None, seconds: float = -1.0) -> Any:
    """The root of OpenSpiel's tree. ``MCTSBot.step`` is not used: it crashes on a game written in Python."""
    seed %= 1 << 31
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        exploration,
        max(simulations or MAX_SIMULATIONS, LEAST_SIMULATIONS),
        MEMORY_MB,
        solve=False,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    return bot.mcts_search(root)


class OpenSpielAgent:
    def __init__(self, position: Position, seed: int, state_class: type[State] = State) -> None:
        self._engine, self._seed, self._game = position.engine, seed, Game(state_class)

    def choose(self, state: bytes, clock: Clock) -> Choice:
        moves = self._engine.candidates(state)
        if len(moves) == 1:
            return Choice(moves)
        root = self._game.new_initial_state()
        root.node = node_of(self._engine, state)
        self._seed += 1
        seconds = max(clock.share(), 1e-6) if clock.simulations is None else -1.0
        tree = search(self._game, root, EXPLORATION, self._seed, clock.simulations, seconds)
        return Choice([moves[tree.best_child().action if tree.children else 0]], tree.explore_count)
