"""The table as data: each Path with its odds, the pieces, and the cards and supplies."""

from collections.abc import Iterator
from typing import Any

from advisor.gamekit.view import Board, Item, Panel, Piece, Place
from advisor.games.insecta.codes import KILLS_TO_WIN, NONE, SIDE, Act, Deck, Terrain
from advisor.games.insecta.file.writing import PEAK, UNKNOWN
from advisor.games.insecta.model.grid import NAMES, RESOURCES, name, paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import absent_because
from advisor.games.insecta.view.instructions import heading, player


def board(position: Position) -> Board:
    now, grid = position.now, position.catalog.grid
    places = [_place(position, path) for path in paths(grid.board)]
    links = [
        (name(one), name(other)) for one in paths(grid.board) for other in paths(grid.neighbours(one)) if one < other
    ]
    pieces = [
        Piece(
            f"insect {name(path)}",
            "insect",
            name(path),
            "Insect",
            reach=[*map(name, paths(grid.neighbours(path, True)))],
            setting="insects",
        )
        for path in paths(now.insects)
    ]
    pieces += [
        Piece(f"shelter {name(path)}", "shelter", name(path), "Shelter", setting="shelters")
        for path in paths(now.shelters)
    ]
    return Board(heading(position), places, links, pieces, list(_panels(position)))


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
        marks += ["safe"] * (Terrain.SKULL in proofs.impossible[path])
        details |= {
            "odds": {NAMES[each]: round(proofs.sample.chances[path][each], 3) for each in proofs.facts.grid.terrains},
            "ruled_out": [NAMES[each] for each in proofs.impossible[path]],
            "reasons": [absent_because(Terrain.SKULL, [path], why) for where, why in safe if path in where],
        }
        if path in proofs.certain:
            details |= {"proved": NAMES[proofs.certain[path]], "reasons": [proofs.certain_because(path)]}
    return Place(name(path), "path", path % SIDE, path // SIDE, marks, f"explored {name(path)}", details)


def _panels(position: Position) -> Iterator[Panel]:
    now, catalog = position.now, position.catalog

    def card(index: int, setting: str) -> Item:
        if index == NONE:
            return Item("card", UNKNOWN, marks=["unknown"], setting=setting)
        each = catalog.cards[index]
        marks = ["exhausted"] * (now.exhausted >> index & 1) + ["stand-in"] * (each.source == "stand-in")
        return Item("card", each.name, marks=marks, setting=setting, words=each.words)

    def flag(label: str, on: int, setting: str, matters: bool = False) -> Item:
        return Item(
            "flag", label, "yes" if on else "no", marks=["on"] if on else ["usual"] * (not matters), setting=setting
        )

    goal = [Item("track", "Insects killed", now.killed, KILLS_TO_WIN, setting="killed")]
    goal += [
        flag("Insecticide", not now.lacking, "boat"),
        flag("Ranidae distracted", now.distracted, "distracted", bool(now.lacking)),
    ]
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
        *(
            Item("good", NAMES[good], now.pack[good], marks=["usual"] * (not now.pack[good]), setting="backpack")
            for good in RESOURCES
        ),
    ]
    yield Panel("supplies", "Supplies", supplies)
    day = [
        Item("track", "Day", now.day, catalog.number("limit.days"), setting="day"),
        Item("track", "Tokens", now.tokens, position.referee.amounts(position.state)[1], setting="tokens"),
    ]
    left = [card(each, f"challenges #{at}") for at, each in enumerate(now.challenges[now.slot :])]
    yield Panel("challenges", "Challenges", day + left)
    in_play = [card(each, "threats") for each in paths(now.held & catalog.decks[Deck.THREATS])]
    in_play += [card(each, "destiny") for each in paths(now.held & catalog.decks[Deck.DESTINY])]
    in_play += [flag("Fire", now.fire, "fire"), flag("Shelter", now.sheltered, "sheltered")]
    yield Panel("in-play", "In play", in_play)
    for seat in range(now.crew):
        cards = [card(each, "exhausted") for each in paths(now.own[seat])]
        yield Panel("crew", player(position, seat), cards, ["current"] * (seat == now.turn))
