"""Kinds of table. A game whose seats know different things seats its own, as ``TABLES`` in a module ``tables``."""

from collections.abc import Mapping

from advisor.arena.agents import agent_name, searches
from advisor.base.names import look_up
from advisor.games import game_part
from advisor.protocol.agents import Seating

Table = Seating  # its name in version 0.1


def own_tables(game: str | None) -> Mapping[str, Seating]:
    """Empty for a game that the usual agents play."""
    module = game_part(game, "tables")
    return module.TABLES if module else {}


def entrant_kind(game: str | None, text: str) -> tuple[str, bool]:
    """The name of a game's agent or table, and whether a budget makes any difference to it."""
    if tables := own_tables(game):
        return look_up("agent", text, {name: (name, table.searches) for name, table in tables.items()})
    return agent_name(text), searches(agent_name(text))
