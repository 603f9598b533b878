"""Insecta's ``View``."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from advisor.cards.values import Value, count_confirmed
from advisor.gamekit.view import Board, Event, Forecast, Step, View
from advisor.games.insecta.catalog.box import SCHEMA
from advisor.games.insecta.codes import KILLS_TO_WIN, NONE, Act, Deck, Terrain
from advisor.games.insecta.file.writing import backpack
from advisor.games.insecta.model.grid import NAMES, paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.view import board, events, instructions
from advisor.games.insecta.view.instructions import heading, player
from advisor.protocol.advice import Plan

if TYPE_CHECKING:
    from rich.console import RenderableType


_CLAIMS = {
    "boat.goods": "the boat needs {}",
    "limit.days": "the game lasts {} days",
    "limit.soft": "the Backpack is overloaded above {} Resources",
    "limit.hard": "the Backpack holds at most {} Resources",
    "limit.water": "the crew carries at most {} water",
    "night.always": "every night, {}",
    "night.exposed": "at night without a Shelter, {}",
    "night.overloaded": "at night with an overloaded Backpack, {}",
}


class InsectaView(View[Position]):
    def board(self, position: Position) -> Board:
        return board.board(position)

    def draw_map(self, position: Position) -> RenderableType:
        from advisor.games.insecta.view.heat_map import draw_likeliest

        return draw_likeliest(position)

    def step(self, position: Position, move: int) -> Step:
        return instructions.step(position, move)

    def steps(self, position: Position) -> list[Step]:
        """A terrain has the chance that the map shows, and not the search's rougher one."""
        steps = super().steps(position)
        if position.pending != "terrain":
            return steps
        chances = position.proofs.sample.chances[position.now.next[1]]
        return [replace(each, chance=chances[NAMES.index(each.text.split()[1])] or None) for each in steps]

    def events(self, position: Position, moves: Sequence[int]) -> Sequence[Event]:
        return list(events.events(position, moves))

    def forecast(self, position: Position) -> Forecast:
        keys = [{"kind": kind, "text": text} for kind, text in _threats(position)]
        told = [("", each["text"]) for each in keys if each["kind"] != "warning"]  # the notes are shown anyway
        return Forecast("What is coming:" * bool(told), told, keys)

    def title(self, position: Position) -> str:
        return "Insecta, " + ", ".join(player(position, seat) for seat in range(position.now.crew))

    def player(self, position: Position) -> str:
        return player(position, position.now.turn)

    def status(self, position: Position) -> str:
        return heading(position)

    def totals(self, position: Position) -> Mapping[str, str]:
        now = position.now
        boat = f"the boat lacks {', '.join(NAMES[good] for good in now.lacking)}" if now.lacking else "Insecticide made"
        goods = ", ".join(backpack(now)) or "empty"
        return {
            "Totals": f"{now.pack[Terrain.WATER]} water, {now.meat} meat; Backpack: {goods}",
            "Goal": f"{now.killed} of {KILLS_TO_WIN} killed; {boat}",
        }

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        now = position.apply(*plan.steps).now
        return {
            "Water": now.pack[Terrain.WATER],
            "Meat": now.meat,
            "Resources in the Backpack": sum(now.pack) - now.pack[Terrain.WATER],
            "Goods that the boat lacks": len(now.lacking),
            "Insects still to lure": max(0, KILLS_TO_WIN - now.killed - (now.insects & now.explored).bit_count()),
        }

    def guessed(self, position: Position, moves: Sequence[int]) -> list[Value]:
        catalog, used = position.catalog, set()
        for move in map(Move.unpack, moves):
            index = move.first if move.act in (Act.USE, Act.REMOVE) else NONE
            if move.act in (Act.EXPLORE, Act.PAY, Act.REFUSE):  # an Explore's token goes on the Challenge
                index = position.now.challenges[position.now.slot]
            if index != NONE:
                card = catalog.cards[index]
                used.add(f"action.{card.name.lower()}" if card.deck == Deck.ACTIONS else card.name)
            position = position.after(move.pack())
        return [value for value in catalog.box.listing if value.source == "stand-in" and value.label in used]

    def claim(self, value: Value) -> str:
        name = value.name or value.key.removeprefix("action.").title()
        return _CLAIMS.get(value.key, "{1} does that").format(SCHEMA.plain(value.text), name)

    def unconfirmed(self, position: Position) -> int:
        confirmed, total = count_confirmed(position.catalog.box.listing)
        return total - confirmed

    def findings(self, position: Position) -> dict[str, Any]:
        return {"points": position.points}


def _threats(position: Position) -> Iterator[tuple[str, str]]:
    now, catalog = position.now, position.catalog
    if position.ending:
        yield from [("loss", position.hopeless)] if position.hopeless else []
        return
    for card in (catalog.cards[each] for each in now.challenges if each != NONE):
        yield "challenge", f"{card.name} ({card.source}): {card.words}."
    for card in (catalog.cards[each] for each in paths(now.held & catalog.decks[Deck.THREATS])):
        yield "threat", f"{card.name} ({card.source}): {card.words}."
    if now.day == catalog.number("limit.days"):
        yield "night", "This is the last day: the game is lost when its Challenges are over."
    else:
        meal, food = position.referee.amounts(position.state)[0], now.pack[Terrain.FOOD]
        yield (
            "night",
            f"Tonight the crew eats {meal} food, and has {food or 'none'}{': it would starve' * (food < meal)}.",
        )
    yield from (("warning", f"Note: {note}") for note in position.notes)
