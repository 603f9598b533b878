"""The ``[pending]`` and ``[spent]`` tables of a position file: what is under way, and what has been used up."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, split_first
from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.codes import MAX_AGENDA, SHUTTLE, Cause, Deck, Device, Do, Event, Scope
from advisor.games.dangerous_planet.file.pieces import read_tool
from advisor.games.dangerous_planet.file.schema import MarchKeys, PassingKeys, PendingKeys, SpentKeys
from advisor.games.dangerous_planet.model.names import (
    DEVICE_NAMES,
    NEST_LETTERS,
    Noun,
    parse_device,
    parse_skills,
    skill_letters,
)
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.model.snapshot import HeldTool, March, Passing, Snapshot
from advisor.games.dangerous_planet.model.tunnels import near, tile_of
from advisor.games.dangerous_planet.model.variants import COLOURS
from advisor.games.dangerous_planet.phrases.compounds import IN_FOCUS, ON_THIS_PATH
from advisor.games.dangerous_planet.phrases.effects import Names, bonus_text, parse_bonus
from advisor.games.dangerous_planet.phrases.scheduled import parse_scheduled, scheduled_text
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.dealing import opening_agenda

_TASKS = {
    Op(Do.TURN_ALERTS): "turn alerts",
    Op(Do.ALERT, item=Cause.TURN): "turn alert",
    Op(Do.ALERT, item=Cause.OPENING): "opening alert",
    Op(Do.OVERRIDE): "override or accept",
    Op(Do.HAND_LIMIT): "hand limit",
    Op(Do.NEXT_TURN): "next turn",
    Op(Do.FIRST_TURN): "first turn",
    **{Op(Do.BY_HAND, item=colour): f"{colour.name.lower()} alert by hand" for colour in COLOURS},
}
_TASKS_BY_TEXT = {text: op for op, text in _TASKS.items()}
_TURN_ENDS = (Do.NEXT_TURN, Do.FIRST_TURN)
_SHOOTERS = (Device.ZAPPER, Device.BLASTER, Device.RAILGUN, Device.STASIS_FIELD)


def implied_agenda(scenario: Scenario, snapshot: Snapshot, setup: bool) -> list[Op]:
    """What is under way in a file that does not list it."""
    if setup:
        return opening_agenda(scenario, snapshot.crew)
    return [] if snapshot.drawn is None else [Op(Do.OVERRIDE), Op(Do.NEXT_TURN)]


def actions_are_over(agenda: list[Op]) -> bool:
    return bool(agenda) and agenda[-1].do in _TURN_ENDS


def write_pending(scenario: Scenario, snapshot: Snapshot, setup: bool) -> dict[str, Any]:
    """Only the keys that the rest of the file does not imply."""
    implied, march, name = implied_agenda(scenario, snapshot, setup), snapshot.march, scenario.tunnels.name
    passing = snapshot.passing
    listed = snapshot.agenda not in (implied, [Op(Do.HAND_LIMIT), *implied])
    keys = {
        "agenda": listed and [_task_text(scenario, op) for op in snapshot.agenda],
        "march": march and {"from": name(march.origin), "at": name(march.at), "bugs": march.bugs, "steps": march.steps},
        "next_actions": snapshot.next_actions,
        "free_teleports_used": snapshot.free_teleports_used,
        "free_comms_used": snapshot.free_comms_used,
        "free_powers_used": snapshot.loops,
        "passing": passing
        and {"with": scenario.role_names[passing.seat], "cards": passing.cards, "tools": passing.tools},
        **{f"{kind}s_used": names for kind, names in _used(scenario, snapshot, for_good=False).items()},
        "discount": skill_letters(snapshot.discount),
        "halted": [NEST_LETTERS[nest] for nest in sorted(snapshot.halted)],
        "bonuses": [bonus_text(*bonus) for bonus in snapshot.bonuses],
    }
    return {key: value for key, value in keys.items() if value}


def write_spent(scenario: Scenario, snapshot: Snapshot) -> dict[str, Any]:
    keys = {f"{kind}s": names for kind, names in _used(scenario, snapshot, for_good=True).items()}
    keys["tools"] = sorted(scenario.tool_line(HeldTool(kind)) for kind in Counter(snapshot.spent_tools).elements())
    return {key: value for key, value in keys.items() if value}


def _used(scenario: Scenario, snapshot: Snapshot, for_good: bool) -> dict[str, list[str]]:
    rules = scenario.rules
    return {
        kind: sorted(names[index] for index in used if clauses[index].once_a_game == for_good)
        for kind, used, names, clauses in (
            ("power", snapshot.powers_used, scenario.power_names, rules.powers),
            ("trigger", snapshot.triggers_used, scenario.trigger_names, rules.triggers),
        )
    }


def read_spent(scenario: Scenario, snapshot: Snapshot, keys: SpentKeys, faults: Faults) -> Scenario:
    """Returns the table with any Tool that only this list defines."""
    for text in keys.tools:
        with faults.at("spent.tools"):
            scenario, tool = read_tool(scenario, text)
            snapshot.spent_tools[tool.kind] = snapshot.spent_tools.get(tool.kind, 0) + 1
    _read_used(scenario, snapshot, {"spent.powers": keys.powers, "spent.triggers": keys.triggers}, faults)
    return scenario


def _read_used(scenario: Scenario, snapshot: Snapshot, typed: Mapping[str, Sequence[str]], faults: Faults) -> None:
    """``typed`` has the powers and then the triggers, each under its key."""
    kinds = (
        ("power", scenario.power_names, snapshot.powers_used),
        ("trigger", scenario.trigger_names, snapshot.triggers_used),
    )
    for (key, texts), (kind, names, used) in zip(typed.items(), kinds, strict=True):
        for text in texts:
            with faults.at(key):
                used.add(look_up(kind, text, {name: index for index, name in enumerate(names)}))


def read_pending(scenario: Scenario, snapshot: Snapshot, keys: PendingKeys, setup: bool, faults: Faults) -> Scenario:
    """Fills in the snapshot, whose board and Alerts have been read. Returns the table with any new Anomaly."""
    snapshot.agenda = implied_agenda(scenario, snapshot, setup) if keys.agenda is None else []
    for text in keys.agenda or ():
        with faults.at("pending.agenda"):
            scenario, op = _read_task(scenario, text)
            snapshot.agenda.append(op)
    if setup and (keys.agenda is not None or snapshot.drawn is not None):
        faults.add("setup", "the set-up cannot be still to come while something else is under way")
    if keys.march is not None:
        march = faults.check(MarchKeys, keys.march, "pending.march")
        with faults.at("pending.march"):
            origin, at = scenario.tunnels.location(march.from_), scenario.tunnels.location(march.at)
            snapshot.march = March(origin, at, march.bugs, march.steps)
    if not faults.under("pending", "setup", "alerts.drawn", "bugs", "tunnels"):
        _check_agenda(scenario, snapshot, faults)
    if Op(Do.HAND_LIMIT) not in snapshot.agenda and len(snapshot.agenda) < MAX_AGENDA:
        snapshot.agenda.insert(0, Op(Do.HAND_LIMIT))  # the engine drops it if no hand is over its limit
    _read_turn(scenario, snapshot, keys, faults)
    return scenario


def _read_turn(scenario: Scenario, snapshot: Snapshot, keys: PendingKeys, faults: Faults) -> None:
    snapshot.next_actions = keys.next_actions
    snapshot.free_teleports_used = keys.free_teleports_used
    snapshot.free_comms_used = keys.free_comms_used
    snapshot.loops = keys.free_powers_used
    if keys.passing is not None:
        passing = faults.check(PassingKeys, keys.passing, "pending.passing")
        with faults.at("pending.passing"):
            snapshot.passing = Passing(scenario.seat(passing.with_), passing.cards, passing.tools)
    used = {"pending.powers_used": keys.powers_used, "pending.triggers_used": keys.triggers_used}
    _read_used(scenario, snapshot, used, faults)
    with faults.at("pending.discount"):
        snapshot.discount = tuple(min(count, 99) for count in parse_skills(" ".join(keys.discount)))
    for text in keys.halted:
        with faults.at("pending.halted"):
            snapshot.halted.add(look_up("Nest", text, {letter: nest for nest, letter in enumerate(NEST_LETTERS)}))
    for text in keys.bonuses:
        with faults.at("pending.bonuses"):
            snapshot.bonuses.append(parse_bonus(text))


def _names(scenario: Scenario) -> Names:
    return Names(scenario.seat, scenario.role_names.__getitem__, scenario.tunnels.location, scenario.tunnels.name)


def _task_text(scenario: Scenario, op: Op) -> str:
    if op in _TASKS:
        return _TASKS[op]
    match op.do:
        case Do.BY_HAND if op.n:
            return f"{_task_text(scenario, op._replace(n=0))} like the next {op.n}"
        case Do.GLIMPSE:
            return f"face of {scenario.name(Noun.TILE, op.arg)}"
        case Do.TILE | Do.BY_HAND:
            return f"tile {scenario.name(Noun.TILE, op.arg)}" + " by hand" * (op.do == Do.BY_HAND)
        case Do.DEVICES:
            return "fire " + ", ".join(name for device, name in DEVICE_NAMES.items() if op.item >> device & 1)
        case Do.FIRING:
            return f"shots {op.n} {DEVICE_NAMES[Device(op.item)]}"
        case Do.PUSHING:
            return f"push {scenario.tunnels.name(op.arg)}"
        case Do.MARCH:
            return scheduled_text(op._replace(do=Do.ADVANCE, n=0), _names(scenario)).replace("advance", f"march {op.n}")
        case Do.ESCAPE:
            return f"{fold(Event(op.item).name)} or escape {op.n + 1} seat {scenario.role_names[op.arg]}"
        case Do.ANOMALY:
            return f"anomaly {scenario.anomalies[op.item].line}"
    return scheduled_text(op, _names(scenario))


def _read_task(scenario: Scenario, text: str) -> tuple[Scenario, Op]:
    typed = fold(text)
    if typed.startswith("anomaly "):
        scenario, anomaly = scenario.with_anomaly(scenario.anomaly_face(split_first(text)[1]))
        return scenario, Op(Do.ANOMALY, item=anomaly)
    if typed in _TASKS_BY_TEXT:
        op = _TASKS_BY_TEXT[typed]
    elif match := re.fullmatch("((?:yellow|orange|red|tile) .+ by hand) like the next ([0-9]{1,2})", typed):
        op = _read_task(scenario, match[1])[1]._replace(n=int(match[2]))
    elif match := re.fullmatch("face of (.+)", typed):
        op = Op(Do.GLIMPSE, 0, Scope.AT, near(scenario.tunnels.tile(match[1])))
    elif match := re.fullmatch("tile (.+?)( by hand)?", typed):
        at = near(scenario.tunnels.tile(match[1]))
        op = Op(Do.BY_HAND, 0, Scope.AT, at, Deck.TILES) if match[2] else Op(Do.TILE, 0, Scope.AT, at)
    elif match := re.fullmatch("(bug )?injury or escape ([1-9][0-9]?) seat (.+)", typed):
        event = Event.BUG_INJURY if match[1] else Event.INJURY
        op = Op(Do.ESCAPE, int(match[2]) - 1, Scope.SEAT, scenario.seat(match[3]), event)
    elif match := re.fullmatch("fire (.+)", typed):
        op = Op(Do.DEVICES, item=sum({1 << parse_device(name) for name in match[1].split(",")}))
    elif (match := re.fullmatch("shots ([1-9][0-9]?) (.+)", typed)) and parse_device(match[2]) in _SHOOTERS:
        op = Op(Do.FIRING, int(match[1]), item=parse_device(match[2]))
    elif match := re.fullmatch("push ([a-z].*)", typed):
        op = Op(Do.PUSHING, 0, Scope.AT, scenario.tunnels.location(match[1]))
    elif match := re.fullmatch(r"march ([0-9]{1,2})\b(.*)", typed):
        op = parse_scheduled(f"advance{match[2]}", _names(scenario))._replace(do=Do.MARCH, n=int(match[1]))
    else:
        op = parse_scheduled(text, _names(scenario))
    if op.do == Do.ARTIFACTS and op.scope == Scope.AT and tile_of(op.arg) is None:
        raise InputError(f'"{text}" needs a location on a tile')
    return scenario, op


def _check_agenda(scenario: Scenario, snapshot: Snapshot, faults: Faults) -> None:
    """Refuses work that the engine could not have left there."""
    kinds = [op.do for op in snapshot.agenda]
    if kinds.count(Do.OVERRIDE) != (snapshot.drawn is not None):
        faults.add(
            "pending.agenda", '"override or accept" is listed once if alerts.drawn is given, and else not at all'
        )
    if any(kind in _TURN_ENDS for kind in kinds[:-1]):
        faults.add("pending.agenda", '"next turn" or "first turn" can only come last')
    before_override = snapshot.agenda[: kinds.index(Do.OVERRIDE)] if Do.OVERRIDE in kinds else []
    if {Op(Do.TURN_ALERTS), Op(Do.ALERT, item=Cause.TURN)} & set(before_override):
        faults.add("pending.agenda", "the drawn Alert must be overridden or accepted before the turn's next one")
    for index, op in enumerate(snapshot.agenda):
        if op.scope in IN_FOCUS + ON_THIS_PATH and Do.FIND not in kinds[:index]:
            faults.add("pending.agenda", f'"{_task_text(scenario, op)}" needs its location, as in "at A3f"')
        if op.do in (Do.TILE, Do.BY_HAND) and op.scope == Scope.AT and tile_of(op.arg) not in snapshot.revealed:
            faults.add("pending.agenda", f'the tile of "{_task_text(scenario, op)}" must be in tunnels.revealed')
        if op.do == Do.PUSHING and op.arg == SHUTTLE:
            faults.add("pending.agenda", "no Bugs are pushed from the Shuttle")
    if march := snapshot.march:
        if Do.MARCH not in kinds:
            faults.add("pending.march", 'needs an advance on the agenda, such as "march 2"')
        if march.bugs > snapshot.bugs.get(march.at, 0):
            faults.add("pending.march", f"[bugs] has fewer than {march.bugs} at {scenario.tunnels.name(march.at)}")
        if march.origin == SHUTTLE:
            faults.add("pending.march", "no stack starts its advance in the Shuttle")
