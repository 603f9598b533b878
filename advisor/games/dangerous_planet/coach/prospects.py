"""What a table holds out, for a difference that no coming deed explains: a tile's odds, and what has come nearer."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations_with_replacement, takewhile
from operator import itemgetter

from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Device, Do, Phase, Skill, System
from advisor.games.dangerous_planet.model.rules import Skills
from advisor.games.dangerous_planet.model.snapshot import Move, Snapshot
from advisor.games.dangerous_planet.model.tunnels import Tunnels, near, tile_of
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import OBJECTS
from advisor.games.dangerous_planet.view.descriptions import mention, place
from advisor.text.sentences import count

NEAR = 2  # Skills short
_PURCHASES = {Act.REPAIR: "repairing {}", Act.RESEARCH: "researching {}", Act.DEPLOY: "{}"}


def chances_of_artifacts(stop: Position) -> tuple[float, float]:
    """That the awaited tile has any; and any that the player can collect with the actions that are left."""

    def found(here: Position) -> set[int]:
        return here.snapshot.artifacts.keys() - stop.snapshot.artifacts.keys()

    def can_collect(here: Position, steps: int) -> bool:
        now, moves = here.snapshot, [*map(Move.unpack, here.legal)] if here.phase == Phase.ACTION else []
        if now.crew[now.turn].at in found(here):
            return any(move.act == Act.COLLECT for move in moves)
        walks = (
            move for move in moves if steps and move.act in (Act.MOVE, Act.TELEPORT) and move.target in found(here)
        )
        return any(can_collect(here.after(move.pack()), steps - 1) for move in walks)

    cards = stop.engine.outcomes(stop.state) if stop.phase == Phase.TILE else ()
    finds = [(here, chance) for card, chance in cards if found(here := stop.after(card))]
    return sum(chance for _, chance in finds), sum(chance for here, chance in finds if can_collect(here, 1))


def thinner_tunnel(tunnels: Tunnels, ours: Snapshot, theirs: Snapshot) -> str:
    """As a reason's gain: where the Bugs that are nearest to the Shuttle are fewer or farther off. Empty if nowhere."""
    fewer = (at for at, bugs in theirs.bugs.items() if ours.bugs.get(at, 0) < bugs)
    if (at := min(fewer, key=tunnels.distance, default=None)) is None:
        return ""
    left = count(ours.bugs[at], "Bug") if at in ours.bugs else "no Bugs"
    return f"leaves {left} at {tunnels.name(at)} instead of {theirs.bugs[at]}, once this turn is over"


def nearer_goal(position: Position, table: Snapshot, at: int, otherwise: int) -> tuple[int, str] | None:
    """The nearest thing worth going to that this place is nearer to than the other."""
    tunnels = position.scenario.tunnels
    goals = {SHUTTLE: "the Shuttle"} if at != SHUTTLE else {}
    face_down = ((tile, name) for tile, name in enumerate(tunnels.tile_names) if tile not in table.revealed)
    goals |= {near(tile): f"the face-down tile {name}" for tile, name in face_down}
    goals |= {there: f"the Bugs at {place(position, there)}" for there in table.bugs if tile_of(there) is not None}
    goals |= {there: f"the Artifacts at {place(position, there)}" for there in table.artifacts}
    nearer = [goal for goal in goals if tunnels.distance(at, goal) < tunnels.distance(otherwise, goal)]
    if System.TELEPORTER not in table.offline:  # then only what is within a step is any nearer
        nearer = [goal for goal in nearer if tunnels.distance(at, goal) <= position.rules.move * (goal != SHUTTLE)]
    goal = min(nearer, key=lambda each: tunnels.distance(at, each), default=None)
    return None if goal is None else (goal, goals[goal])


def nearer_price(position: Position, table: Snapshot, seat: int, otherwise: Skills) -> tuple[int, str] | None:
    """The Skills that the seat still lacks for a thing that its hand is nearer to than the other, and that thing."""
    ours, theirs = (_shortfalls(position, table, seat, hand) for hand in (table.crew[seat].hand, otherwise))
    return min(
        ((short, thing) for thing, short in ours.items() if short < min(theirs[thing], NEAR + 1)),
        key=itemgetter(0),
        default=None,
    )


def drawn_for(position: Position, table: Snapshot, seat: int) -> tuple[int, str] | None:
    """The same for the nearest thing that the coming Skills could pay for, and those in sight cannot."""
    coming = sum(op.n for op in takewhile(lambda op: op.do in (Do.DRAW, Do.PICK), table.agenda))
    then, now = (_shortfalls(position, table, seat, each.crew[seat].hand) for each in (table, position.snapshot))
    is_picking = position.sensors_work and any(op.do == Do.PICK for op in table.agenda)
    face_up = tuple(
        held + shown * is_picking for held, shown in zip(table.crew[seat].hand, table.face_up_skills, strict=True)
    )
    sure = _shortfalls(position, table, seat, face_up)
    within = (
        (short, thing) for thing, short in then.items() if short <= min(coming, NEAR) and now[thing] and sure[thing]
    )
    return min(within, key=itemgetter(0), default=None)


def _shortfalls(position: Position, table: Snapshot, seat: int, hand: Skills) -> dict[str, int]:
    """For each repair, research and Device that is to be had, the Skills that this hand lacks, up to one past NEAR."""
    engine, devices = position.engine, {*Device} - table.devices.keys() - table.lost_devices
    state = engine.pack(replace(table, turn=seat))

    def lacking(move: int) -> int:
        extras = (extra for many in range(NEAR + 1) for extra in combinations_with_replacement(Skill, many))
        hands = ((len(extra), [hand[skill] + extra.count(skill) for skill in Skill]) for extra in extras)
        return next((many for many, held in hands if engine.could_pay(state, move, held)), NEAR + 1)

    wanted: dict[Act, Iterable[int]] = {Act.REPAIR: table.offline, Act.RESEARCH: table.anomalies, Act.DEPLOY: devices}
    return {
        _PURCHASES[act].format(mention(position, OBJECTS[act], what)): lacking(Move(act, what).pack())
        for act, things in wanted.items()
        for what in sorted(things)
    }
