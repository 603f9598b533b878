"""The table and its legal steps as data, for a face that holds no rules."""

from collections.abc import Iterator
from typing import Any

from advisor.games.insecta.codes import GOODS, KILLS_TO_WIN, NONE, SIDE, Act, Deck, Terrain
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import absent_because
from advisor.games.insecta.report.instructions import instruction
from advisor.games.insecta.report.table import player
from advisor.games.insecta.steps.notation import operands
from advisor.protocol.board import Board, Item, Panel, Piece, Place, Step


def board(position: Position) -> Board:
    now, grid = position.now, position.catalog.grid
    places = [_place(position, path) for path in paths(grid.board)]
    links = [
        (name(one), name(other)) for one in paths(grid.board) for other in paths(grid.neighbours(one)) if one < other
    ]
    pieces = [
        Piece("insect", name(path), "Insect", reach=[*map(name, paths(grid.neighbours(path, True)))], setting="insects")
        for path in paths(now.insects)
    ]
    pieces += [Piece("shelter", name(path), "Shelter", setting="shelters") for path in paths(now.shelters)]
    return Board(places, links, pieces, list(_panels(position)))


def _place(position: Position, path: int) -> Place:
    """A known Path has its terrain. Any other has its chances, and what is proved about it."""
    now, proofs = position.now, position.proofs
    marks = ["explorable"] * (Move(Act.EXPLORE, path).pack() in position.legal)
    details: dict[str, Any]
    if face := dict(now.entries).get(path):
        kind = "explored" if now.explored >> path & 1 else "seen"
        marks += ["peak"] * (path == now.peak)
        details = {"terrain": NAMES[face.terrain], "number": face.number}
    else:
        kind, certain, absent = "covered", proofs.certain.get(path), proofs.impossible[path]
        marks += ["certain"] * (certain is not None) + ["safe"] * (Terrain.SKULL in absent)
        reasons = [] if certain is None else [proofs.certain_because(path)]
        safe = proofs.why_absent(Terrain.SKULL)
        details = {
            "chances": {NAMES[each]: round(proofs.sample.chances[path][each], 3) for each in Terrain},
            "certain": None if certain is None else NAMES[certain],
            "impossible": [NAMES[each] for each in absent],
            "reasons": reasons + [absent_because(Terrain.SKULL, [path], why) for where, why in safe if path in where],
        }
    return Place(name(path), kind, path % SIDE, path // SIDE, marks, "seen " * (kind == "seen") + name(path), details)


def _panels(position: Position) -> Iterator[Panel]:
    now, catalog = position.now, position.catalog

    def card(index: int, setting: str) -> Item:
        each = catalog.cards[index]
        marks = ["exhausted"] * (now.exhausted >> index & 1) + ["stand-in"] * (each.source == "stand-in")
        return Item("card", each.name, each.words, marks=marks, setting=setting)

    def flag(label: str, on: int, setting: str) -> Item:
        return Item("flag", label, "yes" if on else "no", marks=["on"] * bool(on), setting=setting)

    goal = [Item("track", "Insects killed", now.killed, KILLS_TO_WIN, setting="killed")]
    goal += [
        flag("Insecticide", not now.lacking, "insecticide"),
        flag("Ranidae distracted", now.distracted, "distracted"),
    ]
    goal += [Item("word", "Guess", NAMES[now.guess], setting="guess")] * (now.guess != NONE)
    yield Panel("goal", "Goal", goal)
    yield Panel("boat", "Boat", [flag(NAMES[good], good not in now.lacking, "boat") for good in range(GOODS)])
    supplies = [
        Item("track", "Water", now.pack[Terrain.WATER], catalog.number("limit.water"), setting="water"),
        Item("count", "Meat", now.meat, setting="meat"),
        *(
            Item("count", NAMES[good], now.pack[good], setting="backpack")
            for good in range(GOODS)
            if good != Terrain.WATER
        ),
    ]
    yield Panel("supplies", "Supplies", supplies)
    current, *_ = face_up = now.challenges[now.slot :]
    day = [
        Item("track", "Day", now.day, catalog.number("limit.days"), setting="day"),
        Item(
            "track", "Tokens", now.tokens, None if current == NONE else catalog.cards[current].text.paths, (), "tokens"
        ),
        *(Item("card", "?", setting="challenges") if each == NONE else card(each, "challenges") for each in face_up),
    ]
    yield Panel("challenges", "Challenges", day)
    in_play = [card(each, "threats") for each in paths(now.held & catalog.decks[Deck.THREATS])]
    in_play += [card(each, "destiny") for each in paths(now.held & catalog.decks[Deck.DESTINY])]
    yield Panel(
        "in-play", "In play", [*in_play, flag("Fire", now.fire, "fire"), flag("Shelter", now.sheltered, "sheltered")]
    )
    for seat in range(now.crew):
        cards = [card(each, "crew") for each in paths(now.own[seat])]
        yield Panel("player", player(position, seat), cards, ["current"] * (seat == now.turn))


def steps(position: Position) -> list[Step]:
    found = []
    for text, (packed, chance) in position.offered.items():
        move, verb = Move.unpack(packed), text.partition(" ")[0]
        if chance is None:
            found.append(Step(text, verb, instruction(position, move), operands(position, move), _cost(position, move)))
        else:
            found.append(Step(text, verb, text.partition(" ")[2], chance=chance))
    return found


def _cost(position: Position, move: Move) -> str:
    """What the step takes from the supplies at once."""
    before, after = position.now, position.after(move.pack()).now
    if move.act not in (Act.DISTRACT, Act.USE, Act.REMOVE):
        return ""
    spent = {NAMES[good]: before.pack[good] - after.pack[good] for good in range(GOODS)}
    return ", ".join(
        f"{number} {what}" for what, number in (spent | {"meat": before.meat - after.meat}).items() if number > 0
    )
