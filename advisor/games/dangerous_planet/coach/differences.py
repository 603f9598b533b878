"""Where two lines leave different tables at the end of this turn, and what each difference is worth.

The worth is the evaluation's: our table is made like theirs in that one thing, and judged again.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.codes import Act, Do, Phase
from advisor.games.dangerous_planet.model.snapshot import Move, Snapshot
from advisor.games.dangerous_planet.position import Position
from advisor.search.lines import score_of


class Difference(NamedTuple):
    kind: str
    subject: Any  # a seat, a System, an Anomaly, a Device or a tile
    worth: float


def tables(ours: Outlook, theirs: Outlook) -> tuple[Snapshot, Snapshot]:
    """The two that are compared. If the game is over at either, they are those from before the Bugs advance."""
    if ours.settled.outcome or theirs.settled.outcome:
        return ours.acted, theirs.acted
    return ours.settled, theirs.settled


def differences(position: Position, ours: Outlook, theirs: Outlook, trusting: bool) -> list[Difference]:
    """Those in our favour, the most worth first. If ``trusting``, so is any of which the rules do not say otherwise."""
    engine, (mine, other) = position.engine, tables(ours, theirs)
    found, awaited = [*_awaited(position, ours, theirs)], _seat_at_work(ours)
    if theirs.unused > ours.unused:
        idle = position.with_state(engine.pack(theirs.acted))
        found.append(Difference("unused", None, _score(idle) - _score(closed(idle, ours.unused))))
    whole = score_of(engine, engine.pack(mine))
    for kind, subject, is_better, changes in _aspects(position.snapshot, mine, other):
        if (kind, subject) not in awaited:
            with suppress(ValueError):  # the two do not go together, as when a pawn stands on a tile that is face down
                worth = whole - score_of(engine, engine.pack(replace(mine, **changes)))
                if (worth > 0 or trusting) if is_better is None else is_better:
                    found.append(Difference(kind, subject, max(worth, 0)))
    return sorted(found, key=lambda each: -each.worth)


def closed(position: Position, actions: int = 0) -> Position:
    """With the rest of this turn's actions thrown away."""
    now = position.snapshot
    if now.outcome or now.actions_left <= actions:
        return position
    return position.with_state(position.engine.pack(replace(now, actions_left=actions)))


def _score(position: Position) -> float:
    return score_of(position.engine, position.state)


def _aspects(now: Snapshot, ours: Snapshot, theirs: Snapshot) -> Iterator[tuple[str, Hashable, bool | None, Any]]:
    """Each with whether ours is the better by the rules, where they tell, and the fields that would undo it."""

    def like(*names: str) -> dict[str, Any]:
        return {name: getattr(theirs, name) for name in names}

    def crew_like(seat: int, *names: str) -> dict[str, Any]:
        member = replace(ours.crew[seat], **{name: getattr(theirs.crew[seat], name) for name in names})
        return {"crew": [*ours.crew[:seat], member, *ours.crew[seat + 1 :]]}

    gathered = [
        (each.collected + sum(member.carried for member in each.crew), each.collected) for each in (ours, theirs)
    ]
    if gathered[0] != gathered[1]:
        crew = [replace(mine, carried=other.carried) for mine, other in zip(ours.crew, theirs.crew, strict=True)]
        changes = like("collected", "artifacts", "destroyed", "relics", "swarm") | {"crew": crew}
        yield "collected", None, gathered[0] > gathered[1], changes
    elif ours.swarm < theirs.swarm:
        yield "swarm", None, True, like("swarm")
    if ours.destroyed < theirs.destroyed:
        yield "artifact", None, True, like("destroyed", "artifacts", "collected")
    if ours.hull > theirs.hull:
        yield "hull", None, True, like("hull")
    if ours.bugs != theirs.bugs or ours.frozen != theirs.frozen:
        yield "bugs", None, None, like("bugs", "frozen")
    for device, at in ours.devices.items():
        others = {each: where for each, where in ours.devices.items() if each != device}
        if device in theirs.lost_devices:
            yield "device", device, True, {"devices": others, "lost_devices": ours.lost_devices | {device}}
        elif at not in (theirs.devices.get(device), now.devices.get(device)):  # its first shots are part of it
            others |= {device: theirs.devices[device]} if device in theirs.devices else {}
            yield "deployed", device, True, like("bugs", "frozen") | {"devices": others}
    for system in sorted(theirs.offline - ours.offline):
        yield "online", system, True, {"offline": ours.offline | {system}}
    for anomaly in sorted(set(theirs.anomalies) - set(ours.anomalies)):
        yield "anomaly", anomaly, True, {"anomalies": [*ours.anomalies, anomaly]}
    if ours.actions_left > theirs.actions_left and ours.turn == theirs.turn != now.turn:
        yield "actions", ours.turn, True, like("actions_left")
    for seat, (mine, other) in enumerate(zip(ours.crew, theirs.crew, strict=True)):
        if other.injured and not mine.injured:
            yield "injury", seat, True, crew_like(seat, "injured")
        if mine.at != other.at:
            yield "place", seat, None, crew_like(seat, "at")
        if any(map(int.__gt__, mine.hand, other.hand)):
            is_more = all(map(int.__ge__, mine.hand, other.hand)) or None
            yield "hand", seat, is_more, crew_like(seat, "hand") | like("discards", "face_up_skills")
        if set(mine.tools) - set(other.tools):
            yield "tools", seat, None, crew_like(seat, "tools")


def _awaited(position: Position, ours: Outlook, theirs: Outlook) -> Iterator[Difference]:
    """A blank shows nothing of what a tile or a draw is worth, so those are judged before the card is seen."""
    (kind, subject, worth), other = _last_action(position, ours), _last_action(position, theirs)
    if kind and (kind, subject) != other[:2]:
        yield Difference(kind, subject, max(0, worth - other.worth * (other.kind == kind)))


def _last_action(position: Position, line: Outlook) -> Difference:
    stop, now = line.stop.snapshot, position.snapshot
    if tiles := stop.revealed - now.revealed:
        kind, subject = "tile", min(tiles)
    elif line.stop.phase == Phase.TILE and any(op.do == Do.LOOK for op in stop.agenda[:1]):
        kind, subject = "look", None
    elif not line.ends_turn and _is_drawing(line.stop, now.turn):
        kind, subject = "draw", now.turn
    else:
        return Difference("", None, 0)
    return Difference(kind, subject, _score(closed(line.stop)) - _score(closed(line.last_acted)))


def _is_drawing(stop: Position, seat: int) -> bool:
    """Whether the awaited Skill is one of this seat's draw. An ability may draw for another."""
    if stop.phase != Phase.SKILL or not any(op.do in (Do.DRAW, Do.PICK) for op in stop.snapshot.agenda):
        return False
    then = stop.after(stop.engine.outcomes(stop.state)[0][0]).snapshot
    gainers = (at for at, member in enumerate(then.crew) if sum(member.hand) > sum(stop.snapshot.crew[at].hand))
    return next(gainers, seat) == seat


def _seat_at_work(line: Outlook) -> set[tuple[str, int]]:
    """What is part of a tile or a draw, and so no difference of its own."""
    act = line.last_move and Move.unpack(line.last_move).act
    seat, is_exploring = line.last_acted.snapshot.turn, line.stop.snapshot.revealed != line.last_acted.snapshot.revealed
    return {("place", seat)} if is_exploring else {("hand", seat), ("place", seat)} if act == Act.DRAW else set()
