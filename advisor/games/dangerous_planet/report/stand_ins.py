"""Which of the catalog's guesses a plan depends on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from advisor.ext.dangerous_planet.engine import Engine
from advisor.games.dangerous_planet.catalog import Value
from advisor.games.dangerous_planet.codes import EVERY, Act, Device, Mod, Outcome, Skill, System
from advisor.games.dangerous_planet.model.rules import Rules, Trait
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position


def stand_ins_used(position: Position, moves: Sequence[int]) -> list[Value]:
    """The stand-in abilities and costs that these moves use, in the order of their first use."""
    rivals = list(_engines_without_a_card(position))
    used: list[Value] = []
    for move in moves:
        after = position.after(move)
        used += _named_by(position, Move.unpack(move), after)
        used += [value for value, engine in rivals if not _plays_alike(engine, position, move, after)]
        position = after
    return [value for value in dict.fromkeys(used) if value.source == "stand-in"]


def _named_by(position: Position, move: Move, after: Position) -> Iterator[Value]:
    """The values that a move of this kind always reads."""
    scenario, now = position.scenario, position.snapshot
    value = scenario.catalog.value
    match move.act:
        case Act.MOVE:
            here = now.crew[now.turn].at
            if (
                move.target != scenario.tunnels.toward_shuttle(here)
                and scenario.tunnels.toward_shuttle(move.target) != here
            ):
                yield value("move")
        case Act.KILL if position.engine.modifier(position.state, now.turn, Mod.KILL) < EVERY:
            yield value("kills")
        case Act.HEAL:
            yield value("heal")
        case Act.DRAW:
            yield from (value("computers.cost"), value("computers.draw"))
        case Act.REPAIR:
            yield from (value(f"repair.{System(move.what).name}"), value("repair.actions"))
        case Act.RESEARCH:
            yield value("research")
        case Act.DEPLOY:
            yield value(f"{Device(move.what).name}.cost")
        case Act.COLLECT if after.snapshot.swarm != now.swarm and after.result == "playing":
            yield value("track.swarm")
        case Act.USE:
            yield scenario.tools[(move.what - len(Skill)) // 2].value
        case Act.POWER:
            kind, owner = scenario.power_owner(move.what)
            yield (scenario.roles if kind == "ability" else scenario.relics)[owner].value
    if after.snapshot.outcome == Outcome.WON and scenario.difficulty:
        yield value(f"target.{scenario.difficulty}")


def _engines_without_a_card(position: Position) -> Iterator[tuple[Value, Engine]]:
    """For each lasting stand-in text in play, the same game without it: the engine itself shows when it matters."""
    scenario, rules = position.scenario, position.rules
    without: list[tuple[Value, Rules]] = []
    for seat, role in enumerate(rules.crew):
        crew = (*rules.crew[:seat], replace(role, trait=_blank(role.trait)), *rules.crew[seat + 1 :])
        without.append((scenario.roles[seat].value, replace(rules, crew=crew)))
    for index in sorted(position.snapshot.relics):
        relic = rules.relics[index]
        relics = (*rules.relics[:index], replace(relic, trait=_blank(relic.trait)), *rules.relics[index + 1 :])
        without.append((scenario.relics[index].value, replace(rules, relics=relics)))
    return ((value, Engine(other)) for value, other in without if value.source == "stand-in" and other != rules)


def _blank(trait: Trait) -> Trait:
    """Powers and triggers keep their places, since states and moves refer to them by number."""
    return replace(trait, mods={}, triggers=tuple(replace(trigger, effect=()) for trigger in trait.triggers))


def _plays_alike(engine: Engine, before: Position, move: int, after: Position) -> bool:
    try:
        return engine.unpack(engine.apply(engine.pack(before.snapshot), move)) == after.snapshot
    except ValueError:
        return False
