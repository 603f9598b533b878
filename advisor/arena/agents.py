"""The players of the arena: the advisor, and what it has to beat. Only the seer knows the order of the decks."""

from collections.abc import Callable
from pkgutil import resolve_name
from time import perf_counter

from advisor.base.names import look_up
from advisor.ext.baselines.uct import Uct
from advisor.games import get_game
from advisor.protocol import Position
from advisor.search.agent import Agent, Choice
from advisor.search.budget import Budget, Clock

EXPLORATION = 0.02  # in units of the score, whose spread is small when every rollout loses; 0.005 and 0.08 got less far
BATCH = 8  # simulations between looks at the clock

SEER = "seer"
_SEARCHING = {
    "advisor": "advisor.search.agent:AdvisorAgent",
    "uct": "advisor.arena.agents:UctAgent",
    "openspiel": "advisor.arena.openspiel:OpenSpielAgent",
    SEER: "advisor.arena.seer:SeerAgent",
}
AGENTS = _SEARCHING | {
    "greedy": "advisor.arena.agents:GreedyAgent",
    "guide": "advisor.arena.agents:GuideAgent",
    "random": "advisor.gamekit.playing:RandomAgent",
}


def entrant_kind(game: str | None, text: str) -> tuple[str, bool]:
    """The name of an agent, or of one of the game's own tables, and whether a budget makes any difference to it."""
    tables = {name: (name, table.searches) for name, table in get_game(game).capabilities.arena_tables.items()}
    return look_up("agent", text, tables or {name: (name, name in _SEARCHING) for name in AGENTS})


def agent_class(name: str) -> type[Agent]:
    """Raises ``InputError`` if the agent needs an extra that is not installed."""
    found: type[Agent] = resolve_name(AGENTS[name])
    return found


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


def decide(agent: Callable[[Position, int], Agent], position: Position, seconds: float) -> int:
    """The simulations of an agent that is given all of this time for one decision."""
    clock = _OneDecision(Budget(seconds))
    with clock:
        return agent(position, 0).choose(position.state, clock).simulations


class _OneDecision(Clock):
    share = Clock.left
