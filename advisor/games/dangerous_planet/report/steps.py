"""Steps as data: the legal ones, those of a plan, and the cards that a reveal may show."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from advisor.games.dangerous_planet.codes import NOWHERE, Act, Device, Phase, Skill, System, Victim
from advisor.games.dangerous_planet.model.names import (
    DEVICE_TITLES,
    SKILL_NAMES,
    SKILL_TITLES,
    SYSTEM_TITLES,
    cost_text,
)
from advisor.games.dangerous_planet.model.rules import Cost
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.tunnels import Tunnels
from advisor.games.dangerous_planet.model.variants import colour_at
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.board import held
from advisor.games.dangerous_planet.report.descriptions import instruction
from advisor.games.dangerous_planet.steps.notation import REVEALS, Notation, Noun, target_noun
from advisor.protocol.board import Step


def steps(position: Position) -> list[Step]:
    if position.phase in REVEALS:
        chances: dict[str, float] = defaultdict(float)
        for move, chance in position.undoubted().engine.outcomes(position.state):
            chances[position.step(move)] += chance
        return _cards(position, chances)
    legal = {position.step(move): move for move in position.engine.legal(position.state)[::-1]}
    return [_step(position, text, legal[text]) for text in position.moves()]


def planned(position: Position, moves: Sequence[int]) -> list[Step]:
    found = []
    for text, own in position.spelling(moves):
        found.append(_step(position, text, own[0]))
        for move in own:
            position = position.after(move)
    return found


def offers(position: Position, verb: str) -> list[Step]:
    """For a reveal, or else for the face-up Skill or Alert that is not known."""
    if position.phase in REVEALS:
        return steps(position)
    now, scenario = position.snapshot, position.scenario
    if verb == "skill":
        unseen = position.engine.unseen_skills(position.state)
        return _cards(position, {f"skill {name}": unseen[skill] for skill, name in SKILL_NAMES.items()})
    colour = colour_at(now.alerts_left, now.face_up_alerts.index(None))
    copies: dict[str, float] = defaultdict(float)
    for index, card in enumerate(scenario.cards):
        if card.deck == colour:
            gone = now.seen.get(index, 0) + (*now.face_up_alerts, now.drawn).count(index)
            copies[f"alert {scenario.card_names[index]}"] += card.copies - gone
    return _cards(position, copies)


def _cards(position: Position, weights: Mapping[str, float]) -> list[Step]:
    """Cards that are as likely as each other are in the order of their texts, where the eye finds them."""
    possible = {text: weight for text, weight in weights.items() if weight > 0}
    scenario, found = position.scenario, []
    titles = {text: card.name for text, card in zip(scenario.card_names, scenario.cards, strict=True) if card.name}
    for text in sorted(possible, key=lambda text: (-round(possible[text], 6), text)):
        verb, _, card = text.partition(" ")
        label = SKILL_TITLES[Skill[card.upper()]] if verb == "skill" else card
        label = f"{titles[card]}: {label}" if card in titles and titles[card] not in label else label
        found.append(Step(text, verb, label, chance=possible[text] / sum(possible.values())))
    return found


def _step(position: Position, text: str, packed: int) -> Step:
    move = Move.unpack(packed)
    actions = position.engine.price(position.state, packed).actions if position.phase == Phase.ACTION else 0
    path = [position.scenario.tunnels.name(location) for location in _path(position, move)]
    return Step(
        text,
        text.partition(" ")[0],
        instruction(position, packed),
        targets=list(dict.fromkeys([*_touched(position, move), *path[-1:]])),
        cost=cost_text(Cost(actions)) if actions else "",
        path=path,
    )


def _path(position: Position, move: Move) -> list[int]:
    now = position.snapshot
    here = now.crew[now.turn].at
    match move.act:
        case Act.MOVE:
            return _way(position.scenario.tunnels, here, move.target)
        case Act.TELEPORT:
            return [now.crew[move.what].at, move.target]
        case Act.FIRE if move.target != NOWHERE:
            return [now.devices[Device(move.what)], move.target]
        case Act.ACTIVATE | Act.FIRE:
            return [now.devices[Device(move.what)]]
        case Act.KILL | Act.COLLECT | Act.DELIVER | Act.DEPLOY | Act.DRAW | Act.HEAL | Act.REPAIR | Act.RESEARCH:
            return [here]
        case Act.USE | Act.POWER | Act.CHOOSE if _aimed_at(position, move) in (Noun.LOCATION, Noun.TILE):
            return [here, move.target] if move.second == NOWHERE else [move.target, move.second]
    return []


def _way(tunnels: Tunnels, start: int, end: int) -> list[int]:
    """The locations that a walk passes, both ends included."""
    if start == end:
        return [start]
    if tunnels.distance(start) < tunnels.distance(end):
        return _way(tunnels, end, start)[::-1]
    inner = tunnels.toward_shuttle(start)
    assert inner is not None
    return [start, *_way(tunnels, inner, end)]


def _aimed_at(position: Position, move: Move) -> Noun | None:
    op = Notation(position.scenario, position.state).first_op(move)
    return None if op is None or move.target == NOWHERE else target_noun(op)


def _touched(position: Position, move: Move) -> list[str]:
    """The pieces and cards that a player would touch to make this move."""
    scenario, now = position.scenario, position.snapshot
    roles, card = scenario.role_names, scenario.hand_card_name
    you = roles[now.turn]
    match move.act:
        case Act.MOVE | Act.HEAL | Act.DELIVER:
            return [you]
        case Act.TELEPORT:
            return [roles[move.what], SYSTEM_TITLES[System.TELEPORTER]]
        case Act.DRAW:
            return [SYSTEM_TITLES[System.COMPUTERS]]
        case Act.GIVE:
            return [held(you, card(move.what)), roles[move.target]]
        case Act.TAKE | Act.DISCARD:
            return [held(roles[move.target], card(move.what)), roles[move.target]]
        case Act.REPAIR:
            return [SYSTEM_TITLES[System(move.what)]]
        case Act.RESEARCH:
            return [scenario.anomaly_names[move.what]]
        case Act.DEPLOY | Act.ACTIVATE | Act.FIRE:
            return [DEVICE_TITLES[Device(move.what)]]
        case Act.OVERRIDE | Act.ACCEPT:
            return ["Drawn"]
        case Act.PICK if move.what != NOWHERE:
            return [held("Face up", card(move.what))]
        case Act.HIT if move.what == Victim.PLAYER:
            return [roles[move.target]]
        case Act.USE | Act.POWER | Act.CHOOSE:
            aimed = [roles[move.target]] if _aimed_at(position, move) == Noun.SEAT else []
            if move.act == Act.POWER:
                kind, owner = scenario.power_owner(move.what)
                return [you if kind == "ability" else scenario.relic_names[owner], *aimed]
            return [held(you, card(move.what)), *aimed] if move.act == Act.USE else aimed
    return []
