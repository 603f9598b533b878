"""A move as data: its sentence, its way over the board, and what a player would touch to make it."""

from advisor.gamekit.view import Step
from advisor.games.dangerous_planet.codes import NOWHERE, Act, Device, Phase, Skill, System, Victim
from advisor.games.dangerous_planet.model.names import (
    DEVICE_TITLES,
    SKILL_TITLES,
    SYSTEM_TITLES,
    Noun,
    cost_text,
)
from advisor.games.dangerous_planet.model.rules import Cost
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.phrases.plain import brief_words
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import REVEALS
from advisor.games.dangerous_planet.view.board import held
from advisor.games.dangerous_planet.view.descriptions import instruction, landmark, offered_words


def step(position: Position, move: int) -> Step:
    parts, text = Move.unpack(move), position.step(move)
    if position.phase in REVEALS:
        return card_step(position, text)
    actions = position.engine.price(position.state, move).actions if position.phase == Phase.ACTION else 0
    path = [position.scenario.tunnels.name(location) for location in _path(position, parts)]
    return Step(
        text,
        text.partition(" ")[0],
        instruction(position, move),
        words=_more(position, parts),
        targets=list(dict.fromkeys([*_touched(position, parts), *path[-1:]])),
        cost=cost_text(Cost(actions)) if actions else "",
        path=path,
    )


def _more(position: Position, move: Move) -> str:
    """How to find the place that it names, or what the card does."""
    scenario, now = position.scenario, position.snapshot
    if move.act == Act.RESEARCH:
        return (words := scenario.called(scenario.anomalies[move.what])[1]) and f"until then, {words}"
    if position.phase == Phase.OVERRIDE and now.drawn is not None:
        return scenario.called(now.copy(now.drawn))[1]
    return (move.act in (Act.MOVE, Act.TELEPORT) and landmark(position, move.target)) or ""


def card_step(position: Position, text: str) -> Step:
    (verb, _, card), scenario = text.partition(" "), position.scenario
    if verb == "skill":
        return Step(text, verb, SKILL_TITLES[Skill[card.upper()]])
    for index, relic in enumerate(scenario.relics if verb == "unlock" else ()):
        if scenario.relic_line(index) == card:
            return Step(text, verb, *relic.called)
    for phrase, each in zip(scenario.card_names, scenario.cards, strict=True):
        if (each.kind, phrase) == (verb, card):
            words = offered_words(each.face) if verb == "alert" else brief_words(each.face)
            name = " or ".join(scenario.titles(each.face, each.deck if verb == "tile" else None))
            return Step(text, verb, name or words, words * bool(name))
    return Step(text, verb, card)


def _path(position: Position, move: Move) -> list[int]:
    now = position.snapshot
    here = now.crew[now.turn].at
    match move.act:
        case Act.MOVE:
            return list(position.scenario.tunnels.way(here, move.target))
        case Act.TELEPORT:
            return [now.crew[move.what].at, move.target]
        case Act.FIRE if move.target != NOWHERE:
            return [now.devices[Device(move.what)], move.target]
        case Act.ACTIVATE | Act.FIRE:
            return [now.devices[Device(move.what)]]
        case Act.KILL | Act.COLLECT | Act.DELIVER | Act.DEPLOY | Act.DRAW | Act.HEAL | Act.REPAIR | Act.RESEARCH:
            return [here if move.target == NOWHERE else move.target]
        case Act.USE | Act.POWER | Act.CHOOSE if position.aimed_at(move) in (Noun.LOCATION, Noun.TILE):
            return [here, move.target] if move.second == NOWHERE else [move.target, move.second]
    return []


def _touched(position: Position, move: Move) -> list[str]:
    """The pieces and cards that a player would touch to make this move."""
    scenario, now = position.scenario, position.snapshot
    roles, cards = scenario.role_names, scenario.names[Noun.CARD]
    you = roles[now.turn]
    match move.act:
        case Act.MOVE | Act.HEAL | Act.DELIVER:
            return [you]
        case Act.TELEPORT:
            return [roles[move.what], SYSTEM_TITLES[System.TELEPORTER]]
        case Act.DRAW:
            return [SYSTEM_TITLES[System.COMPUTERS]]
        case Act.GIVE:
            return [held(you, cards[move.what]), roles[move.target]]
        case Act.TAKE | Act.DISCARD:
            return [held(roles[move.target], cards[move.what]), roles[move.target]]
        case Act.REPAIR:
            return [SYSTEM_TITLES[System(move.what)]]
        case Act.RESEARCH:
            return [scenario.called(scenario.anomalies[move.what])[0]]
        case Act.DEPLOY | Act.ACTIVATE | Act.FIRE:
            return [DEVICE_TITLES[Device(move.what)]]
        case Act.OVERRIDE | Act.ACCEPT:
            return ["Drawn"]
        case Act.PICK if move.what != NOWHERE:
            return [held("Face up", cards[move.what])]
        case Act.HIT if move.what == Victim.PLAYER:
            return [roles[move.target]]
        case Act.USE | Act.POWER | Act.CHOOSE:
            aimed = [roles[move.target]] if position.aimed_at(move) == Noun.SEAT else []
            aimed += ["Drawn"] * (position.phase == Phase.OVERRIDE)
            if move.act == Act.POWER:
                kind, owner = scenario.power_owner(move.what)
                return [you if kind == "ability" else scenario.relics[owner].called[0], *aimed]
            return [held(you, cards[move.what]), *aimed] if move.act == Act.USE else aimed
    return []
