"""Invented decks for self-play. The arena measures on those of ``boxes/strange.py``, which shares nothing with this."""

import math
import re
from random import Random
from typing import Any

from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.model.names import NEST_LETTERS

SCALES, OTHER_SHARES = (0.7, 1.8), (0.2, 0.55)  # a little past the spread that advice plans against
MEAN_BUGS = {"yellow": 1.1, "koyashi-baru": 3.5, "orange": 2.7, "red": 8.0}  # on a card, at a scale of 1
MILD = (
    *(f"offline {system}" for system in ("teleporter", "comm", "scanners", "computers", "sensors")),
    *("injure current", "injure path {}", "discard 2", "discard 1 everyone", "reveal path {}", "advance path {}"),
    *("anomaly override +1", "anomaly hand -1", "anomaly move -1", "actions -1 next", "return current", "advance 1"),
)
GRAVE = (
    *("advance", "advance", "advance 2", "hull -1", "swarm +1", "injure tunnels", "discard 2 everyone", "discard all"),
    *("destroy device any", "destroy device path {}", "destroy artifact any", "bugs 1 each player", "bugs 1 path {}"),
    *("anomaly swarm +1", "anomaly actions -1", "anomaly new bugs +1", "anomaly collect cost +1", "reveal each path"),
    *("anomaly teleport actions +1", "anomaly device range -1", "anomaly no overrides", "alert", "offline teleporter"),
    *("destroy artifact path {}", "bugs 2 path {}"),
)
DIRE = ("hull -1", "advance", "advance", "swarm +1", "offline all", "injure everyone", "destroy device all")
OTHERS = {"yellow": MILD, "koyashi-baru": GRAVE, "orange": MILD + GRAVE, "red": DIRE}
PILES = (1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4)  # of Artifacts
TILES = (
    *["nothing"] * 5,
    *("advance", "advance", "alert", "alert", "injure current", "draw 1", "draw 2", "discard 1", "bugs 1 near"),
    *("bugs 1 far", "bugs 2 far", "bugs 3 far", "bugs 2 nest {}", "offline any", "return current", "actions +1"),
    *("bugs 2 near", "bugs 3 near", "offline teleporter"),
)


def invent_box(catalog: Catalog, random: Random) -> dict[str, Any]:
    """As an overlay. Only stand-ins change: what the owner entered and what the rulebook gives stay."""
    scale, other_share = random.uniform(*SCALES), random.uniform(*OTHER_SHARES)
    decks = {
        deck: [
            _alert(deck, scale * mean, other_share, random) if card.source == "stand-in" else card.line
            for card in catalog.decks[deck]
        ]
        for deck, mean in MEAN_BUGS.items()
    }
    return entered(catalog) | decks | {"tiles": _tiles(catalog, random)}


def entered(catalog: Catalog) -> dict[str, Any]:
    """The owner's overlay, with dotted keys."""
    values: dict[str, Any] = {key: value.text for key, value in catalog.values.items() if value.source == "mine"}
    return values | {key: [entry.line for entry in entries] for key, entries in catalog.box.own.decks.items()}


def _pick(texts: tuple[str, ...], random: Random) -> str:
    return random.choice(texts).format(random.choice(NEST_LETTERS))


def _tiles(catalog: Catalog, random: Random) -> list[str]:
    """The stand-ins' Artifacts are laid in new piles."""
    kept = [card.line for card in catalog.decks["tiles"] if card.source != "stand-in"]
    guesses = [card.line for card in catalog.decks["tiles"] if card.source == "stand-in"]
    artifacts, tiles = sum(map(int, re.findall(r"artifacts (\d+)", " ".join(guesses)))), []
    for room in range(len(guesses), 0, -1):
        pile = max(math.ceil(artifacts / room), min(artifacts, random.choice(PILES)))
        tiles.append(f"artifacts {pile} {random.choice(('near', 'far'))}" if pile else _pick(TILES, random))
        artifacts -= pile
    return kept + tiles


def _alert(deck: str, mean_bugs: float, other_share: float, random: Random) -> str:
    if random.random() < other_share:
        phrases = [_pick(OTHERS[deck], random) for _ in range(1 + (deck == "red"))]
    else:
        bugs = max(1, math.floor(mean_bugs / (1 - other_share) * random.uniform(0.5, 1.5) + random.random()))
        phrases = [*_placements(bugs, random), *[_pick(MILD, random)] * (random.random() < 0.15)]
    cost = random.choice(("override 2", "override 4", "no override")) if random.random() < 0.08 else ""
    return ", ".join(filter(None, [*phrases, cost * (deck != "red")]))


def _placements(bugs: int, random: Random) -> list[str]:
    if bugs > 9 or (bugs > 4 and random.random() < 0.25):
        return [f"bugs {round(bugs / len(NEST_LETTERS))} each nest"]
    first, second = random.sample(NEST_LETTERS, 2)
    if bugs > 2 and random.random() < 0.3:
        return [f"bugs {bugs - bugs // 2} nest {first}", f"bugs {bugs // 2} nest {second}"]
    return [f"bugs {bugs} nest {first}"]
