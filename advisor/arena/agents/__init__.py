"""The players of the arena. An agent sees states of the table, and never the decks that the arena deals from."""

from pkgutil import resolve_name

from advisor.base.names import look_up
from advisor.games import get_game
from advisor.search.agent import Agent

_SEARCHING = {
    "advisor": "advisor.search.agent:AdvisorAgent",
    "uct": "advisor.arena.agents.baselines:UctAgent",
    "openspiel": "advisor.arena.agents.openspiel:OpenSpielAgent",
}
AGENTS = _SEARCHING | {
    "greedy": "advisor.arena.agents.baselines:GreedyAgent",
    "guide": "advisor.arena.agents.baselines:GuideAgent",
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
