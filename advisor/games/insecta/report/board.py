"""The table and its legal steps as data, for a face that holds no rules."""

from collections.abc import Iterator
from typing import Any

from advisor.games.insecta.codes import KILLS_TO_WIN, NONE, SIDE, Act, Deck, Terrain
from advisor.games.insecta.file.reading import PEAK, UNKNOWN
from advisor.games.insecta.model.grid import NAMES, RESOURCES, name, paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import absent_because
from advisor.games.insecta.report.instructions import cost, instruction
from advisor.games.insecta.report.table import player
from advisor.games.insecta.steps.notation import FORMS, PATH, operands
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
    """A known Path has its terrain. Any other has its odds, and what is proved about it."""
    now, proofs = position.now, position.proofs
    marks = ["open"] * (Move(Act.EXPLORE, path).pack() in position.legal)
    details: dict[str, Any] = {"terrain": None, "label": "", "odds": {}, "proved": None, "ruled_out": [], "reasons": []}
    if face := dict(now.entries).get(path):
        marks.append("explored" if now.explored >> path & 1 else "seen")
        details |= {"terrain": NAMES[face.terrain], "label": PEAK if path == now.peak else str(face)}
    else:
        safe = proofs.why_absent(Terrain.SKULL)
        details |= {
            "odds": {NAMES[each]: round(proofs.sample.chances[path][each], 3) for each in proofs.facts.grid.terrains},
            "ruled_out": [NAMES[each] for each in proofs.impossible[path]],
            "reasons": [absent_because(Terrain.SKULL, [path], why) for where, why in safe if path in where],
        }
        if path in proofs.certain:
            details |= {"proved": NAMES[proofs.certain[path]], "reasons": [proofs.certain_because(path)]}
    return Place(name(path), "path", path % SIDE, path // SIDE, marks, name(path), details)


def _panels(position: Position) -> Iterator[Panel]:
    now, catalog = position.now, position.catalog

    def card(index: int, setting: str) -> Item:
        if index == NONE:
            return Item("card", UNKNOWN, setting=setting)
        each = catalog.cards[index]
        marks = ["exhausted"] * (now.exhausted >> index & 1) + ["stand-in"] * (each.source == "stand-in")
        return Item("card", each.name, marks=marks, setting=setting, details={"text": each.words})

    def flag(label: str, on: int, setting: str) -> Item:
        return Item("flag", label, "yes" if on else "no", marks=["on"] * bool(on), setting=setting)

    goal = [Item("track", "Insects killed", now.killed, KILLS_TO_WIN, setting="killed")]
    goal += [flag("Insecticide", not now.lacking, "boat"), flag("Ranidae distracted", now.distracted, "distracted")]
    goal += [Item("word", "Guess", NAMES[now.guess], setting="guess")] * (now.guess != NONE)
    yield Panel("goal", "Goal", goal)
    aboard = [
        Item("good", NAMES[good], int(good not in now.lacking), 1, setting="boat", name=f"boat {NAMES[good]}")
        for good in catalog.boat
    ]
    yield Panel("boat", "Boat", aboard)
    supplies = [
        Item("track", "Water", now.pack[Terrain.WATER], catalog.number("limit.water"), setting="water", name="water"),
        Item("count", "Meat", now.meat, setting="meat"),
        *(Item("good", NAMES[good], now.pack[good], setting="backpack") for good in RESOURCES),
    ]
    yield Panel("supplies", "Supplies", supplies)
    day = [
        Item("track", "Day", now.day, catalog.number("limit.days"), setting="day"),
        Item("track", "Tokens", now.tokens, position.referee.amounts(position.state)[1], setting="tokens"),
    ]
    yield Panel("challenges", "Challenges", day + [card(each, "challenges") for each in now.challenges[now.slot :]])
    in_play = [card(each, "threats") for each in paths(now.held & catalog.decks[Deck.THREATS])]
    in_play += [card(each, "destiny") for each in paths(now.held & catalog.decks[Deck.DESTINY])]
    in_play += [flag("Fire", now.fire, "fire"), flag("Shelter", now.sheltered, "sheltered")]
    yield Panel("in-play", "In play", in_play)
    for seat in range(now.crew):
        cards = [card(each, "exhausted") for each in paths(now.own[seat])]
        yield Panel("crew", player(position, seat), cards, ["current"] * (seat == now.turn))


def steps(position: Position) -> list[Step]:
    return [step(position, move, chance) for move, chance in position.offered.values()]


def step(position: Position, packed: int, chance: float | None = None) -> Step:
    move, text = Move.unpack(packed), position.step(packed)
    verb, _, rest = text.partition(" ")
    if chance is not None:
        return Step(text, verb, rest, chance=chance)
    targets = operands(position, move)
    on_the_map = FORMS[move.act][-1] == PATH
    return Step(text, verb, instruction(position, move), targets, cost(position, move), path=targets * on_the_map)
