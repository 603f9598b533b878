"""Which of the catalog's guesses a step uses, and what each says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from advisor.cards.values import Value
from advisor.games.dangerous_planet.codes import EVERY, Act, Device, Mod, Outcome, Skill, System
from advisor.games.dangerous_planet.model.engine import Engine
from advisor.games.dangerous_planet.model.rules import Rules, Trait
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.scenario.compiled import Scenario, tool_of
from advisor.games.dangerous_planet.steps.notation import Table
from advisor.text.sentences import count, listing

_CLAIMS = {  # by key, with the noun that its number counts
    "move": ("a move is {}", "space"),
    "kills": ("an action kills {}", "Bug"),
    "computers.draw": ("the Computers give {}", "Skill"),
    "comm.actions": ("the Comm System takes {}", "action"),
    "tool-use.actions": ("using a Tool takes {}", "action"),
    "ruling.sensors-offline": ("the face-up Skills {} while the Sensors are Offline", ""),
    "repair.actions": ("a repair takes {}", "action"),
    "track.swarm": ("the Swarm grows at {} Artifacts", ""),
    "track.relics": ("a Relic unlocks at {} Artifacts", ""),
    "target": ("{} Artifacts win the game", ""),
}


def claim(value: Value) -> str:
    if value.name or value.topic == "roles":
        return f"the {value.label} {'does that' if value.key == 'tools' else 'applies'}"
    if value.label.startswith("cost of "):
        doing = value.label.removeprefix("cost of ").replace("the", "using the", value.key == "computers.cost")
        cost = re.sub(r"(?<=\d )(?!action)\w+", lambda skill: skill[0].title(), listing(value.text.split(" + ")))
        return f"{doing} costs {cost.replace('Alien', 'Alien Language')}"
    form, noun = _CLAIMS.get(value.key) or _CLAIMS.get(value.key.partition(".")[0], ("", ""))
    amount = count(int(value.text), noun) if noun else listing(value.text.split())
    return form.format(amount.replace("discard", "are gone")) or f"the {value.label} is {value.text}"


def stand_ins_used(here: Table, moves: Sequence[int]) -> list[Value]:
    """The stand-in abilities and costs that these moves use, in the order of their first use."""
    rivals = _engines_without_a_card(here.scenario, frozenset(here.snapshot.relics))
    used: list[Value] = []
    for move in moves:
        after = here.after(move)
        used += _named_by(here, Move.unpack(move), after)
        used += [value for value, engine in rivals if not _plays_alike(engine, here, move, after)]
        here = after
    return [value for value in dict.fromkeys(used) if value.source == "stand-in"]


def stand_ins_in_play(here: Table) -> list[Value]:
    """All that could bear on a later step, but for the face-down cards. Any Tool might yet be gained."""
    scenario = here.scenario
    rules = ("", "computers", "repair", "track", "ruling", "comm", "tool-use")
    starts = {*rules, *(role.value.key.partition(".")[0] for role in scenario.roles)}
    values = [
        *(value for key, value in scenario.catalog.values.items() if key.rpartition(".")[0] in starts),
        *(scenario.relics[index].value for index in here.snapshot.relics),
        *(tool.value for tool in scenario.tools),
        *([scenario.catalog.value(f"target.{scenario.difficulty}")] if scenario.difficulty else []),
    ]
    return [value for value in values if value.source == "stand-in" and not value.key.endswith(".colour")]


def _named_by(here: Table, move: Move, after: Table) -> Iterator[Value]:
    """The values that a move of this kind always reads."""
    scenario, now = here.scenario, here.snapshot
    value = scenario.catalog.value
    match move.act:
        case Act.MOVE if scenario.tunnels.distance(now.crew[now.turn].at, move.target) != 1:
            yield value("move")
        case Act.KILL if scenario.engine.modifier(here.state, now.turn, Mod.KILL) < EVERY:
            yield value("kills")
        case Act.HEAL:
            yield value("heal")
        case Act.DRAW:
            yield from (value("computers.cost"), value("computers.draw"))
        case Act.REPAIR:
            yield (cost := value(f"repair.{System(move.what).name}"))
            yield from [value("repair.actions")] * ("action" not in cost.text)
            yield from [value("ruling.sensors-offline")] * (move.what == System.SENSORS)
        case Act.GIVE | Act.TAKE if now.crew[move.target].at != now.crew[now.turn].at:
            by_comm = move.what < len(Skill)  # a Tool goes by the Teleporter
            yield from [value("comm.actions")] * (by_comm and after.snapshot.actions_left < now.actions_left)
        case Act.RESEARCH if scenario.anomalies[move.what].research is None:
            yield value("research")
        case Act.DEPLOY:
            yield value(f"{Device(move.what).name}.cost")
        case Act.COLLECT if after.snapshot.swarm != now.swarm and after.snapshot.outcome == Outcome.PLAYING:
            yield value("track.swarm")
        case Act.USE:
            tool = scenario.tools[tool_of(move.what).kind]
            yield tool.value
            is_stated = any(side.cost.actions or side.cancels for side in tool.tool.sides)
            yield from [value("tool-use.actions")] * (not is_stated)
        case Act.POWER:
            kind, owner = scenario.power_owner(move.what)
            yield (scenario.roles if kind == "ability" else scenario.relics)[owner].value
    if after.snapshot.outcome == Outcome.WON and scenario.difficulty:
        yield value(f"target.{scenario.difficulty}")


@lru_cache(maxsize=2)  # every step that is shown asks
def _engines_without_a_card(scenario: Scenario, unlocked: frozenset[int]) -> list[tuple[Value, Engine]]:
    """For each lasting stand-in text in play, the same game without it: the engine itself shows when it matters."""
    rules = scenario.rules
    without: list[tuple[Value, Rules]] = []
    for seat, role in enumerate(rules.crew):
        crew = (*rules.crew[:seat], replace(role, trait=_blank(role.trait)), *rules.crew[seat + 1 :])
        without.append((scenario.roles[seat].value, replace(rules, crew=crew)))
    for index in sorted(unlocked):
        relic = rules.relics[index]
        relics = (*rules.relics[:index], replace(relic, trait=_blank(relic.trait)), *rules.relics[index + 1 :])
        without.append((scenario.relics[index].value, replace(rules, relics=relics)))
    return [(value, Engine(other)) for value, other in without if value.source == "stand-in" and other != rules]


def _blank(trait: Trait) -> Trait:
    """Powers and triggers keep their places, since states and moves refer to them by number."""
    return replace(trait, mods={}, triggers=tuple(replace(trigger, effect=()) for trigger in trait.triggers))


def _plays_alike(engine: Engine, before: Table, move: int, after: Table) -> bool:
    try:
        return engine.unpack(engine.apply(engine.pack(before.snapshot), move)) == after.snapshot
    except ValueError:
        return False
