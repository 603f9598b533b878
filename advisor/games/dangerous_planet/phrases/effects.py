"""The phrase of each operation, such as ``bugs 3 nest A``: one spelling out, many in."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    EVERY,
    MAX_HAND,
    NOWHERE,
    Cause,
    Do,
    Mod,
    Scope,
    Way,
)
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.phrases.modifiers import (
    MAX_CHANGE,
    MODIFIERS,
    SET_UP_MODS,
    modifier_text,
    parse_modifier,
)
from advisor.games.dangerous_planet.phrases.templates import Phrase, Phrasebook, check_amount, fill, tidy

MAX_DISTANCE = 60  # no two locations are farther apart
_MOST = {Do.BUGS: BUG_TOKENS, Do.KILL: BUG_TOKENS, Do.ARTIFACTS: ARTIFACT_TOKENS, Do.LOOK_AHEAD: 3}
_MOST |= dict.fromkeys((Do.DISCARD, Do.DRAW, Do.PICK, Do.RECOVER, Do.DISCARD_AT_RANDOM, Do.DISCARD_DOWN), MAX_HAND)
_MOST[Do.PASS] = MAX_HAND
_MOST |= dict.fromkeys((Do.LURE, Do.PULL, Do.MOVE, Do.PUSH, Do.RETREAT), MAX_DISTANCE)

# The field of an Op that each slot fills.
_FIELDS = {"N": "n", "+N": "n", "SKILL": "item"} | dict.fromkeys(("X", "R", "SYSTEM", "DEVICE", "SEAT", "PLACE"), "arg")


class Names(NamedTuple):
    """Reads and prints the seats and locations of one game. The readers raise ``InputError``."""

    seat: Callable[[str], int]
    seat_name: Callable[[int], str]
    location: Callable[[str], int]
    location_name: Callable[[int], str]


# The ends of phrases, with the scope and argument of each. In these tables "|" parts a spelling from its aliases.
Endings = dict[str, tuple[Scope, int]]


def _scopes(**endings: str) -> Endings:
    return {ending: (Scope[scope], 0) for scope, ending in endings.items()}


_THERE = _scopes(THERE="there")
_PATHS = _scopes(PATH="path X", THIS_PATH="this path")
_OTHERS = _THERE | _scopes(
    NEXT="next",
    ALL="everyone|all",
    ANY="anyone|any",
    HERE="here",
    SHUTTLE="shuttle|everyone shuttle",
    TUNNELS="tunnels|everyone tunnels",
    PATH="path X|everyone path X",
    THIS_PATH="this path|everyone this path",
    OTHERS="others",
    ALL_HERE="everyone here",
    SEAT="seat SEAT",
)
_PLAYERS = _scopes(YOU="current|") | _OTHERS
_HOLDERS = _scopes(YOU="|current") | _OTHERS
_ON_TILE = _scopes(NEAR="near", FAR="far", AT="at PLACE")
_WITHIN = _scopes(WITHIN="within R") | {"anywhere": (Scope.WITHIN, EVERY)}
_ADJACENT = _scopes(ADJACENT="adjacent")
_ANY_OR_ALL = _scopes(ANY="any", ALL="all")
_SYSTEMS = _scopes(ONE="SYSTEM", ANY="any|any system", ALL="all|all systems")
_AREAS = _THERE | _PATHS | _scopes(ALL="everywhere")
_IN_REACH = _scopes(HERE="here|") | _ADJACENT | _WITHIN
_NESTS = _scopes(NEST="nest X", THIS_NEST="this nest")
_KILLS = _IN_REACH | _AREAS | _NESTS
_TRAVELLERS = _THERE | _scopes(YOU="|current", ANY="anyone", SEAT="seat SEAT")
_PLACES = (
    _ON_TILE
    | _THERE
    | _PATHS
    | _scopes(
        HERE="here",
        THIS_NEST="this nest",
        EACH_PLAYER="each player",
        EACH_ARTIFACT="each artifact",
        EACH_DEVICE="each device",
        EACH_STACK="each stack",
    )
)


def _family(starts: str, op: Op, endings: Endings | None = None) -> Iterator[Phrase[Op]]:
    for ends, (scope, arg) in (endings or {"": (Scope.YOU, 0)}).items():
        first, *aliases = (f"{start} {end}".strip() for start in starts.split("|") for end in ends.split("|"))
        yield Phrase(first, op._replace(scope=scope, arg=arg), tuple(aliases))


def _phrases() -> Iterator[Phrase[Op]]:
    yield from _family("bugs N|bug|N", Op(Do.BUGS), _scopes(NEST="nest X|X", EACH_NEST="each nest|all nests|each"))
    yield from _family("bugs N|bug", Op(Do.BUGS), _PLACES)
    yield from _family("artifacts N|artifact", Op(Do.ARTIFACTS), _ON_TILE)
    yield from _family("offline", Op(Do.OFFLINE), _SYSTEMS)
    yield from _family("repair", Op(Do.REPAIR), _SYSTEMS)
    yield from _family("injure", Op(Do.INJURE), _PLAYERS)
    yield from _family("heal", Op(Do.HEAL), _PLAYERS)
    # "return to the shuttle" says where to, not who.
    returning = {ending: target for ending, target in _PLAYERS.items() if target[0] != Scope.SHUTTLE}
    yield from _family("return|return shuttle", Op(Do.RETURN), returning)
    yield from _family("retreat N", Op(Do.RETREAT), returning)
    called = {ending: target for ending, target in _OTHERS.items() if target[0] not in (Scope.HERE, Scope.ALL_HERE)}
    yield from _family("summon", Op(Do.SUMMON), called)
    payers = _HOLDERS | _scopes(TOGETHER="together")
    yield from _family("discard N", Op(Do.DISCARD, item=NOWHERE), payers)
    yield from _family("discard N SKILL", Op(Do.DISCARD), payers)
    yield from _family("discard all|discard hand", Op(Do.DISCARD, EVERY, item=NOWHERE), _HOLDERS)
    yield from _family("discard all SKILL", Op(Do.DISCARD, EVERY), _HOLDERS)
    yield from _family("discard N random", Op(Do.DISCARD_AT_RANDOM), _HOLDERS)
    yield from _family("discard down N", Op(Do.DISCARD_DOWN), _HOLDERS)
    yield from _family("draw N|draw", Op(Do.DRAW), _HOLDERS)
    yield from _family("draw as many", Op(Do.DRAW, item=1), _scopes(YOU="", SEAT="seat SEAT"))
    yield from _family("fill hand", Op(Do.FILL_HAND), _HOLDERS)
    yield from _family("refresh skills", Op(Do.REFRESH))
    yield from _family("pick N", Op(Do.PICK))
    yield from _family("recover N", Op(Do.RECOVER))
    yield from _family("recover N SKILL", Op(Do.RECOVER), _scopes(ONE=""))
    yield from _family("gain tool", Op(Do.GAIN_TOOL), _HOLDERS)
    yield from _family("draw tool", Op(Do.DRAW_TOOL), _HOLDERS)
    partners = _scopes(ANY="anyone", HERE="here", SEAT="seat SEAT")
    for way in Way:
        yield from _family(f"{way.name.lower()} N", Op(Do.PASS, item=way), partners)
    yield from _family("lose tool|discard tool", Op(Do.LOSE_TOOL), _HOLDERS)
    marching = _scopes(ALL="|all") | _PATHS | _THERE | _NESTS
    yield from _family("advance|advance bugs", Op(Do.ADVANCE), marching)
    yield from _family("advance N|advance bugs N", Op(Do.ADVANCE), marching)
    yield from _family("halt", Op(Do.HALT), _scopes(ALL="all|") | _PATHS)
    yield from _family("double", Op(Do.DOUBLE), _AREAS | _NESTS)
    yield from _family("swarm +N", Op(Do.SWARM))
    yield from _family("hull +N", Op(Do.HULL))
    yield from _family("actions +N", Op(Do.ACTIONS), _scopes(YOU="|this turn", NEXT="next|next turn"))
    yield from _family("alert|draw alert|resolve alert", Op(Do.ALERT))
    yield from _family("discard alert", Op(Do.ALERT, item=Cause.DISCARDED))
    yield from _family("cancel", Op(Do.CANCEL), _scopes(YOU="alert", ANY="any alert"))
    yield from _family("bury alert", Op(Do.BURY))
    yield from _family("swap alerts", Op(Do.SWAP))
    yield from _family("look N alerts|look alert", Op(Do.LOOK_AHEAD))
    yield from _family("end turn", Op(Do.END_TURN))
    yield from _family("research", Op(Do.RESEARCH), _ANY_OR_ALL)
    yield from _family("relic|unlock relic", Op(Do.RELIC))
    tiles = _scopes(TOUCHING="touching", FRONTIER="frontier", ANY="any", EACH_NEST="each path") | _PATHS | _THERE
    yield from _family("reveal|reveal tile", Op(Do.REVEAL), tiles)
    yield from _family("look|look tile", Op(Do.LOOK), tiles)
    yield from _family("destroy", Op(Do.DESTROY_DEVICE), _scopes(ONE="DEVICE"))
    doomed = _scopes(ANY="any|", ALL="all") | _PATHS | _THERE
    yield from _family("destroy device", Op(Do.DESTROY_DEVICE), doomed)
    yield from _family("destroy artifact", Op(Do.DESTROY_ARTIFACT), doomed)
    yield from _family("destroy artifact collected", Op(Do.DESTROY_COLLECTED))
    yield from _family("restore device", Op(Do.RESTORE_DEVICE), _scopes(ANY="any|", ALL="all"))
    yield from _family("restore artifact", Op(Do.RESTORE_ARTIFACT), _scopes(YOU="", HERE="here"))
    yield from _family("fetch device", Op(Do.FETCH), _scopes(ANY="|any"))
    yield from _family("send device", Op(Do.SEND), _scopes(ANY=""))
    yield from _family("collect N", Op(Do.COLLECT), _IN_REACH | _THERE)
    yield from _family("kill N|kill N bugs", Op(Do.KILL), _KILLS)
    yield from _family("kill all|kill all bugs", Op(Do.KILL, EVERY), _KILLS)
    yield from _family("kill N somewhere", Op(Do.KILL, item=1), _THERE | _PATHS | _NESTS)
    yield from _family("kill all somewhere", Op(Do.KILL, EVERY, item=1), _THERE | _PATHS | _NESTS)
    yield from _family("blast", Op(Do.BLAST), _ADJACENT | _WITHIN | _THERE)
    yield from _family("push N", Op(Do.PUSH), _IN_REACH | _AREAS)
    yield from _family("lure N", Op(Do.LURE), _WITHIN | _THERE)
    yield from _family("pull N", Op(Do.PULL), _WITHIN | _THERE)
    yield from _family("pull N|lure N", Op(Do.PULL), _PATHS | _scopes(ALL="everywhere"))
    yield from _family("swap places", Op(Do.SWAP_PLACES), _scopes(ANY="", SEAT="seat SEAT"))
    yield from _family("freeze", Op(Do.FREEZE), _WITHIN | _THERE)
    yield from _family("move N", Op(Do.MOVE), _TRAVELLERS)
    yield from _family("teleport", Op(Do.TELEPORT), _TRAVELLERS)
    yield from _family("activate|activate device", Op(Do.ACTIVATE), _ANY_OR_ALL | _scopes(HERE="here"))
    yield from _family("discount N SKILL|discount SKILL", Op(Do.DISCOUNT))


OPERATIONS = Phrasebook("effect", _phrases())

# Wordings that give a sign as a verb. An amount that is left out is 1.
_SIGNED = {
    r"(?:lose|remove) (?:([0-9]+) |a )?hull(?: markers?)?": "hull -",
    r"(?:([0-9]+) )?damage (?:to )?(?:the )?shuttle": "hull -",
    r"(?:increase|raise) (?:the )?(?:bug )?swarm(?: marker)?(?: by ([0-9]+))?": "swarm +",
}


def _with_sign(text: str) -> str:
    for wording, start in _SIGNED.items():
        if match := re.fullmatch(wording, tidy(text)):
            return start + (match[1] or "1")
    return text


def _slots_of(phrase: Phrase[Op]) -> list[str]:
    return [word for word in phrase.template.split() if word in _FIELDS]


def parse_bonus(text: str) -> tuple[Mod, int, bool]:
    """A modifier, and whether ``once`` follows it."""
    text, once = re.subn(r" once$", "", tidy(text))
    return *parse_modifier(text, bool(once)), bool(once)


def bonus_text(mod: Mod, amount: int, once: bool) -> str:
    return modifier_text(mod, amount) + " once" * once


def _bonus_op(text: str) -> Op:
    mod, amount, once = parse_bonus(text)
    if mod in SET_UP_MODS:
        raise InputError(f'"{text}" counts only at set-up, so it cannot be a bonus')
    scope = Scope.NEXT if once else Scope.YOU
    return Op(Do.ACTIONS, amount) if mod == Mod.ACTIONS else Op(Do.BONUS, amount, scope, item=mod)


def parse_op(text: str, names: Names | None = None) -> Op:
    """Reads one phrase. With ``names`` it may also end in ``seat ROLE`` or ``at LOCATION``, as on the agenda."""
    found = OPERATIONS.find(text) or OPERATIONS.find(_with_sign(text))
    if not found and (bonus := re.fullmatch(r"bonus (.+?)(?: this turn)?|(.+) this turn", tidy(text))):
        return _bonus_op(bonus[1] or bonus[2])
    if not found and names and (named := re.fullmatch(r"(.+?) (seat|at) (.+)", " ".join(text.split()), re.IGNORECASE)):
        slot, read = ("SEAT", names.seat) if named[2].lower() == "seat" else ("PLACE", names.location)
        if found := OPERATIONS.find(f"{named[1]} {named[2]}", slot):
            found = found[0], {**found[1], slot: read(named[3])}
    if not found and MODIFIERS.find(text):
        raise InputError(f'"{text}" changes a rule: write "anomaly {text}" on an Alert, or "bonus {text}" for one turn')
    if not found:
        raise OPERATIONS.refusal(text)
    phrase, slots = found
    for slot in _slots_of(phrase):
        if slot == "R":
            check_amount(text, slots[slot], MAX_DISTANCE, least=0)
        elif _FIELDS[slot] == "n":
            check_amount(text, slots[slot], _MOST.get(phrase.meaning.do, MAX_CHANGE))
    return _filled(phrase.meaning, {_FIELDS[slot]: slots[slot] for slot in _slots_of(phrase)})


def _filled(op: Op, fields: dict[str, int]) -> Op:
    return Op(op.do, fields.get("n", op.n), op.scope, fields.get("arg", op.arg), fields.get("item", op.item))


@cache
def _phrases_for(do: Do, scope: Scope) -> list[Phrase[Op]]:
    """Those with the fewest slots come first, since they are the special cases: "kill all", not "kill 99"."""
    alike = (phrase for phrase in OPERATIONS.phrases if phrase.meaning.do == do and phrase.meaning.scope == scope)
    return sorted(alike, key=lambda phrase: len(_slots_of(phrase)))


def op_text(op: Op, names: Names | None = None) -> str:
    """The canonical phrase. Raises ``ValueError`` for an operation that no card can hold."""
    if op.do == Do.BONUS:
        return f"bonus {bonus_text(Mod(op.item), op.n, op.scope == Scope.NEXT)}"
    for phrase in _phrases_for(op.do, op.scope):
        slots = {slot: getattr(op, _FIELDS[slot]) for slot in _slots_of(phrase)}
        if _filled(phrase.meaning, {_FIELDS[slot]: value for slot, value in slots.items()}) == op:
            text = fill(phrase.template, slots)
            if names and op.scope == Scope.SEAT:
                return text.replace("SEAT", names.seat_name(op.arg))
            return text.replace("PLACE", names.location_name(op.arg)) if names and op.scope == Scope.AT else text
    raise ValueError(f"no phrase for {op}")


def has_phrase(op: Op) -> bool:
    return bool(_phrases_for(op.do, op.scope))
