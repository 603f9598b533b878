"""What a run of moves sets off, as a checklist to carry out at the table: the engine's facts, gathered in sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from advisor.gamekit.view import Event
from advisor.games.dangerous_planet.codes import NOWHERE, Act, Cause, Device, Do, Outcome, Phase, Skill, Told, Victim
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, SKILL_TITLES
from advisor.games.dangerous_planet.model.snapshot import Fact, Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.compiled import tool_of
from advisor.games.dangerous_planet.view.descriptions import place, victim
from advisor.games.dangerous_planet.view.facts import HARM, Happening, clause, happenings
from advisor.games.dangerous_planet.view.steps import step
from advisor.text.sentences import count, listing, sentence

Stage = Literal["Devices", "Bugs", "Alert", "Then", "Result"]

_NARRATED = (Act.END, Act.FIRE, Act.HIT, Act.DISCARD)  # their facts say more than their instructions
_TRACKS = {Told.TRACK, Told.SWARM_ROSE, Told.SWARM_FELL}
_OF_THE_CREW = {Told.HEALED, Told.WENT, Told.DISCARDED, Told.TOOL_LOST}
_TOLD = set(Told) - {Told.TILE_TURNED, Told.ALERT_DRAWN, Told.GAME_ENDED}  # a prompt or a line of its own has these
# What a move's own instruction leaves unsaid. For most moves that is only what they do to the tracks.
_UNSAID = dict.fromkeys((Act.USE, Act.POWER, Act.CHOOSE), _TOLD - _OF_THE_CREW) | {Act.DISCARD: _TOLD}


def events(position: Position, moves: Sequence[int]) -> Iterator[Event]:
    """Each of the players' own moves, and then what it sets off."""
    start, untold = position, list[int]()
    for packed in moves:
        move = Move.unpack(packed)
        if position.is_deciding and move.act not in (*_NARRATED, Act.SHOW_ALERT, Act.SHOW_SKILL):
            yield from narrate(start, untold)
            own = step(position, packed)
            stage = "Alert" if position.phase == Phase.OVERRIDE else "Then"
            yield Event(
                stage, sentence(own.label), "step" if stage == "Alert" or any(move.payment) else "implied", [own.path]
            )
            if move.act == Act.USE:
                kind, side = tool_of(move.what)
                last, name = side + 1 >= len(position.rules.tools[kind].sides), position.scenario.tool_names[kind]
                yield Event(stage, f"Discard the {name}." if last else f"Flip the {name} to side B.", "step")
            start, untold = position, []
        untold.append(packed)
        position = position.after(packed)
    yield from narrate(start, untold)


def narrate(position: Position, moves: Sequence[int], later: bool = False) -> list[Event]:
    """All that follows from these moves, in order. What a plain action does in itself is left to its instruction.

    ``later`` says that the position is turns ahead of the table that the player sees.
    """
    told = [each for each in happenings(position, moves) if each.cause not in (Do.DEVICES, Do.FIRING)]
    found: list[Event] = []
    for stage, group in groupby(told, _stage):
        run = list(group)
        if stage == "Devices":
            found += _shots(position, run)
        elif stage == "Bugs":
            found += _advance(position, run, later)
        elif facts := [(each, _unsaid(each)) for each in run if _unsaid(each)]:
            text = "; ".join(part for each, own in facts for part in _clauses(position, own, each.move))
            by_alert = any(each.move.act in (Act.ACCEPT, Act.ALERT) for each in run)
            harm = any(fact.told in HARM for _, own in facts for fact in own)
            found.append(
                Event(
                    "Alert" if by_alert else "Then",
                    sentence(text),
                    "harm" if harm else "effect",
                    _paths(position, (fact for _, own in facts for fact in own)),
                )
            )
    for end in told[-1].tells(Told.GAME_ENDED) if told else ():
        found.append(
            Event(
                "Result",
                sentence(clause(position, end, told[-1].move)),
                "effect" if end.what == Outcome.WON else "harm",
            )
        )
    return found


def _paths(position: Position, facts: Iterable[Fact]) -> list[tuple[str, ...]]:
    paths = (tuple(position.scenario.tunnels.name(at) for at in (fact.at, fact.to) if at != NOWHERE) for fact in facts)
    return list(filter(None, dict.fromkeys(paths)))


def _stage(happening: Happening) -> Stage:
    if happening.cause is None:
        return "Devices" if happening.move.act == Act.FIRE else "Bugs" if happening.move.act == Act.HIT else "Then"
    return "Devices" if happening.cause == Do.PUSHING else "Bugs" if happening.cause == Do.MARCH else "Then"


def _unsaid(happening: Happening) -> list[Fact]:
    set_off = [fact for fact in happening.tells(Told.ALERT_DRAWN) if fact.what == Cause.EFFECT]
    set_off *= happening.cause is not None  # or else the table has just named it
    return set_off + happening.tells(*(_UNSAID.get(happening.move.act, _TRACKS) if happening.cause is None else _TOLD))


def _clauses(position: Position, facts: Sequence[Fact], move: Move) -> Iterator[str]:
    """Facts of one kind share a clause where they can."""
    for told, group in groupby(sorted(facts, key=lambda fact: (fact.told, fact.what, fact.at)), lambda fact: fact.told):
        run = list(group)
        if told in (Told.KILLED, Told.PLACED):
            yield f"{'kill' if told == Told.KILLED else 'place'} {_spread(position, run)}"
        elif told == Told.ARTIFACTS_DESTROYED:
            yield clause(position, run[-1]._replace(number=sum(fact.number for fact in run)), move)
        elif told == Told.DISCARDED:
            more = (f" + {fact.number} {SKILL_TITLES[Skill(fact.card)]}" for fact in run[1:])
            yield clause(position, run[0], move) + "".join(more)
        else:
            yield from (clause(position, fact, move) for fact in (run[-1:] if told in _TRACKS else run))


def _spread(position: Position, facts: Sequence[Fact]) -> str:
    """Such as "2 Bugs at A1n and 1 at B4f"."""
    bugs: Counter[str] = Counter()
    for fact in facts:
        bugs[place(position, fact.at)] += fact.number
    (where, number), *others = bugs.items()
    if others and len(set(bugs.values())) == 1:
        return f"{count(number, 'Bug')} each at {listing(bugs)}"
    return listing([f"{count(number, 'Bug')} at {where}", *(f"{more} at {there}" for there, more in others)])


def _shots(position: Position, told: Sequence[Happening]) -> Iterator[Event]:
    for device, group in groupby(told, lambda each: Device.SHOCK_FIELD if each.cause else Device(each.move.what)):
        facts = [fact for each in group for fact in each.facts]
        kills = [Fact(Told.KILLED, 0, 1, fact.to) for fact in facts if fact.told == Told.SHOT]
        move = told[0].move
        clauses = _clauses(position, kills, move) if kills else (clause(position, fact, move) for fact in facts)
        if facts:
            yield Event("Devices", f"{DEVICE_TITLES[device]}: {'; '.join(clauses)}.", paths=_paths(position, facts))


def _advance(position: Position, told: Sequence[Happening], later: bool) -> Iterator[Event]:
    """A sentence for each stack that hits something, and one for all the others."""
    stacks: dict[int, list[tuple[Happening, Fact]]] = {}
    quiet: list[Fact] = []
    for each in told:
        for fact in each.tells(Told.THAWED):
            yield Event("Bugs", sentence(clause(position, fact, each.move)), paths=_paths(position, [fact]))
        for fact in each.tells(Told.ADVANCED, Told.HIT, Told.STOPPED):
            stacks.setdefault(fact.what, []).append((each, fact))
    for run in stacks.values():
        (_, first), (happening, last) = run[0], run[-1]
        start = place(position, first.at)
        if hits := Counter(_damage(position, each, fact) for each, fact in run if fact.told == Told.HIT):
            damage = listing(_several(text, times, first.number == 1) for text, times in hits.items())
            rest = f"; {clause(position, last, happening.move)}" if last.told == Told.STOPPED else ""
            origin = f"(by then at {start})" if later else f"from {start}"
            yield Event(
                "Bugs",
                f"{count(first.number, 'Bug')} {origin} {damage}{rest}.",
                "harm",
                _paths(position, (fact for _, fact in run)),
            )
        elif first.told == Told.ADVANCED:
            quiet.append(first)
    for fact in quiet:
        way = f"from {place(position, fact.at)} to {place(position, fact.to)}"
        yield Event("Bugs", f"Move {count(fact.number, 'Bug')} {way}.", paths=_paths(position, [fact]))


def _damage(position: Position, happening: Happening, hit: Fact) -> tuple[str, str, str]:
    """A verb, what is hit, and where."""
    match happening.move.what:
        case Victim.HULL:
            return "take", "Hull marker", ""
        case Victim.ARTIFACT:
            return "destroy", "Artifact", f" at {place(position, hit.at)}"
        case Victim.DEVICE:
            return (
                "destroy" if happening.tells(Told.DEVICE_DESTROYED) else "damage",
                victim(position, happening.move),
                "",
            )
    return "injure" if happening.tells(Told.INJURED) else "hit", victim(position, happening.move), ""


def _several(damage: tuple[str, str, str], times: int, one_bug: bool) -> str:
    verb, what, where = damage
    if not what.startswith("the "):
        what = count(times, what)
    elif times > 1:
        what += " twice" if times == 2 else f" {times} times"
    return f"{verb}{'s' * one_bug} {what}{where}"
