"""Invented boxes, for measuring. Neither self-play's decks nor the spread that advice plans against come from here.

A box has 0.8 to 1.7 times the stand-ins' Bugs in each colour, dealt out at random over its cards, and a quarter to a
half of its Alerts do other harm. Every Koyashi Baru card does a further harm. The Artifacts lie in other piles. Its
abilities, Tools, Relics, costs, Skill deck and tracks are its own too, within what the rulebook says of them.
"""

import re
from collections import Counter
from random import Random

from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.catalog.settings import SKILL_CARDS
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS

STAND_IN_BUGS = {"yellow": 16, "orange": 45, "red": 48, "koyashi-baru": 65}  # the last is far above its stand-ins'
_SYSTEM = "<teleporter|comm|scanners|computers|sensors>"
_SKILL = "<command|engineering|science|tactical>"
_PATH = "path <A|B|C|D|E|F>"
_RESEARCH = "<|||, research <1 action + 3 science|2 actions + 1 alien>>"
_SETBACKS = [
    *[f"offline {_SYSTEM}"] * 4,
    f"injure <current|next|{_PATH}|current if in tunnels>",
    "discard <1|2|1 everyone|all science|all command|1 random|down 3>",
    f"<<reveal|advance> {_PATH}|find farthest stack, advance 2 there>",
    f"anomaly <override +1|move -1|hand -1|draw -1|repair cost +1|deploy cost +1|no comms|device range -1>{_RESEARCH}",
    "<lose tool|return tunnels|actions -1 next|retreat 2 tunnels|refresh skills, discard 1 shuttle>",
    f"discard <1|2> {_SKILL} <or injure current|together or offline {_SYSTEM}>",
    f"<offline {_SYSTEM} else bugs 2 this nest|find <nest nearest you|smallest nest>, bugs <1|2> there>",
    f"anomaly after <teleport|explore|deploy|override>: <discard 1|bugs 1 this nest>{_RESEARCH}",
]
_BLOWS = [
    "advance<|| if swarm 2| unless any device>",
    f"offline {_SYSTEM}, <discard 1|injure current>",
    f"<destroy <device|artifact> {_PATH}|find device nearest nest, destroy device there>",
    "<hull -1|swarm +1|injure everyone|discard 2 everyone>",
    f"anomaly <swarm +1|swarm +1|new bugs +1|device kills -1|collect cost +1|actions -1|no abilities>{_RESEARCH}",
    "bugs 1 each <artifact|device|stack>",
    f"<discard <2|3> {_SKILL} together|offline {_SYSTEM} plus injure current> or <hull -1|advance>",
    "<find largest stack, double there|find each nest empty, bugs 1 there|find largest nest, advance this path>",
    "bugs <1|2> nest <A|B|C|D|E|F> per <swarm|device|relic|player in tunnels>",
    f"find each player <tunnels|shuttle>, discard 1 {_SKILL} there or injure there",
    f"anomaly <at turn end: <discard 1|bugs 1 this nest>|after collect: <advance 1|bugs 2 this nest>>{_RESEARCH}",
]
_DISASTERS = [
    "<hull -1|swarm +1|injure tunnels|destroy device any>, advance",
    "offline teleporter, offline computers",
    "<double everywhere|offline all|hull -1 or destroy device all|injure everyone, discard down 2 everyone>",
]
_HARMS = {"yellow": _SETBACKS, "orange": _SETBACKS[2:] + _BLOWS, "red": _DISASTERS, "koyashi-baru": _BLOWS}
_OVERRIDE = "<|||||||, override <2|4|CCT|CCA>>"  # the rules say that the cost is usually 3 Command
_ARTIFACT_RIDER = "<|||||, <bugs <1|2> this nest|advance this path|discard 1 or injure current>>"
_EMPTY_TILES = [
    *["nothing"] * 3,
    *["bugs <1|1|2|3> <near|far>"] * 2,
    "advance<|| this path>",
    "alert",
    f"<injure current|discard 1|offline {_SYSTEM}|discard 1 {_SKILL} or injure current|end turn|retreat 2 current>",
    "<draw 1|draw 2|heal current|reveal touching|draw tool|actions +1|look touching|repair any>",
    "<bugs <2|3> this nest|bugs 1 this nest per swarm|find each nest there, bugs 1 there>",
]
# Every option keeps the part of the ability that the rulebook gives.
_ABILITIES = {
    "admiral": "<at turn start: draw 1|1 action: draw 1 everyone here|draw +<1|2>|1 action once a turn: pick 2>",
    "first-officer": "<wild command|pass actions <1|3>|1 command once a turn: actions +1|after override: draw <1|2>>",
    "sympathizer": "<1 action: <pull 2 within 6|lure 1 anywhere|push 2 within 3>|at turn end: pull 1 this path>",
    "tactical-officer": "<deploy adjacent|deploy cost -1|after deploy: <activate here|draw 2>|tactical as engineering>",
    "telepath": "<share any discounts|share cards|share cards here; share discounts|once a turn: trade 2 anyone>",
    "crewman": "dealt tools 1; instead of <injury: return current<|, discard all, draw 3>|bug injury: kill all here>",
    "counselor": "<two alike as one|wild <alien|command>|once a turn: discard 2 at most, draw as many>",
    "medical-officer": "<1 action: heal <anyone|everyone here>|once a turn: heal here|1 action: heal here, draw 1>",
    "scholar": f"<1 action: recover 1|once a turn: recover 1 {_SKILL}|at turn <start|end>: pick 1|remote draw>",
    "cyborg": "<kill +<1|2>|kill +1; through bugs|instead of bug injury once a turn: nothing|after move: kill 1 here>",
    "teleporter-chief": "<free teleports <1|1|3>|free teleports 1; haul devices by teleport>",
    "chief-engineer": "haul devices<|; haul devices by teleport>; <repair actions -1|repair cost -1|remote repair>",
    "hacker": "<1 action: <reveal touching|look any|kill 1 within 3|collect 1 adjacent>|once a turn: look frontier>",
    "ensign": "<free comms <2|3>|free: give 1 anyone|1 action: trade 3 anyone|at turn end: draw 1 anyone>",
    "hologram": "no tools; no artifacts; <immune|no injuries|ignored|immune; no kills|no injuries; two as one>",
    "janitor": "<repair cost free|use offline systems|repair with any; repair actions -1|1 action: repair any>",
    "weapons-officer": "<1 action: kill <1|2> within <2|3>|once a turn: activate any|after injury: kill all here>",
}
_TOOLS = [
    "<medkit|stim> = heal <here|anyone|current, actions +1>",
    "scanner = <reveal touching|reveal frontier|look any, look any>",
    "<jet boots = move <3|5>|beacon = <teleport|summon anyone|return current>>",
    "toolkit = <repair any|1 action: repair any|discount 3 engineering / discount 2 engineering>",
    "rifle = kill <2|3> within <2|4> / kill <1|2> within 2",
    "<shield = instead of injury: nothing|jammer = <cancel alert|bury alert>>",
    "<decoy = lure <2|3> within 4|repeller = push 3 within 3|net = freeze within 4>",
    f"data pad = <draw 2|pick 2 / pick 1|recover 1|discount 2 {_SKILL}>",
    "<grapple = collect 1 within 2|rations = actions +<1|2> / actions +1>",
]
_RELICS = [
    "lens = device <kills +1|range +<1|3>>",
    "claw = <kill +<1|2>|1 action + 1 <alien|tactical>: kill <2|3> within 3>",
    "map = <move +<1|2>|through bugs|1 action + 1 alien: reveal frontier>",
    "archive = <hand +<1|2>|draw +1|remote draw|after collect: draw 1>",
    "salve = <remote heal|ignore injury|1 alien: heal here>",
    f"glyph = <wild alien|alien as {_SKILL}|two alike as one>",
    f"tablet = <discount 1 {_SKILL}|override -1|deploy cost -1>",
    "musk = 1 action + 1 alien: <push 2 anywhere|freeze anywhere|halt this path>",
    "gate = <free teleports 1|free comms 2|haul devices by teleport>",
    "core = <repair actions -1|remote repair|remote research|remote activate>",
    "chime = <1 action + 2 alien: discard alert|2 alien: actions +1|1 action + 1 alien: hull +1>",
]
# A move covers at least 2, since the Example of Play walks to either location of the next tile.
_RULES = {
    "move": "<2|2|2|3>",
    "kills": "<1|1|1|1|2>",
    "heal": "<1 action|1 action|2 actions|1 action + 1 science>",
    "research": "<1|1|2> action + <2 science|3 science|1 science + 1 alien|2 science + 1 alien|2 alien>",
    "computers.draw": "<1|2|2|2|2|3|3|4>",
    "comm.cards": "<1|1|2>",
    "pass.cards": "<1|1|2|3>",
    "tool-use.actions": "<0|0|1>",
    "repair.actions": "<1|2|2>",
    **{
        f"repair.{system}": "<<1|2|2|3> engineering|<1|2> engineering + 1 <command|science|tactical>>"
        for system in ("comm", "scanners", "computers", "sensors")
    },
    "max-swarm": "<4|5|6|6|8>",
    "track.swarm": "<<5|6|7|8> <11|12|13|14>|<4|5|6|7> <9|10|11|12> <14|15|16|17>|<3|4> <7|8> <11|12> <15|16>>",
    "track.relics": "<<4|5|6> <10|11|12>|<2|3|4> <7|8|9> <12|13|14>|<1|2|3> <5|6> <9|10> <13|14>>",
}


def strange_box(seed: int, catalog: Catalog) -> dict[str, str | list[str]]:
    """The keys of a catalog file. The cards that the rulebook prints are in every box."""
    random = Random(f"strange box {seed}")
    harshness, other_share = random.uniform(0.8, 1.7), random.uniform(0.25, 0.5)
    box = {deck: [card.line for card in cards if card.source == "rulebook"] for deck, cards in catalog.decks.items()}
    for deck, bugs in STAND_IN_BUGS.items():
        size = len(catalog.decks[deck])
        harms = [_spelled(random.choice(_HARMS[deck]), random) for _ in range(round(other_share * size))]
        bugs = round(harshness * bugs) - _total(box[deck] + harms, "bugs")
        lines = harms + [_swarm(n, random) for n in _piles(bugs, size - len(box[deck] + harms), random)]
        if deck == "koyashi-baru":
            lines = [f"{_spelled(random.choice(_SETBACKS), random)}, {line}" for line in lines]
        box[deck] += [line + _spelled(_OVERRIDE, random) * (deck != "red") for line in lines]
    piles = _piles(ARTIFACT_TOKENS - _total(box["tiles"], "artifacts"), random.randint(8, 12), random)
    box["tiles"] += [_spelled(f"artifacts {count} <near|far>{_ARTIFACT_RIDER}", random) for count in piles]
    box["tiles"] += [_spelled(random.choice(_EMPTY_TILES), random) for _ in catalog.decks["tiles"][len(box["tiles"]) :]]
    box["tools"] *= random.randint(1, 3)
    tools = [_spelled(tool, random) for tool in _TOOLS] * 2  # spelled first, since the copies of a name have one text
    box["tools"] += random.sample(tools, len(catalog.decks["tools"]) - len(box["tools"]))
    box["relics"] = [_spelled(relic, random) for relic in random.sample(_RELICS, len(catalog.decks["relics"]))]
    values = {key: _spelled(pattern, random) for key, pattern in _RULES.items()}
    values |= {f"{role}.ability": _spelled(pattern, random) for role, pattern in _ABILITIES.items()}
    values["computers.cost"] = "2 actions" if values["computers.draw"] == "4" else "1 action"
    return {**box, **values, "skills": _skills(random)}


def _total(lines: list[str], noun: str) -> int:
    return sum(int(count) for line in lines for count in re.findall(rf"{noun} (\d+)", line))


def _skills(random: Random) -> str:
    """Every Artifact takes a Science, so that is never scarce."""
    science, alien = random.randint(10, 15), random.randint(3, 10)
    rest = SKILL_CARDS - science - alien
    command, tactical = (rest // 3 + random.randint(-1, 2) for _ in range(2))
    return f"{command} C, {rest - command - tactical} E, {science} S, {tactical} T, {alien} A"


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
