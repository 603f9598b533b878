"""What is in the box: the rulebook's numbers and the reference catalog's, typed a second time."""

from collections import Counter
from typing import NamedTuple


class Role(NamedTuple):
    discounts: str
    actions: int = 4
    hand_size: int = 6


class Price(NamedTuple):
    actions: int
    skills: str


class Gun(NamedTuple):
    range: int
    kills: int


ROLES = {
    "Admiral": Role("CC"),
    "First Officer": Role("CT"),
    "Sympathizer": Role("AA"),
    "Tactical Officer": Role("TT"),
    "Telepath": Role(""),
    "Crewman": Role("T"),
    "Counselor": Role("", hand_size=8),
    "Medical Officer": Role("CS"),
    "Diplomat": Role("C"),
    "Scholar": Role("CST", hand_size=7),
    "Science Officer": Role("SS"),
    "Cyborg": Role("", actions=5, hand_size=7),
    "Teleporter Chief": Role("E"),
    "Chief Engineer": Role("EE"),
    "Hacker": Role("ET"),
    "Ensign": Role("", hand_size=4),
    "Hologram": Role("ET", actions=5, hand_size=8),
    "Janitor": Role("", hand_size=5),
    "Weapons Officer": Role("ET"),
    "Soldier": Role("CT"),
    "Spy": Role("A", hand_size=7),
}

BUGS = 40
ARTIFACTS = 18
SKILLS = Counter(C=11, E=11, S=12, T=11, A=5)
TOOLS = Counter({"grenade": 3, "medkit": 2, "probe": 2, "jump pack": 1, "multitool": 1})
RELICS = (
    "device-kills",
    "device-range",
    "extra-kill",
    "extra-move",
    "bigger-hand",
    "self-heal",
    "extra-draw",
    "alien-command",
)

TARGETS = {"novice": 13, "normal": 15, "veteran": 17, "insane": 18}
SWARM_SPACES = (6, 12, 16)
RELIC_SPACES = (3, 8, 13)
TOP_SWARM = 6

RESEARCH = Price(1, "AS")
REPAIRS = {
    "teleporter": Price(2, "EE"),
    "comm": Price(2, "EE"),
    "computers": Price(2, "EE"),
    "scanners": Price(2, "ET"),
    "sensors": Price(2, "ES"),
}

DEVICES = {
    "zapper": Price(1, "TT"),
    "blaster": Price(1, "CTT"),
    "railgun": Price(2, "CTTT"),
    "stasis field": Price(1, "EEE"),
    "force field": Price(1, "E"),
    "shock field": Price(1, "CEEEE"),
}
GUNS = {"zapper": Gun(3, 3), "blaster": Gun(6, 2), "railgun": Gun(9, 3)}
FIELD_RANGE = 6
SHOCK_PUSH = 2
FORCE_FIELD_STRENGTH = 4

YELLOW = (
    "bugs 1 nest A",
    "bugs 1 nest D",
    "bugs 2 nest B",
    "bugs 2 nest C",
    "bugs 2 nest E",
    "bugs 2 nest F",
    "bugs 3 nest A",
    "bugs 3 nest D",
    "offline teleporter",
    "offline comm",
    "offline scanners",
    "offline sensors",
    "injure current",
    "discard 2",
    "anomaly override +1",
)
ORANGE = (
    "bugs 6 nest A",
    "bugs 3 nest B",
    "bugs 4 nest C",
    "bugs 3 nest D",
    "bugs 4 nest E",
    "bugs 3 nest F",
    "bugs 2 nest B, bugs 2 nest E",
    "bugs 2 nest C, bugs 2 nest F",
    "bugs 1 each nest",
    "injure current, bugs 2 nest E",
    "offline computers",
    "offline teleporter, bugs 2 nest D",
    "offline comm, bugs 2 nest A",
    "advance",
    "offline scanners, bugs 2 nest C",
    "anomaly swarm +1",
    "anomaly move -1",
)
RED = (
    "bugs 2 each nest",
    "bugs 3 each nest",
    "swarm +1, advance",
    "hull -1, advance",
    "offline teleporter, bugs 1 each nest",
    "offline computers, bugs 2 each nest",
)
KOYASHI_BARU = tuple(
    f"bugs {int(card[5]) + 1}{card[6:]}" if card.startswith("bugs") else f"{card}, bugs 1 nest A" for card in YELLOW
)

SPORES = "at turn end: bugs 1 nest C"  # an Anomaly that this box lacks
DODGE = "instead of injury may: discard 2"  # another
WHISTLE = "whistle = cancel alert / cancel any alert"  # a Tool that it lacks

TILES = Counter(
    {
        "artifacts 1 near": 3,
        "artifacts 1 far": 3,
        "artifacts 2 near": 2,
        "artifacts 2 far": 1,
        "artifacts 3 near": 1,
        "artifacts 3 far": 1,
        "bugs 1 far": 2,
        "bugs 2 far": 1,
        "advance": 2,
        "alert": 2,
        "injure current": 1,
        "draw 2": 2,
        "nothing": 6,
    }
)


class Alert(NamedTuple):
    colour: str
    text: str


def alert_cards(variants):
    """Every Alert that the variants allow in the deck."""
    colours = {"yellow": KOYASHI_BARU if "koyashi-baru" in variants else YELLOW, "orange": ORANGE, "red": RED}
    if "quick-game" in variants:
        del colours["orange"]
    return [Alert(colour, text) for colour, cards in colours.items() for text in cards]


def alert_backs(variants):
    """The colours of a full deck, from the top."""
    yellow = 5 if "advanced-quick-game" in variants else 15
    orange = 0 if "quick-game" in variants else 17
    return ["yellow"] * yellow + ["orange"] * orange + ["red"] * 6
