"""All that a run of moves did and set off, the cards that each move uses, then each fact that the engine reports."""

from collections.abc import Iterator, Sequence

from advisor.games.dangerous_planet.codes import NOWHERE, Act, Skill, Told
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.descriptions import instruction
from advisor.games.dangerous_planet.report.facts import clause, episodes
from advisor.protocol.board import Event
from advisor.text.sentences import sentence

_WITH_CARDS = (Act.OVERRIDE, Act.GIVE, Act.TAKE, Act.USE, Act.POWER, Act.PICK, Act.DISCARD)


def events(position: Position, moves: Sequence[int]) -> list[Event]:
    """An event's kind is "cards", or else its ``Told``, as in "device-destroyed"."""
    name, found = position.scenario.tunnels.name, []
    for packed in moves:
        told = [
            Event(
                fact.told.name.lower().replace("_", "-"),
                sentence(clause(position, fact, move)),
                *(name(location) for location in (fact.at, fact.to) if location != NOWHERE),
            )
            for move, cause, facts in episodes(position, [packed])
            for fact in facts
            if fact.told != Told.STOPPED and (move.act, cause) != (Act.DISCARD, None)
        ]
        found += [*(Event("cards", sentence(text)) for text in _cards(position, packed)), *told]
        position = position.after(packed)
    return found


def _cards(position: Position, packed: int) -> Iterator[str]:
    move = Move.unpack(packed)
    if move.act in _WITH_CARDS or any(move.payment):
        yield instruction(position, packed)
    if move.act == Act.OVERRIDE:
        yield "discard that Alert: it does nothing"
    if move.act == Act.USE:
        kind, side = divmod(move.what - len(Skill), 2)
        last = side + 1 >= len(position.rules.tools[kind].sides)
        name = position.scenario.tool_names[kind]
        yield f"discard the {name}" if last else f"flip the {name} to side B"
