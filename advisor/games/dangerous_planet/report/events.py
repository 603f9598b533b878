"""All that a run of moves did and set off, one event for each thing that happens on the board."""

from collections.abc import Iterator, Sequence

from advisor.games.dangerous_planet.codes import Act, Device, Do, Outcome
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report import changes
from advisor.games.dangerous_planet.report.descriptions import place, player, victim
from advisor.games.dangerous_planet.report.narration import _Frame, _frames
from advisor.protocol.board import Event
from advisor.text.sentences import count


def events(position: Position, moves: Sequence[int]) -> list[Event]:
    frames = (frame for frame in _frames(position, moves) if frame.before.outcome == Outcome.PLAYING)
    return [
        Event(each.kind, f"{each.text[0].upper()}{each.text[1:]}.", each.place, each.to)
        for frame in frames
        for each in _events(position, frame)
    ]


def _events(position: Position, frame: _Frame) -> Iterator[Event]:
    move, op, before, after = frame
    name = position.scenario.tunnels.name
    gains = {at: after.bugs.get(at, 0) - before.bugs.get(at, 0) for at in sorted({*before.bugs, *after.bugs})}
    gains = {at: gain for at, gain in gains.items() if gain}
    if op is None and move.act == Act.HIT and before.march:
        yield Event("hit", f"a Bug hits {victim(position, move)}", name(before.march.at))
    elif op is None and move.act == Act.FIRE and len(gains) == 1:
        device = Device(move.what)
        text = f"the {DEVICE_TITLES[device]} kills 1 Bug at {place(position, move.target)}"
        yield Event("shot", text, name(before.devices[device]), name(move.target))
    elif len(gains) == 2 and not sum(gains.values()):
        start, end = sorted(gains, key=gains.__getitem__)
        text = f"move {count(gains[end], 'Bug')} from {place(position, start)} to {place(position, end)}"
        yield Event("advance" if op and op.do == Do.MARCH else "push", text, name(start), name(end))
    else:
        for at, gain in gains.items():
            text = f"{'place' if gain > 0 else 'kill'} {count(abs(gain), 'Bug')} at {place(position, at)}"
            yield Event("bugs" if gain > 0 else "kill", text, name(at))
    for seat, (was, now) in enumerate(zip(before.crew, after.crew, strict=True)):
        if now.at != was.at:
            yield Event("go", f"{player(position, seat)} goes to {place(position, now.at)}", name(was.at), name(now.at))
        if now.injured and not was.injured:
            yield Event("injure", f"{player(position, seat)} is injured", name(now.at))
    for change in (*changes.board_changes(position, before, after), *changes.track_changes(before, after)):
        yield Event("table", change.text)
    for change in changes.ending(after):
        yield Event("ending", change.text)
