"""How the network is trained, and the boxes that it learns from.

No owner has our stand-ins, so nearly every game is played with an invented box. Whatever the owner has entered stays.
"""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from advisor.cards.box import Box
from advisor.cards.edits import entries
from advisor.cards.file import nested
from advisor.games.insecta.model.grid import NAMES, RESOURCES
from advisor.network.recipe import Recipe, Stage

# Greedy play already looks at all that the next Path may show, and costs a fraction of a search. A game gives only some
# forty examples, all from one box, so the network overfits if it learns fast from few games.
TUNING = Recipe(
    (Stage(1200, 0, 4e-4, 100, decay=0.85, reuse=6), Stage(2000, 0, 3e-4, 300, reuse=6), Stage(0, 0, 8e-5)),
    widths=(128, 32),
    replay=80_000,
    calibration_games=340,
    efforts=(30,),
)
FROM_SCRATCH = TUNING._replace(
    stages=tuple(stage._replace(reuse=3) for stage in (Stage(50_000, 0, 1e-3), *TUNING.stages)), replay=400_000
)

AS_IT_IS = 0.06  # the share of the games with the reference box
AS_ENTERED = 0.4  # and with an owner's
INVENTED_DECK = 0.7

Weighted = Mapping[Any, float]

VALUES: dict[str, Weighted] = {  # None leaves a value as it is
    "start.water": {2: 1, 3: 3, 4: 3, 5: 3, 6: 1.5, 8: 0.5},
    "start.meat": {None: 8, 1: 0.5, 2: 2, 4: 1},
    "start.backpack": {None: 4, "nothing": 1, "food": 2, "wood, food": 2, "wood, wood, mud, food, food, food": 1},
    "start.column": {None: 4, 1: 1, 3: 1, 5: 0.5},
    "limit.days": {2: 0.3, 3: 4, 4: 4, 5: 1.5},
    "limit.soft": {None: 4, 3: 1, 4: 2, 8: 1},
    "limit.hard": {None: 4, 5: 1, 6: 1, 10: 1},
    "limit.water": {None: 4, 5: 1, 6: 1, 8: 1},
    "night.always": {None: 8, "nothing": 1, "threat, threat": 1, "threat, lose 1 water": 1, "lose 1 any, insect": 1},
    "night.exposed": {None: 6, "nothing": 1, "lose 2 water": 1.5, "lose 2 any": 1, "threat": 1, "lose 1 food": 0.5},
    "night.overloaded": {None: 4, "lose 2 any": 1, "nothing": 1},
    "action.fire": {None: 4, "pay 2 wood, fire": 1, "pay 1 any, fire": 1},
    "action.shelter": {None: 4, "pay 2 wood, shelter": 1, "pay 1 mud, pay 1 any, shelter": 1},
    "action.backtrack": {None: 5, "pay 2 any, gain 1 any, token": 1, "gain 1 any, token": 0.5, "nothing": 1},
    "boat.goods": {None: 12, "wood, water, food, flower, mushroom": 1, "wood, water, food, mud": 0.5},
    "terrain.hill": {None: 12, "remove token": 1, "look": 0.5},
    "rules.shore": {None: 3, "on": 1},
    "rules.water": {None: 12, "off": 1},
    "rules.tipi": {None: 6, "each tipi touches water": 1, "no tipi touches tipi, no tipi touches skull": 1},
    "rules.skull": {None: 8, "at most 1 skull in each row": 1, "at least 6 skull on the map": 1},
}
SIZES = {7: 20, 8: 1}
COSTS = {"any": 3, "water": 1, **{NAMES[good]: 2 for good in RESOURCES}}
REWARDS = {"nothing": 4, "gain 1 water": 5, "destiny": 4, "gain 1 meat": 2, "gain 1 food": 1, "gain 1 any": 1}
REWARDS |= {"gain 2 water": 1, "look": 1, "move 1 insect": 1}
PENALTIES = {"lose 1 water": 8, "lose 1 any": 4, "lose 2 water": 2, "lose 1 food": 1, "ranidae": 2, "insect": 2}
PENALTIES |= {"threat": 1, "nothing": 1, "lose 1 meat": 1, "insect east": 1, "clear path centre": 1}
THREATS = (
    "monster, pay 2 any, nightly lose 1 food",
    "monster, pay 1 wood, nightly lose 1 water",
    "monster, pay 3 any, nightly lose 1 water",
    "monster, nightly lose 1 any",
    "lose 1 water",
    "lose 2 water",
    "lose 2 any",
    "ranidae, lose 1 meat",
    "clear path near the crew",
    "pay 2 any, always 1 more toll",
    "pay 1 mud, always 2 less backpack",
    "monster, pay 2 any, when guessing wrong, lose 1 water",
)
POWERS = (
    "gain 1 water",
    "gain 2 water",
    "gain 1 food",
    "gain 1 any",
    "gain 2 any",
    "gain 1 meat",
    "move 1 insect",
    "look",
    "look far",
    "scout",
    "trade",
    "calm",
    "remove token",
    "kill monster",
)
LASTING = (
    "always 1 less toll",
    "always 2 more backpack",
    "always explore diagonally",
    "always 1 less to guess",
    "when exploring wood, gain 1 wood",
    "when exploring hill, look",
    "when guessing right, gain 1 meat",
    "at dawn, gain 1 water",
)


def training_box(box: Box, random: Random) -> Box:
    own = entries(box)
    if random.random() < (AS_ENTERED if own else AS_IT_IS):
        return box
    changes = {key: value for key, some in VALUES.items() if (value := _draw(some, random)) is not None}
    if not {"map.rows", "map.columns"} & set(own):
        changes |= dict.fromkeys(("map.rows", "map.columns"), _draw(SIZES, random))
    harshness = random.random() ** 2
    decks: dict[str, tuple[int, Callable[[], str]]] = {
        "challenges": (random.randint(8, 18), lambda: _challenge(harshness, random)),
        "threats": (random.randint(1, 5), lambda: random.choice(THREATS)),
        "destiny": (random.randint(1, 6), lambda: random.choice(POWERS)),
        "characters": (random.randint(1, 3), lambda: _ability(("exhaust, pay 1 any, ", "exhaust, "), random)),
        "gear": (random.randint(1, 3), lambda: _ability(("",), random)),
    }
    for deck, (size, text) in decks.items():
        if random.random() < INVENTED_DECK:
            changes[deck] = [f"{deck} {number} = {text()}" for number in range(size)]
    return box.with_overlay(nested(changes | own))


def _draw(weights: Weighted, random: Random) -> Any:
    return random.choices(list(weights), list(weights.values()))[0]


def _challenge(harshness: float, random: Random) -> str:
    def is_harsh() -> bool:
        return random.random() < 0.05 + 0.4 * harshness

    paths = _draw({1: 0.3, 2: 2, 3: 5, 4: 3, 5: 0.5}, random)
    penalties = ", ".join(_draw(PENALTIES, random) for _ in range(1 + is_harsh()))
    cost, reward = f"{1 + is_harsh()} {_draw(COSTS, random)}", _draw(REWARDS, random)
    return f"{paths} paths, pay {cost}, then {reward}, else {penalties}"


def _ability(prices: tuple[str, ...], random: Random) -> str:
    return random.choice(LASTING) if random.random() < 0.3 else random.choice(prices) + random.choice(POWERS)
