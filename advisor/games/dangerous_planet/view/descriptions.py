"""Moves, places and cards in plain words."""

import re
from functools import lru_cache

from advisor.cards.values import Value
from advisor.games.dangerous_planet.codes import (
    FIRST_NEST,
    NOWHERE,
    SHUTTLE,
    Act,
    Device,
    Do,
    Outcome,
    Scope,
    Skill,
    System,
    Told,
    Victim,
)
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS, SKILL_TITLES, SYSTEM_TITLES, Noun
from advisor.games.dangerous_planet.model.rules import Effect, Skills
from advisor.games.dangerous_planet.model.snapshot import Fact, Move
from advisor.games.dangerous_planet.model.tunnels import Tunnels, nest_near
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face, override_text
from advisor.games.dangerous_planet.phrases.plain import brief_words, plain_words
from advisor.games.dangerous_planet.phrases.plain_effects import effect_words
from advisor.games.dangerous_planet.phrases.reading import Kind, parse_phrases
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.compiled import tool_of
from advisor.games.dangerous_planet.steps.notation import OBJECTS, target_noun
from advisor.games.dangerous_planet.steps.refusals import option_words
from advisor.text.sentences import capital, count, listing

ENDINGS = {
    Outcome.WON: "The game is won",
    Outcome.LOST_HULL: "The game is lost: the Shuttle is destroyed",
    Outcome.LOST_ARTIFACTS: "The game is lost: too many Artifacts are destroyed",
    Outcome.LOST_BUGS: "The game is lost: the Bug supply has run out",
    Outcome.LOST_ALERTS: "The game is lost: the Alerts have run out",
    Outcome.OVERFLOW: "The game stops: its cards set each other off without end",
}
_COUNTS = ("", "one", "two", "three", "four", "five", "six")
_PLAIN = {
    Act.END: "End the turn",
    Act.DELIVER: "Deliver the Artifacts",
    Act.DRAW: "Draw Skills from the Computers",
    Act.HEAL: "Heal at the Medical Station",
}
_AIMS = {
    Do.SUMMON: "bring {} to your location",
    Do.FETCH: "bring {} to your location",
    Do.SEND: "send the Device in your location to {}",
    Do.LOOK: "look at tile {}",
    Do.REVEAL: "turn tile {}",
    Do.COLLECT: "collect from {}",
    Do.RESTORE_DEVICE: "return {} to the supply",
    Do.RETURN: "return {} to the Shuttle",
    Do.HEAL: "heal {}",
    Do.INJURE: "injure {}",
    Do.MOVE: "go to {}",
    Do.TELEPORT: "go to {}",
    Do.RECOVER: "take {} from the discards",
    Do.OFFLINE: "take {} Offline",
    Do.REPAIR: "repair {}",
    Do.ACTIVATE: "activate {}",
    Do.DESTROY_DEVICE: "destroy {}",
    Do.DESTROY_ARTIFACT: "destroy an Artifact at {}",
    Do.RESEARCH: "research {}",
    Do.PASS: "pass Skills with {}",
    Do.DRAW_TOOL: "have {} draw a Tool",
    Do.SWAP_PLACES: "swap places with {}",
}


def skills_list(skills: Skills) -> str:
    return " + ".join(f"{skills[skill]} {SKILL_TITLES[skill]}" for skill in Skill if skills[skill])


def alert_name(position: Position, card: int) -> str:
    """Of the first of its kind that is yet to be resolved."""
    return f'"{position.scenario.called(position.snapshot.copy(card))[0]}"'


def offered_words(face: Face) -> str:
    """Of a card with no name, among others that may differ only in what their override costs."""
    return brief_words(face) + f", {override_text(face.override)}" * (face.override != USUAL_OVERRIDE)


def place(position: Position, location: int) -> str:
    return "the Shuttle" if location == SHUTTLE else position.scenario.tunnels.name(location)


def player(position: Position, seat: int) -> str:
    return f"the {position.scenario.role_names[seat]}"


def mention(position: Position, noun: Noun, number: int) -> str:
    """How a sentence refers to a thing that a move names."""
    scenario = position.scenario
    match noun:
        case Noun.SEAT:
            return player(position, number)
        case Noun.LOCATION:
            return place(position, number)
        case Noun.SYSTEM:
            return f"the {SYSTEM_TITLES[System(number)]}"
        case Noun.DEVICE:
            return f"the {DEVICE_TITLES[Device(number)]}"
        case Noun.ANOMALY:
            return f'"{scenario.called(scenario.anomalies[number])[0]}"'
        case Noun.SKILL | Noun.CARD if number < len(Skill):
            return f"1 {SKILL_TITLES[Skill(number)]}"
        case Noun.CARD:
            return f"the {scenario.tool_names[tool_of(number).kind]}"
    return scenario.name(noun, number)


def landmark(position: Position, location: int) -> str | None:
    """The nearest Device, fork, Nest or Shuttle on the way through a location. None if it needs none, or has none."""
    if location == SHUTTLE or location >= FIRST_NEST:
        return None
    tunnels, devices = position.scenario.tunnels, position.snapshot.devices
    marks = _fixed_marks(tunnels) | {at: f"the {DEVICE_TITLES[device]}" for device, at in devices.items()}
    ways = {at: tunnels.way(at) for at in (location, *marks)}
    gaps = {at: len(ways[location]) - len(ways[at]) for at in marks if at in ways[location] or location in ways[at]}
    nearest = min(gaps, key=lambda at: (abs(gaps[at]), -gaps[at]))
    if (gap := gaps[nearest]) == 0:
        return f"at {marks[nearest]}"
    return (
        f"{_COUNTS[abs(gap)]} {'past' if gap > 0 else 'before'} {marks[nearest]}" if abs(gap) < len(_COUNTS) else None
    )


@lru_cache(maxsize=16)
def _fixed_marks(tunnels: Tunnels) -> dict[int, str]:
    marks = {nest_near(nest): f"Nest {NEST_LETTERS[nest]}" for nest in tunnels.nests_beyond(SHUTTLE)}
    for at in tunnels.locations:
        if len(tunnels.beyond(at)) > 1:
            marks[at] = f"the fork of {listing(NEST_LETTERS[nest] for nest in tunnels.nests_beyond(at))}"
    return marks | {SHUTTLE: "the Shuttle"}


def located(position: Position, location: int) -> str:
    """Such as "A4n (two past the Zapper)"."""
    mark = landmark(position, location)
    return place(position, location) + (f" ({mark})" if mark else "")


def instruction(position: Position, packed: int) -> str:
    """What to do at the table to make this move, with the cards to spend."""
    move = Move.unpack(packed)
    words = _PLAIN.get(move.act) or _action(position, move) or _choice(position, move)
    if any(move.payment):
        hand = position.snapshot.crew[move.what if move.act == Act.OVERRIDE else position.snapshot.turn].hand
        lent = tuple(max(0, paid - held) for paid, held in zip(move.payment, hand, strict=True))
        others = f" ({skills_list(lent)} from the others, in turn order)" * any(lent)
        return f"{words}: spend {skills_list(move.payment)}{others}"
    return f"{words}: discounts pay" if any(position.engine.price(position.state, packed).skills) else words


def deed(position: Position, move: Move) -> str:
    """For an act that has an object, such as "repair the Teleporter"."""
    site = "" if move.target == NOWHERE else f" at {place(position, move.target)}"
    return f"{move.act.name.lower()} {mention(position, OBJECTS[move.act], move.what)}{site}"


def _own_facts(position: Position, move: Move) -> list[Fact]:
    _, happenings = position.engine.report(position.state, move.pack())
    return happenings[0][1]


def _destination(position: Position, move: Move) -> str:
    along = "" if move.second == NOWHERE else f" with the {DEVICE_TITLES[Device(move.second)]}"
    return place(position, move.target) + along


def _action(position: Position, move: Move) -> str | None:
    scenario, now = position.scenario, position.snapshot
    match move.act:
        case Act.MOVE:
            explores = any(fact.told == Told.TILE_TURNED for fact in _own_facts(position, move))
            return f"Walk to {_destination(position, move)}" + " and turn the tile" * explores
        case Act.TELEPORT:
            who = "" if move.what == now.turn else f"{player(position, move.what)} "
            return f"Teleport {who}to {_destination(position, move)}"
        case Act.KILL:
            (killed,) = _own_facts(position, move)
            return f"Kill {count(killed.number, 'Bug')} at {place(position, killed.at)}"
        case Act.COLLECT:
            return f"Collect {count(move.what, 'Artifact')}"
        case Act.GIVE:
            return f"Give {mention(position, Noun.CARD, move.what)} to {player(position, move.target)}"
        case Act.TAKE:
            return f"Take {mention(position, Noun.CARD, move.what)} from {player(position, move.target)}"
        case Act.REPAIR | Act.RESEARCH | Act.DEPLOY | Act.ACTIVATE:
            return capital(deed(position, move))
        case Act.USE:
            return f"Use {mention(position, Noun.CARD, move.what)}{_aim(position, scenario.power(move).effect, move)}"
        case Act.POWER:
            kind_of_owner, owner = scenario.power_owner(move.what)
            name = "your ability" if kind_of_owner == "ability" else f"the {scenario.relic_names[owner]} Relic"
            return f"Use {name}{_aim(position, scenario.power(move).effect, move)}"
    return None


def _choice(position: Position, move: Move) -> str:
    now = position.snapshot
    match move.act:
        case Act.OVERRIDE if now.drawn is not None:
            verb = "Override" if move.what == now.turn else f"Have {player(position, move.what)} override"
            return f"{verb} {alert_name(position, now.drawn)}"
        case Act.ACCEPT if now.drawn is not None:
            return f"Accept {alert_name(position, now.drawn)}"
        case Act.PICK if move.what == NOWHERE:
            return "Take the top Skill of the deck"
        case Act.PICK:
            return f"Take the face-up {SKILL_TITLES[Skill(move.what)]}"
        case Act.CHOOSE:
            return f"Choose{_aim(position, tuple(now.agenda), move)}"
        case Act.DISCARD:
            return f"The {position.scenario.role_names[move.target]} discards {mention(position, Noun.CARD, move.what)}"
        case Act.FIRE:
            way = "toward" if move.what == Device.SHOCK_FIELD else "first at"
            aim = "" if move.target == NOWHERE else f", {way} {place(position, move.target)}"
            return f"Fire the {DEVICE_TITLES[Device(move.what)]}{aim}"
        case Act.HIT:
            return f"Let the Bug hit {victim(position, move)}"
    return f"Enter {position.spoken(position.step(move.pack()))}"


def victim(position: Position, hit: Move) -> str:
    match hit.what:
        case Victim.PLAYER:
            return player(position, hit.target)
        case Victim.DEVICE:
            return f"the {DEVICE_TITLES[Device(hit.target)]}"
    return "an Artifact" if hit.what == Victim.ARTIFACT else "the Hull"


def _aim(position: Position, effect: Effect, move: Move) -> str:
    """What an effect does with the target that the move chose, such as " to heal the Soldier"."""
    if not effect:
        return ", and resolve it by hand"
    first, target = position.first_op(move) or effect[0], move.target
    if first.do == Do.CANCEL and position.snapshot.drawn is not None:
        return f" to override {alert_name(position, position.snapshot.drawn)}"
    if target == NOWHERE:
        if effect[0].do == Do.UP_TO:
            effect = (first._replace(n=move.lesser_amount or first.n), *effect[2:])
        return f" ({_deeds(effect)})"
    match first.do:
        case Do.EITHER | Do.ESCAPE:
            return f" this option: {option_words(position)[target]}"
        case Do.UP_TO:
            return f" {target}: {effect_words((effect[1]._replace(n=target),)) if target else 'nothing happens'}"
        case Do.PASS if first.scope == Scope.SEAT:
            way, skill = divmod(target, len(Skill))
            passing = ("give {} to {}", "take {} from {}")[way]
            return f" to {passing.format(mention(position, Noun.SKILL, skill), player(position, first.arg))}"
        case Do.FIND:
            found = position.scenario.name(target_noun(first), target)
            return f" {'on ' * (move.act != Act.CHOOSE)}{found}: {effect_words(effect[1 : first.n + 1], found=first)}"
        case Do.MOVE | Do.TELEPORT if first.scope == Scope.ANY:
            return f" to move {player(position, target)}"
        case Do.MOVE | Do.TELEPORT if first.scope == Scope.SEAT:
            return f" to move {player(position, first.arg)} to {place(position, target)}"
        case Do.BLAST | Do.KILL | Do.FREEZE:
            return f" {'to aim ' * (move.act == Act.CHOOSE)}at {place(position, target)}"
        case Do.LURE | Do.PULL | Do.PUSH:
            return f" to move the Bugs at {place(position, target)} to {place(position, move.second)}"
        case Do.GAIN_TOOL | Do.LOSE_TOOL if target_noun(first) == Noun.SEAT:
            return f" to have {player(position, target)} {'take' if first.do == Do.GAIN_TOOL else 'lose'} a Tool"
        case Do.GAIN_TOOL:
            whose = f" for {player(position, first.arg)}" * (first.scope == Scope.SEAT)
            return f" to take a {position.scenario.tool_names[target]}{whose}"
        case Do.LOSE_TOOL:
            return f" to lose {mention(position, Noun.CARD, target)}"
    if first.do in _AIMS:
        return f" to {_AIMS[first.do].format(mention(position, target_noun(first), target))}"
    return f" {player(position, target)}: {effect_words((first._replace(scope=Scope.SEAT),))}"


def _deeds(effect: Effect) -> str:
    """Said to the player. Of a long effect, only what it does first."""
    words = re.sub(r"(^|[;,] )the current player (?!is)(\w+)s\b", r"\1\2", effect_words(effect))
    clauses = words.replace(", with no Comm System", "").split("; ")
    return ", ".join(clauses) if len(words) < 100 or not clauses[1:] else f"{clauses[0]}, and so on"


def printed_words(kind: Kind, value: Value) -> str:
    """What the card does, in plain words."""
    words = plain_words(kind, parse_phrases(kind, value.text)[1])
    return words if value.confirmed else f"{words} (A stand-in for the real card.)"


def tag(position: Position, seat: int) -> str:
    """A pawn on the map: "Sol" for the Soldier, "FO!" for an injured First Officer."""
    name = position.scenario.role_names[seat]
    short = "".join(word[0] for word in name.split()) if " " in name else name
    return short[:3] + "!" * position.snapshot.crew[seat].injured
