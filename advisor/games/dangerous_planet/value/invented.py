"""Invented boxes for self-play. The arena measures on those of ``boxes/strange.py``, written without sight of these.

In a text here, ``[a|b]`` is one of its options, and a word in capitals one of ``WORDS``.
"""

import math
import re
from collections import Counter
from random import Random
from typing import Any

from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.codes import MAX_TOOLS
from advisor.games.dangerous_planet.model.names import NEST_LETTERS

SCALES, OTHER_SHARES = (0.7, 1.8), (0.2, 0.55)  # a little past the spread that advice plans against
MEAN_BUGS = {"yellow": 1.1, "koyashi-baru": 3.5, "orange": 2.7, "red": 8.0}  # on a card, at a scale of 1
WORDS = {
    "NEST": "[A|B|C|D|E|F]",
    "SYSTEM": "[teleporter|comm|scanners|computers|sensors]",
    "SKILL": "[command|engineering|science|tactical]",
    "LIMIT": "[1 action|1 action|1 action once a turn|once a turn|1 action + 1 SKILL|1 SKILL once a turn]",
}
MILD = (
    *["offline SYSTEM"] * 5,
    *("injure [current|next|path NEST]", "injure current [if in tunnels|unless in shuttle]", "return current"),
    *("discard [1|2|2|1 everyone|1 random|2 random|down 2|all SKILL|2 together]", "discard 2", "lose tool"),
    *("[reveal|advance] path NEST", "advance 1", "actions -1 next", "discard 1 SKILL or injure current"),
    *("anomaly [override +1|hand -1|move -1]", "anomaly [draw -1|deploy cost +1|repair cost +1|no sensors|no comms]"),
    *("offline SYSTEM else bugs 2 nest NEST", "find nest [nearest you|most bugs|fewest bugs], bugs 2 there"),
)
GRAVE = (
    *("advance", "advance", "advance 2", "hull -1", "swarm +1", "injure tunnels", "discard [2 everyone|all]", "alert"),
    *("destroy device [any|path NEST]", "find device nearest nest, destroy device there", "offline teleporter"),
    *("destroy artifact [any|path NEST]", "bugs 1 each [player|stack|device]", "bugs [1|2] path NEST"),
    *("reveal each path", "find largest stack, double there", "bugs 1 nest NEST per [swarm|player|device]"),
    *("anomaly [swarm +1|actions -1|new bugs +1|collect cost +1]", "hull -1 or bugs 4 nest NEST"),
    "anomaly [teleport actions +1|device range -1|device kills -1|no overrides|no teleports]",
    "anomaly [no firing|no abilities|no discounts|no tools|no relics|no healing|no deploys|move only 1]",
    "anomaly [after [explore|collect]: bugs 1 [near|nest NEST]|after teleport: discard 1|at turn end: bugs 1 nest A]",
    *("discard 2 SKILL together or advance", "find each nest empty, bugs 1 there", "return tunnels"),
)
DIRE = ("hull -1", "advance", "advance", "swarm +1", "offline all", "injure everyone", "destroy device all")
OTHERS = {"yellow": MILD, "koyashi-baru": GRAVE, "orange": MILD + GRAVE, "red": DIRE}
PILES = (1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4)  # of Artifacts
TILES = (
    *["nothing"] * 6,
    *["bugs [1|1|2|3] [near|far]"] * 5,
    *("advance", "advance [1|this path]", "alert", "alert", "injure current", "draw [1|2]", "draw [1|2|tool]"),
    *("discard [1|1 random]", "bugs 2 [nest NEST|this nest]", "offline [any|teleporter]", "return current"),
    *("[actions +1|heal current|look touching]", "[end turn|retreat 2|actions -1]"),
)
POWERS = (
    *("kill [1|2|3|all] [here|adjacent|within 3]", "[push|lure] 2 within 3", "freeze within [2|4]", "activate any"),
    *("heal [here|anyone|current]", "[reveal|look] [touching|frontier]", "move [2|3|4]", "teleport", "swap places"),
    *("draw [1|2]", "pick 1", "recover 1", "give 1 anyone", "take 1 anyone", "discard 2 at most, draw as many"),
    *("repair any", "research any", "collect 1 [adjacent|within 3]", "fetch device", "[swap alerts|look 2 alerts]"),
)
MODIFIERS = (
    *("move +1", "kill +[1|2]", "hand +[1|2]", "draw +1", "override -1", "[collect|deploy|research|repair] cost -1"),
    *("repair actions -1", "free [teleports|comms] 1", "remote [activate|repair|research|draw|heal]", "through bugs"),
    *("wild alien", "alien as SKILL", "[tactical|engineering] as [science|command]", "ignore injury", "two as one"),
    *("after [collect|explore|deploy|kill|repair|override]: draw 1", "discount 1 SKILL", "deploy adjacent"),
)
ABILITIES = (
    *MODIFIERS,
    *["LIMIT: POWER"] * 12,
    *("kill all", "[immune|no injuries|ignored]", "free teleports 2", "pass actions [1|2|3]", "override out of turn"),
    *("share [discounts|any discounts|cards here]", "haul devices", "repair with any", "use offline systems"),
    *("at turn start: draw 1", "after [kill|collect] once a turn: actions +1", "after any [research|repair]: draw 1"),
    *("instead of injury [may: discard 2|once a turn: return current]", "once a game: cancel alert", "dealt tools 1"),
)
RELICS = (
    *MODIFIERS,
    *["1 action + 1 alien: POWER"] * 6,
    *(
        "device kills +1",
        "device range +[1|2]",
        "[actions +1|swarm -1]",
        "once a game: [hull +1|halt all|cancel alert]",
    ),
)
TOOLS = (
    *["POWER"] * 6,
    *("POWER / POWER", "POWER / POWER", "1 action: POWER", "discount 2 SKILL", "actions +1", "bonus move +2"),
    *("[cancel alert|hull +1|halt all|actions +2|kill all within 4], single use", "instead of injury: nothing"),
)
VALUES = {
    "move": "[1|2|3|3]",
    "kills": "2",
    "computers.cost": "2 actions",
    "computers.draw": "[1|1|3]",
    "comm.actions": "2",
    "comm.cards": "2",
    "pass.cards": "[2|3]",
    "tool-use.actions": "1",
    "repair.actions": "[1|1|3]",
    **{f"repair.{system}": "[E|EE|EEE|ET|ES|CE]" for system in ("comm", "scanners", "computers", "sensors")},
    "research": "[1 action|2 actions] + [1 science|2 science|3 science|2 alien|2 science + 1 alien]",
    "heal": "[2 actions|1 action + 1 science]",
    "max-swarm": "[4|5]",
    "track.swarm": "[3|4|5|6|7] [8|9|10|11|12] [13|14|15|16|13 17]",
    "track.relics": "[2|3|4|5] [6|7|8|9] [10|12|14|11 15]",
    "ruling.bugs-enter": "near",
    "ruling.opening-anomalies": "discard",
}
# The chance that a value is changed. One that makes the game far harder or easier is changed more seldom.
CHANGE, CHANGES = 0.45, {"computers.cost": 0.03, "comm.actions": 0.04, "move": 0.15, "computers.draw": 0.25}
CHANGES |= dict.fromkeys(("kills", "comm.cards", "tool-use.actions", "ruling.bugs-enter"), 0.2)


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
    values = {key: _spelled(text, random) for key, text in VALUES.items() if random.random() < CHANGES.get(key, CHANGE)}
    skills = Counter([*"CEST" * 8, *"AAA", *random.choices("CESTA", (3, 3, 4, 3, 2), k=15)])
    values["skills"] = ", ".join(f"{count} {letter}" for letter, count in skills.items())
    values |= {key: _pick(ABILITIES, random) for key in catalog.values if key.endswith(".ability")}
    values = {key: text for key, text in values.items() if catalog.values[key].source == "stand-in"}
    decks |= {"tiles": _tiles(catalog, random), "tools": _tools(catalog, random), "relics": _relics(catalog, random)}
    return entered(catalog) | values | decks


def entered(catalog: Catalog) -> dict[str, Any]:
    """The owner's overlay, with dotted keys."""
    values: dict[str, Any] = {key: value.text for key, value in catalog.values.items() if value.source == "mine"}
    return values | {key: [entry.line for entry in entries] for key, entries in catalog.box.own.decks.items()}


def _pick(texts: tuple[str, ...], random: Random) -> str:
    return _spelled(random.choice(texts), random)


def _spelled(text: str, random: Random) -> str:
    def option(match: re.Match[str]) -> str:
        return random.choice(match[1].split("|") if match[1] else POWERS) if match[0] not in WORDS else WORDS[match[0]]

    while (spelled := re.sub(rf"\[([^][]*)]|POWER|{'|'.join(WORDS)}", option, text)) != text:
        text = spelled
    return text


def _kept(catalog: Catalog, deck: str) -> list[str]:
    return [card.line for card in catalog.decks[deck] if card.source != "stand-in"]


def _tools(catalog: Catalog, random: Random) -> list[str]:
    kept = _kept(catalog, "tools")
    kinds = [f"tool {number} = {_pick(TOOLS, random)}" for number in range(random.randint(4, 8))]
    return kept + random.choices(kinds + kept[:1], k=max(0, MAX_TOOLS - len(kept)))


def _relics(catalog: Catalog, random: Random) -> list[str]:
    kept = _kept(catalog, "relics")
    texts = random.sample(RELICS, len(catalog.decks["relics"]) - len(kept))
    return kept + [f"relic {number} = {_spelled(text, random)}" for number, text in enumerate(texts)]


def _tiles(catalog: Catalog, random: Random) -> list[str]:
    """The stand-ins' Artifacts are laid in new piles."""
    guesses = [card.line for card in catalog.decks["tiles"] if card.source == "stand-in"]
    artifacts, tiles = sum(map(int, re.findall(r"artifacts (\d+)", " ".join(guesses)))), []
    for room in range(len(guesses), 0, -1):
        pile = max(math.ceil(artifacts / room), min(artifacts, random.choice(PILES)))
        guarded = ", bugs 1 [near|far]" * (random.random() < 0.06)
        tiles.append(_spelled(f"artifacts {pile} [near|far]{guarded}", random) if pile else _pick(TILES, random))
        artifacts -= pile
    return _kept(catalog, "tiles") + tiles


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
