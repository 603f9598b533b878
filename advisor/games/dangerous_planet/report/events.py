"""All that a run of moves did and set off, one event for each fact that the engine reports."""

from collections.abc import Sequence

from advisor.games.dangerous_planet.codes import NOWHERE, Told
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.facts import clause, episodes
from advisor.protocol.board import Event
from advisor.text.sentences import sentence


def events(position: Position, moves: Sequence[int]) -> list[Event]:
    """An event's kind is its ``Told``, as in "device-destroyed"."""
    name = position.scenario.tunnels.name
    return [
        Event(
            fact.told.name.lower().replace("_", "-"),
            sentence(clause(position, fact, move)),
            *(name(location) for location in (fact.at, fact.to) if location != NOWHERE),
        )
        for move, _, facts in episodes(position, moves)
        for fact in facts
        if fact.told != Told.STOPPED
    ]
