"""Invented boxes, for measuring. Neither self-play's decks nor the spread that advice plans against come from here.

A box has 0.8 to 1.7 times the stand-ins' Bugs in each colour, dealt out at random over its cards, and a quarter to a
half of its Alerts do other harm. Every Koyashi Baru card does a further harm. The Artifacts lie in other piles.
"""

from collections import Counter
from random import Random

from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS

STAND_IN_BUGS = {"yellow": 16, "orange": 45, "red": 48, "koyashi-baru": 65}  # the last is far above its stand-ins'
_SYSTEM = "offline <teleporter|comm|scanners|computers|sensors>"
_PATH = "path <A|B|C|D|E|F>"
_SETBACKS = [
    *[_SYSTEM] * 4,
    f"injure <current|next|{_PATH}>",
    "discard <1|2|1 everyone|all science|all command>",
    f"<reveal|advance> {_PATH}",
    "anomaly <override +1|move -1|hand -1|draw -1|repair cost +1|deploy cost +1>",
    "<lose tool|return tunnels|actions -1 next>",
]
_BLOWS = [
    "advance",
    f"{_SYSTEM}, <discard 1|injure current>",
    f"destroy <device|artifact> {_PATH}",
    "<hull -1|swarm +1|injure everyone|discard 2 everyone>",
    "anomaly <swarm +1|new bugs +1|device kills -1|collect cost +1|actions -1>",
    "bugs 1 each <artifact|device|stack>",
]
_DISASTERS = ["<hull -1|swarm +1|injure tunnels|destroy device any>, advance", "offline teleporter, offline computers"]
_HARMS = {"yellow": _SETBACKS, "orange": _SETBACKS[2:] + _BLOWS, "red": _DISASTERS, "koyashi-baru": _BLOWS}
_EMPTY_TILES = [
    *["nothing"] * 3,
    *["bugs <1|1|2|3> <near|far>"] * 2,
    "advance",
    "alert",
    f"<injure current|discard 1|{_SYSTEM}>",
    "<draw 1|draw 2|heal current|reveal touching>",
]


def strange_box(seed: int, catalog: Catalog) -> dict[str, list[str]]:
    """The Alerts and the tiles, as the keys of a catalog file. The cards that the rulebook prints are in every box."""
    random = Random(f"strange box {seed}")
    harshness, other_share = random.uniform(0.8, 1.7), random.uniform(0.25, 0.5)
    box = {deck: [card.line for card in cards if card.source == "rulebook"] for deck, cards in catalog.decks.items()}
    for deck, bugs in STAND_IN_BUGS.items():
        size, printed = len(catalog.decks[deck]), box[deck]
        harms = [_spelled(random.choice(_HARMS[deck]), random) for _ in range(round(other_share * size))]
        bugs = round(harshness * bugs) - _total(printed, "bugs")
        box[deck] = printed + harms + [_swarm(n, random) for n in _piles(bugs, size - len(printed + harms), random)]
    box["koyashi-baru"] = [f"{line}, {_spelled(random.choice(_SETBACKS), random)}" for line in box["koyashi-baru"]]
    piles = _piles(ARTIFACT_TOKENS - _total(box["tiles"], "artifacts"), random.randint(8, 12), random)
    box["tiles"] += [_spelled(f"artifacts {count} <near|far>", random) for count in piles]
    box["tiles"] += [_spelled(random.choice(_EMPTY_TILES), random) for _ in catalog.decks["tiles"][len(box["tiles"]) :]]
    return {deck: box[deck] for deck in (*STAND_IN_BUGS, "tiles")}


def _total(lines: list[str], noun: str) -> int:
    return sum(int(line.split()[1]) for line in lines if line.startswith(noun))


def _piles(total: int, count: int, random: Random) -> list[int]:
    """Each has at least one."""
    return list(Counter([*range(count), *random.choices(range(count), k=max(0, total - count))]).values())


def _swarm(bugs: int, random: Random) -> str:
    if bugs > 9:
        each, rest = divmod(bugs, 6)
        return f"bugs {each} each nest" + f", bugs {rest} nest {random.choice('ABCDEF')}" * bool(rest)
    parts = _piles(bugs, min(bugs, random.choice((1, 1, 1, 2, 2, 3))), random)
    return ", ".join(
        f"bugs {count} nest {nest}" for count, nest in zip(parts, random.sample("ABCDEF", 6), strict=False)
    )


def _spelled(pattern: str, random: Random) -> str:
    """Each ``<a|b>`` becomes one of its options, the innermost first."""
    while (end := pattern.find(">")) >= 0:
        start = pattern.rindex("<", 0, end)
        pattern = pattern[:start] + random.choice(pattern[start + 1 : end].split("|")) + pattern[end + 1 :]
    return pattern
