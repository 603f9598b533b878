"""Kinds of table. A game whose seats know different things seats its own, as ``TABLES`` in a module ``tables``."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from advisor.arena.agents import agent_name, searches
from advisor.arena.budget import Clock
from advisor.arena.playing import Played
from advisor.games import game_part
from advisor.names import look_up
from advisor.protocol import Position


class Table(NamedTuple):
    play: Callable[[Position, int, int, Clock], Played]  # from the deal, the decks' seed and the players'
    searches: bool


def own_tables(game: str | None) -> Mapping[str, Table]:
    """Empty for a game that the usual agents play."""
    module = game_part(game, "tables")
    return module.TABLES if module else {}


def entrant_kind(game: str | None, text: str) -> tuple[str, bool]:
    """The name of a game's agent or table, and whether a budget makes any difference to it."""
    if tables := own_tables(game):
        return look_up("agent", text, {name: (name, table.searches) for name, table in tables.items()})
    return agent_name(text), searches(agent_name(text))
