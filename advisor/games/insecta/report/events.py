"""What the hands must do at the table, beyond the steps themselves."""

from collections.abc import Iterator, Sequence
from typing import cast

from advisor.games.insecta.codes import KILLS_TO_WIN, Act, Terrain
from advisor.games.insecta.model.grid import NAMES
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.position import Position
from advisor.games.insecta.proofs import describe_conflict
from advisor.games.insecta.steps.notes import warnings
from advisor.protocol.board import Event
from advisor.protocol.companion import Played
from advisor.text.sentences import count


def events(played: Played) -> Sequence[Event]:
    return [Event("note", line) for line in hand_work(played)]


def hand_work(played: Played) -> Iterator[str]:
    start = position = cast(Position, played.start)
    for move in played.moves:
        after = position.after(move)
        if Move.unpack(move).act in (Act.KEEP, Act.REMOVE) and (warning := warnings(position).get(move)):
            yield f'{warning} "undo" takes it back.'
        yield from _events(position.now, after.now)
        position = after
    before, now = start.now, position.now
    changes = [(NAMES[good], held - before.pack[good]) for good, held in enumerate(now.pack)]
    if changed := [f"{change:+} {good}" for good, change in [*changes, ("meat", now.meat - before.meat)] if change]:
        yield f"{', '.join(changed)}."
    if position.ending:
        yield f"Gear scores {count(position.points, 'point')}."
    if now.entries != before.entries:
        earlier = {rule for _, rule in start.facts.reconciled()[1]}
        yield from (describe_conflict(*each) for each in position.facts.reconciled()[1] if each[1] not in earlier)


def _events(before: Snapshot, now: Snapshot) -> Iterator[str]:
    if now.distracted and not before.distracted:
        yield "The Ranidae is distracted: turn it to Calm Waters."
    elif before.distracted and not now.distracted:
        yield "Turn the Ranidae face up."
    elif before.guess >= 0 > now.guess:
        yield f"It is not {NAMES[Terrain(before.guess)]}, so the Ranidae stays."
    if before.lacking and not now.lacking:
        yield "The Insecticide is made: flip the Boat Board."
    if now.killed > before.killed:
        yield f"Take the dead Insects off the map: {min(now.killed, KILLS_TO_WIN)} of {KILLS_TO_WIN} are killed."
    if now.day > before.day:
        yield f"Day {now.day}: ready the exhausted cards, and lay out three Challenges."
