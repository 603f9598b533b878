"""An effect in plain words, so that a player can check how a card was read."""

import re
from collections.abc import Sequence

from advisor.games.dangerous_planet.codes import (
    EVERY,
    NOWHERE,
    Cause,
    Device,
    Do,
    Mod,
    Per,
    Rank,
    Scope,
    Skill,
    System,
    Thing,
    When,
)
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS, SKILL_TITLES, SYSTEM_TITLES
from advisor.games.dangerous_planet.model.rules import Effect, Op
from advisor.games.dangerous_planet.phrases.compounds import items_of, options_of
from advisor.games.dangerous_planet.phrases.plain_modifiers import modifier_words
from advisor.text.sentences import count

# {bugs} and its like count the operation's amount; {who}, {where} and {which} are its scope.
_DEEDS = {
    Do.BUGS: "add {bugs} {where}",
    Do.ARTIFACTS: "place {artifacts} {where}",
    Do.OFFLINE: "take {which} Offline",
    Do.REPAIR: "repair {which}",
    Do.INJURE: "{who} is injured",
    Do.HEAL: "{who} is healed",
    Do.RETURN: "{who} returns to the Shuttle",
    Do.RETREAT: "{who} moves {spaces} toward the Shuttle",
    Do.SUMMON: "{who} comes to your location",
    Do.DISCARD: "{who} discards {skills}",
    Do.DISCARD_AT_RANDOM: "{who} discards {skills} at random",
    Do.DISCARD_DOWN: "{who} discards down to {skills}",
    Do.DRAW: "{who} draws {skills}",
    Do.FILL_HAND: "{who} draws Skills up to the hand limit",
    Do.PICK: "take {skills}, face up or from the deck",
    Do.RECOVER: "take {skills} from the discards",
    Do.REFRESH: "discard the face-up Skills and replace them",
    Do.GAIN_TOOL: "{who} gets an unused Tool of your choice",
    Do.DRAW_TOOL: "{who} draws an unused Tool at random",
    Do.LOSE_TOOL: "{who} discards a Tool",
    Do.ADVANCE: "the Bugs {where} advance {spaces}",
    Do.HALT: "the Bugs {where} do not advance this turn",
    Do.DOUBLE: "double the Bugs {where}",
    Do.ALERT: "resolve an Alert",
    Do.BURY: "put the next Alert under the others of its colour",
    Do.SWAP: "swap the two face-up Alerts",
    Do.LOOK_AHEAD: "look at {alerts} from the top of the deck",
    Do.END_TURN: "your turn ends",
    Do.RESEARCH: "remove {which}",
    Do.RELIC: "unlock a Relic",
    Do.REVEAL: "reveal {tiles}",
    Do.LOOK: "look at {tiles} without revealing it",
    Do.DESTROY_DEVICE: "destroy {which}",
    Do.DESTROY_ARTIFACT: "destroy {which}",
    Do.DESTROY_COLLECTED: "destroy an Artifact from the track",
    Do.RESTORE_DEVICE: "return {which} to the supply",
    Do.RESTORE_ARTIFACT: "a destroyed Artifact counts as collected",
    Do.FETCH: "move {which} to your location",
    Do.SEND: "move the Device in your location to a revealed tunnel location of your choice",
    Do.COLLECT: "collect up to {artifacts} {where}, with no Science",
    Do.KILL: "kill {bugs} {where}",
    Do.BLAST: "kill all Bugs and injure all players {where}",
    Do.PUSH: "move the Bugs {where} back {spaces}",
    Do.LURE: "move the Bugs {where} up to {spaces}",
    Do.PULL: "move the Bugs {where} up to {spaces} toward you",
    Do.SWAP_PLACES: "the current player swaps places with {who}",
    Do.FREEZE: "put the Stasis marker on the Bugs {where}",
    Do.MOVE: "{who} walks up to {spaces}",
    Do.TELEPORT: "{who} teleports",
    Do.ACTIVATE: "activate {which}",
    Do.DISCOUNT: "this turn's next activity that needs it costs {skills} less",
    Do.ANOMALY: "an Anomaly comes into play",
    Do.NOTHING: "nothing happens",
}
_WHERE = {
    Scope.ALL: "everywhere",
    Scope.HERE: "in your location",
    Scope.PATH: "on path {letter}",
    Scope.THIS_PATH: "on {this} path",
    Scope.NEST: "in Nest {letter}",
    Scope.THIS_NEST: "in the Nest at the end of {this} path",
    Scope.EACH_NEST: "in each Nest",
    Scope.NEAR: "on the near space of {this} tile",
    Scope.FAR: "on the far space of {this} tile",
    Scope.EACH_PLAYER: "in each tunnel location with a player",
    Scope.EACH_ARTIFACT: "in each location with an Artifact",
    Scope.EACH_DEVICE: "in each location with a Device",
    Scope.EACH_STACK: "in each location with Bugs",
    Scope.WITHIN: "in one location within {reach} of you",
    Scope.ADJACENT: "in one location next to you",
    Scope.SHUTTLE: "in the Shuttle",
    Scope.TUNNELS: "in the tunnels",
    Scope.ALL_HERE: "in your location",
    Scope.INJURED: "who is injured",
    Scope.OTHERS: "other than the current one",
    Scope.OTHERS_HERE: "other than the current one, in your location",
    Scope.EMPTY: "with no Bugs",
    Scope.BY_BUGS: "within {reach} of a Bug",
}
_WHO = {
    Scope.YOU: "the current player",
    Scope.NEXT: "the next player",
    Scope.ALL: "each player",
    Scope.ANY: "one player of your choice",
    Scope.HERE: "one player in your location",
    Scope.OTHERS: "each other player",
    Scope.SEAT: "that player",
    Scope.TOGETHER: "the crew together",
}
_TILES = {
    Scope.TOUCHING: "a tile next to yours",
    Scope.FRONTIER: "a tile next to a revealed one or the Shuttle",
    Scope.ANY: "any face-down tile",
    Scope.EACH_NEST: "the first face-down tile on each path",
    Scope.THERE: "that tile",
}
_KINDS = {Do.OFFLINE: "System", Do.REPAIR: "System", Do.RESEARCH: "Anomaly", Do.DESTROY_ARTIFACT: "Artifact"}
_KINDS[Do.RESTORE_DEVICE] = "destroyed Device"
_THINGS = dict(zip(Thing, (
    "Nest", "revealed tile", "face-down tile", "revealed location", "stack of Bugs", "Device", "pile of Artifacts",
    "player", "path",
), strict=True))  # fmt: skip
_RANKS = {
    Rank.ANY: "choose a {}",
    Rank.EACH: "take each {} in turn",
    Rank.NEAREST: "find the {} nearest the Shuttle",
    Rank.FARTHEST: "find the {} farthest from the Shuttle",
    Rank.LARGEST: "find the {} with the most {}",
    Rank.SMALLEST: "find the {} with the fewest {}",
    Rank.NEAREST_YOU: "find the {} nearest the current player",
    Rank.FARTHEST_FROM_YOU: "find the {} farthest from the current player",
    Rank.NEAREST_NEST: "find the {} nearest a Nest",
    Rank.MOST_BUGS: "find the {} that itself holds the most Bugs",
    Rank.FEWEST_BUGS: "find the {} that itself holds the fewest Bugs",
    Rank.NEAREST_BUG: "find the {} nearest a Bug",
}
_SIZES = {Thing.PLAYER: "cards", Thing.ARTIFACT: "Artifacts", Thing.NEST: "Bugs on its path"}
_COUNTS = dict(zip(Per, (
    "Swarm level", "player", "injured player", "player in the tunnels", "Offline System", "Anomaly in play",
    "deployed Device", "unlocked Relic",
), strict=True))  # fmt: skip
_STATES = ("injured", "not injured", "in the tunnels", "in the Shuttle", "among Bugs")  # by When
_WAYS = ("gives {} to", "takes {} from", "gives or takes {}, to or from")  # by Way
_EVEN = ", even one that cannot be overridden"
_FOUND = {  # how a clause refers to what was found, and how it names that instead
    "that (?:tile|player)|any Device there": "{}",
    "that path": "the path of {}",
    r"there(?! is)": "at {}",
}


def effect_words(effect: Effect, anomalies: Sequence[str] = (), found: Op | None = None) -> str:
    """A clause for each item.

    ``anomalies`` has the words for those that the effect puts into play, and ``found`` is a FIND that went before it.
    """
    clauses, focus = [], found.sought[0] if found else None
    for item in items_of(effect):
        clauses.append(anomalies[item[0].item] if anomalies and item[0].do == Do.ANOMALY else _item(item, focus))
        focus = item[0].sought[0] if item[0].do == Do.FIND else focus
        if clauses[1:] and clauses[-2].startswith("find ") and item[0].do != Do.FIND:
            clauses[-2:] = _joined(*clauses[-2:])
    return "; ".join(clauses)


def _joined(find: str, clause: str) -> list[str]:
    """The clause names what is found, where it first refers to it."""
    uses = ((use, form) for words, form in _FOUND.items() for use in re.finditer(rf"\b(?:{words})\b", clause))
    for use, form in sorted(uses, key=lambda each: each[0].start())[:1]:
        return [clause[: use.start()] + form.format(find.removeprefix("find ")) + clause[use.end() :]]
    return [find, clause]


def _item(item: Effect, focus: Thing | None) -> str:
    """``focus`` is what the last FIND looked for."""
    op = item[0]
    match op.do:
        case Do.EITHER:
            first, second = (" and ".join(_item(each, focus) for each in items_of(ops)) for ops in options_of(item))
            return f"{first} or, if that cannot be done, {second}" if op.arg else f"either {first}, or {second}"
        case Do.PER:
            return f"for each {_COUNTS[Per(op.item)]}, {_item(item[1:], focus)}"
        case Do.UP_TO:
            return f"{_item(item[1:], focus)}, or fewer if you choose"
        case Do.IF | Do.UNLESS:
            return f"{op.do.name.lower()} {_condition(op)}, {_item(item[1:], focus)}"
        case Do.FIND:
            thing, rank = op.sought
            where = _where(op, focus).replace("in one location ", "") if op.scope != Scope.ALL else ""
            where += " on its path" * (thing == Thing.NEST and op.scope == Scope.EMPTY)
            where = "with its path " * (thing == Thing.NEST and op.scope == Scope.THERE) + where
            return _RANKS[rank].format(f"{_THINGS[thing]} {where}".strip(), _SIZES.get(thing, "Bugs"))
    return " ".join(_deed(op, focus).split())


def _condition(op: Op) -> str:
    if op.item in (When.OFFLINE, When.ONLINE):
        return f"the {SYSTEM_TITLES[System(op.arg)]} card shows {When(op.item).name.title()}"
    if op.item == When.HULL:
        return f"the Shuttle has at most {count(op.arg, 'Hull marker')}"
    if op.item == When.SOME:
        return f"there is any {_COUNTS[Per(op.arg)]}"
    return f"the Swarm is at least {op.arg}" if op.item == When.SWARM else f"the current player is {_STATES[op.item]}"


def _deed(op: Op, focus: Thing | None) -> str:
    size, gain = abs(op.n), op.n > 0
    match op.do:
        case Do.SWARM:
            return f"the Swarm {'rises' if gain else 'falls'} by {size}"
        case Do.HULL:
            return f"the Shuttle {'regains' if gain else 'loses'} {count(size, 'Hull marker')}"
        case Do.ACTIONS:
            return f"{_WHO[op.scope]} {'gains' if gain else 'loses'} {count(size, 'action')}"
        case Do.BONUS:
            span = "for the next such activity in" if op.scope == Scope.NEXT else "for the rest of"
            return f"{span} this turn, {modifier_words(Mod(op.item), op.n)}"
        case Do.CANCEL:
            return "override the drawn Alert, whatever it costs" + _EVEN * (op.scope == Scope.ANY)
        case Do.PASS:
            way = _WAYS[op.item].format(count(op.n, "Skill"))
            return f"the current player {way} {_WHO[op.scope]}, with no Comm System"
        case Do.ALERT if op.item == Cause.DISCARDED:
            return "discard the next Alert without resolving it"
        case Do.RESTORE_ARTIFACT if op.scope == Scope.HERE:
            return "put a destroyed Artifact in your location"
    where = _where(op, focus)
    if op.do == Do.DRAW and op.item:
        return f"{_WHO[op.scope]} draws as many Skills as were discarded"
    if op.do == Do.PULL and op.scope in (Scope.PATH, Scope.THIS_PATH, Scope.ALL):
        return f"move each stack of Bugs {where.removeprefix('everywhere')} {count(op.n, 'space')} toward you"
    if op.do == Do.KILL and op.item:
        where = f"in one location {where}"
    elif op.do == Do.BUGS and op.scope in (Scope.PATH, Scope.THIS_PATH):
        where = f"on each tile {where}"
    elif op.do == Do.KILL and op.scope in (Scope.PATH, Scope.THIS_PATH, Scope.ALL):
        where = f"in each location {where.removeprefix('everywhere')}"
    named = (op.do in (Do.DISCARD, Do.DISCOUNT) and op.item != NOWHERE) or (op.do, op.scope) == (Do.RECOVER, Scope.ONE)
    skills = SKILL_TITLES[Skill(op.item)] if named else "Skill" + "s" * (op.n > 1)
    return _DEEDS[op.do].format(
        bugs="all Bugs" if op.n == EVERY else count(op.n, "Bug"),
        artifacts=count(op.n, "Artifact"),
        alerts=count(op.n, "Alert"),
        spaces=count(op.n, "space") if op.n else "",
        skills=f"{'all' if op.n == EVERY else op.n} {skills}",
        who="that player"
        if (op.scope, focus) == (Scope.THERE, Thing.PLAYER)
        else _WHO.get(op.scope, f"each player {where}"),
        where=where,
        which=_which(op, where),
        tiles=_TILES.get(op.scope, f"the first face-down tile {where}"),
    )


def _where(op: Op, focus: Thing | None) -> str:
    if op.scope in (Scope.THERE, Scope.AT, Scope.TILE):
        return "on this tile" if focus is None and op.scope == Scope.THERE else "there"
    if (op.scope, op.arg) == (Scope.WITHIN, EVERY):
        return "in any one location"
    letter, this = NEST_LETTERS[op.arg % len(NEST_LETTERS)], "this" if focus is None else "that"
    return _WHERE.get(op.scope, "").format(letter=letter, this=this, reach=count(op.arg, "space"))


def _which(op: Op, where: str) -> str:
    kind = _KINDS.get(op.do, "Device")
    if op.scope == Scope.ONE:
        return f"the {SYSTEM_TITLES[System(op.arg)] if kind == 'System' else DEVICE_TITLES[Device(op.arg)]}"
    if op.scope == Scope.ANY:
        return f"one {kind} of your choice"
    if op.scope == Scope.THERE:
        return f"an Artifact {where}" if op.do == Do.DESTROY_ARTIFACT else f"any Device {where}"
    return f"every {kind} {where.removeprefix('everywhere')}"
