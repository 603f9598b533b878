"""What a run of moves sets off, as a checklist to carry out at the table.

Nothing here knows a rule: ``Engine.trace`` plays each move in slow motion, and this reads the frames.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from advisor.games.dangerous_planet.codes import Act, Device, Do, Outcome, Victim
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.model.snapshot import March, Move, Snapshot
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.changes import (
    Change,
    board_changes,
    bug_changes,
    crew_changes,
    ending,
    injuries,
    track_changes,
)
from advisor.games.dangerous_planet.report.descriptions import place, victim
from advisor.text.sentences import count, listing

Stage = Literal["Devices", "Bugs", "Alert", "Then", "Result"]


class Happening(NamedTuple):
    stage: Stage
    text: str  # a sentence
    harm: bool = False  # something is damaged, or the game is lost


class _Frame(NamedTuple):
    """One turn of the engine's work: the move itself if ``op`` is None, or else an operation that it set off."""

    move: Move
    op: Op | None
    before: Snapshot
    after: Snapshot


def narrate(position: Position, moves: Sequence[int], later: bool = False, first_said: bool = False) -> list[Happening]:
    """All that follows from these moves, in order. What a plain action does in itself is left to its instruction.

    ``later`` says that the position is turns ahead of the table that the player sees. ``first_said`` leaves out
    what the first move does in itself.
    """
    frames = [frame for frame in _frames(position, moves) if _shows(frame)][first_said:]
    happenings: list[Happening] = []
    for stage, group in groupby(frames, _stage):
        run = list(group)
        if stage == "Devices":
            happenings += _shots(position, run)
        elif stage == "Bugs":
            happenings += _advance(position, run, later)
        else:
            cause: Stage = "Alert" if any(frame.move.act in (Act.ACCEPT, Act.ALERT) for frame in run) else "Then"
            happenings += _sentence(cause, [change for frame in run for change in _changes(position, frame)])
    return happenings + (_sentence("Result", list(ending(frames[-1].after))) if frames else [])


def _frames(position: Position, moves: Sequence[int]) -> Iterator[_Frame]:
    engine, state, before = position.engine, position.state, position.snapshot
    for move in moves:
        trace = engine.trace(state, move)
        for op, state in trace:
            after = engine.unpack(state)
            yield _Frame(Move.unpack(move), op, before, after)
            before = after


def _shows(frame: _Frame) -> bool:
    """Leaves out the engine's bookkeeping: between two shots, and after the end of the game."""
    if frame.before.outcome != Outcome.PLAYING:
        return False
    return frame.op is None or frame.op.do not in (Do.DEVICES, Do.FIRING)


def _stage(frame: _Frame) -> Stage:
    if frame.op is None:
        return "Devices" if frame.move.act == Act.FIRE else "Bugs" if frame.move.act == Act.HIT else "Then"
    return "Devices" if frame.op.do == Do.PUSHING else "Bugs" if frame.op.do == Do.MARCH else "Then"


def _sentence(stage: Stage, changes: Sequence[Change], lead: str = "") -> list[Happening]:
    text = lead + "; ".join(change.text for change in changes)
    return [Happening(stage, f"{text[0].upper()}{text[1:]}.", any(each.harm for each in changes))] if changes else []


def _changes(position: Position, frame: _Frame) -> Iterator[Change]:
    before, after = frame.before, frame.after
    if frame.op is not None or frame.move.act in (Act.USE, Act.POWER, Act.CHOOSE, Act.ACCEPT, Act.TILE, Act.ALERT):
        yield from bug_changes(position, before, after)
        yield from board_changes(position, before, after)
        yield from injuries(position, before, after)
    if frame.op is not None or frame.move.act == Act.DISCARD:
        yield from crew_changes(position, before, after)
    yield from track_changes(before, after)


def _shots(position: Position, frames: Sequence[_Frame]) -> Iterator[Happening]:
    for device, group in groupby(frames, lambda frame: Device.SHOCK_FIELD if frame.op else Device(frame.move.what)):
        run = list(group)
        if device == Device.SHOCK_FIELD:  # each stack has its own way to go
            changes = [change for frame in run for change in bug_changes(position, frame.before, frame.after)]
        else:
            changes = list(bug_changes(position, run[0].before, run[-1].after))
        yield from _sentence("Devices", changes, f"{DEVICE_TITLES[device]}: ")


def _advance(position: Position, frames: Sequence[_Frame], later: bool) -> Iterator[Happening]:
    """A sentence for each stack that hits something, and one for all the others."""
    stacks: dict[int, list[_Frame]] = {}
    quiet: list[str] = []
    for frame in frames:
        if frame.before.frozen and not frame.after.frozen:
            yield Happening("Bugs", f"Take the Stasis marker off {place(position, frame.before.frozen[0])}.")
        if (march := frame.before.march) and march.bugs:
            stacks.setdefault(march.origin, []).append(frame)
    for run in stacks.values():
        march = _march(run[0])
        hits = Counter(_damage(position, frame) for frame in run if frame.op is None)
        left, start, end = march.bugs - hits.total(), place(position, march.at), place(position, _end(run[-1]))
        if hits:
            damage = listing(_several(text, times, march.bugs == 1) for text, times in hits.items())
            last = run[-1].after
            halted = last.outcome == Outcome.PLAYING and not (last.march and last.march.bugs)
            rest = f"; {left} {'stops' if left == 1 else 'stop'} at {end}" if left and halted else ""
            origin = f"(by then at {start})" if later else f"from {start}"
            yield Happening("Bugs", f"{count(march.bugs, 'Bug')} {origin} {damage}{rest}.", True)
        elif start != end:
            quiet.append(f"{march.bugs} from {start} to {end}")
    if quiet:
        yield Happening("Bugs", f"Move {', '.join(quiet)}.")


def _march(frame: _Frame) -> March:
    assert frame.before.march
    return frame.before.march


def _end(frame: _Frame) -> int:
    """Where the marching stack stands after this frame."""
    gains = (at for at, bugs in frame.after.bugs.items() if bugs > frame.before.bugs.get(at, 0))
    return next(gains, _march(frame).at)


def _damage(position: Position, frame: _Frame) -> tuple[str, str, str]:
    """A verb, what is hit, and where."""
    hit, where = frame.move, f" at {place(position, _march(frame).at)}"
    match hit.what:
        case Victim.HULL:
            return "take", "Hull marker", ""
        case Victim.ARTIFACT:
            return "destroy", "Artifact", where
        case Victim.DEVICE:
            return "destroy" if hit.target in frame.after.lost_devices else "damage", victim(position, hit), ""
    return "injure" if frame.after.crew[hit.target].injured else "hit", victim(position, hit), ""


def _several(damage: tuple[str, str, str], times: int, one_bug: bool) -> str:
    verb, what, where = damage
    if not what.startswith("the "):
        what = count(times, what)
    elif times > 1:
        what += " twice" if times == 2 else f" {times} times"
    return f"{verb}{'s' * one_bug} {what}{where}"
