"""The games that the value network learns from.

Most are hard, since an easy game is won whatever the network says. Real cards will differ from the stand-ins, so a
third are played with a box whose Bug counts, Skills, costs and abilities have been changed at random.
"""

import re
from collections.abc import Mapping
from random import Random
from typing import Any, TypeVar

from advisor.games.dangerous_planet.catalog import Catalog, load_catalog
from advisor.games.dangerous_planet.codes import MAX_CREW
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.variants import Variant

T = TypeVar("T")

USUAL_GAMES = 0.4  # four Roles on the default map, with no variant and no change to the box
CHANGED_BOXES = 0.55  # of the others
DIFFICULTIES = {"insane": 45, "veteran": 13, "normal": 32, "novice": 8, "9": 2}  # low targets give first wins
CREWS = {1: 1, 2: 3, 3: 3, 4: 4, 5: 2, 6: 1.5, MAX_CREW: 2}
VARIANTS = {
    Variant.KOYASHI_BARU: 0.12,
    Variant.UNENDING_BUGS: 0.06,
    Variant.GET_TO_THE_SHUTTLE: 0.1,
    Variant.ANY_ROLE: 0.2,
}
PACES = {None: 0.86, Variant.QUICK_GAME: 0.07, Variant.ADVANCED_QUICK_GAME: 0.07}
OTHER_VALUES = {
    "move": (1, 2, 3),
    "kills": (1, 2),
    "computers.draw": (1, 2, 3),
    "repair.actions": (1, 2),
    "repair.comm": ("E", "EE", "ET"),
    "repair.computers": ("E", "EE", "EEE", "ES"),
    "research": ("1 action + 1 science", "2 actions + 3 science", "1 action + 2 alien"),
    "heal": ("1 action", "2 actions", "1 action + 1 science"),
    "track.swarm": ("5 10 15", "4 8 12 16", "7 14", "6 11 14"),
    "track.relics": ("2 7 11", "4 9 14", "3 6 10 14"),
    "ruling.bugs-enter": ("far", "near"),
    "ruling.opening-anomalies": ("stay", "discard"),
}
OTHER_ALERTS = (  # kinds that the stand-ins lack
    "hull -1",
    "hull -1, override 4",
    "swarm +1",
    "advance 2",
    "injure everyone",
    "discard 1 everyone",
    "destroy device any",
    "destroy artifact any",
    "offline all",
    "bugs 1 each player",
    "bugs 5 nest B, override 2",
    "anomaly hand -1",
)
OTHER_ALERT = 0.06  # the chance that a card is one of those
CHANGE = 0.15  # the chance that one of the other values is drawn


def draw_options(seed: int, catalog: Catalog) -> dict[str, Any]:
    """Arguments for ``Game.new``."""
    random = Random(f"curriculum {seed}")
    options: dict[str, Any] = {"difficulty": _draw(DIFFICULTIES, random), "catalog": catalog, "setup": True}
    if random.random() < USUAL_GAMES:
        return options
    if random.random() < CHANGED_BOXES:
        catalog = load_catalog(_changed_box(catalog, random))
    crew, pace = _draw(CREWS, random), _draw(PACES, random)
    variants = {variant for variant, chance in VARIANTS.items() if random.random() < chance}
    if crew > len({role.colour for role in catalog.roles.values()}):
        variants.add(Variant.ANY_ROLE)
    return options | {
        "catalog": catalog,
        "crew": crew,
        "variants": sorted(variants | {pace} if pace else variants),
        "layout": random.choice(sorted(catalog.layouts)),
        "hull": random.randint(1, 3) if random.random() < 0.1 else None,
    }


def _draw(weights: Mapping[T, float], random: Random) -> T:
    return random.choices(list(weights), list(weights.values()))[0]


def _changed_box(catalog: Catalog, random: Random) -> dict[str, Any]:
    """An overlay that changes only stand-ins: what the owner entered and what the rulebook gives stay."""
    guesses = {key for key, value in catalog.values.items() if value.source == "stand-in"}
    changes: dict[str, Any] = {
        key: random.choice(some) for key, some in OTHER_VALUES.items() if random.random() < CHANGE
    }
    if random.random() < 0.5:
        skills = [8, 8, 8, 8, 3]
        for skill in random.choices(range(5), (3, 3, 4, 3, 2), k=50 - sum(skills)):
            skills[skill] += 1
        changes["skills"] = ", ".join(f"{count} {letter}" for count, letter in zip(skills, "CESTA", strict=True))
    abilities = sorted(key for key in catalog.values if key.endswith(".ability"))
    for key in random.sample(abilities, random.randint(0, 8)):
        changes[key] = catalog.value(random.choice(abilities)).text
    overlay = {key: value for key, value in changes.items() if key in guesses}
    overlay |= {key: value.text for key, value in catalog.values.items() if value.source == "mine"}
    overlay |= {key: [entry.line for entry in entries] for key, entries in catalog.own.decks.items()}
    more = random.choice((-1, 0, 0, 1))
    for deck in ("yellow", "orange", "red"):
        overlay[deck] = [
            _changed_alert(entry.line, more, random) if entry.source == "stand-in" else entry.line
            for entry in catalog.decks[deck]
        ]
    overlay["layout.drawn"] = _tree(random)
    return overlay


def _changed_alert(text: str, more: int, random: Random) -> str:
    def placement(found: re.Match[str]) -> str:
        count = max(1, min(9, int(found[1]) + more + random.randint(-1, 1)))
        return f"bugs {count} nest {random.choice(NEST_LETTERS)}"

    if "no override" not in text and random.random() < OTHER_ALERT:
        return random.choice(OTHER_ALERTS)
    return re.sub(r"bugs (\d+) nest \w", placement, text)


def _tree(random: Random) -> str:
    """Any map of 27 tiles and six Nests."""
    lengths = [2] * len(NEST_LETTERS)
    for nest in random.choices(range(len(lengths)), (3, 2, 2, 2, 2, 2), k=27 - sum(lengths)):
        lengths[nest] += 1
    tunnels, forks = [], list[str]()
    for letter, length in zip(NEST_LETTERS, lengths, strict=True):
        if forks and (length < 4 or random.random() < 0.4):
            tunnels.append(f"{letter} {length} from {forks.pop(random.randrange(len(forks)))}")
        else:
            tunnels.append(f"{letter} {length}")
            forks += [f"{letter}{tile}" for tile in range(min(2, length - 1), length)]
    return ", ".join(tunnels)
