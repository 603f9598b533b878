"""The difference between two states of the table, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.games.dangerous_planet.codes import Outcome
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, SYSTEM_TITLES
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.descriptions import ENDINGS, place, player, skills_list
from advisor.text.sentences import count, listing


class Change(NamedTuple):
    text: str  # a clause, with no capital of its own
    harm: bool = False  # something is damaged, or the game is lost


def bug_changes(position: Position, before: Snapshot, after: Snapshot) -> Iterator[Change]:
    gains = {at: after.bugs.get(at, 0) - before.bugs.get(at, 0) for at in sorted({*before.bugs, *after.bugs})}
    added = {place(position, at): gain for at, gain in gains.items() if gain > 0}
    removed = {place(position, at): -gain for at, gain in gains.items() if gain < 0}
    if added and sum(added.values()) == sum(removed.values()):
        yield Change(f"move {count(sum(added.values()), 'Bug')} from {listing(removed)} to {listing(added)}")
    else:
        if removed:
            yield Change(f"kill {_spread(removed)}")
        if added:
            yield Change(f"place {_spread(added)}")
    if after.frozen and (not before.frozen or (after.frozen != before.frozen and not removed)):
        yield Change(f"freeze {count(after.frozen[1], 'Bug')} at {place(position, after.frozen[0])}")


def injuries(position: Position, before: Snapshot, after: Snapshot) -> Iterator[Change]:
    for seat, (was, now) in enumerate(zip(before.crew, after.crew, strict=True)):
        if now.injured and not was.injured:
            yield Change(f"{player(position, seat)} is injured", True)


def crew_changes(position: Position, before: Snapshot, after: Snapshot) -> Iterator[Change]:
    for seat, (was, now) in enumerate(zip(before.crew, after.crew, strict=True)):
        who = player(position, seat)
        if was.injured and not now.injured:
            yield Change(f"{who} is healed")
        if now.at != was.at:
            yield Change(f"{who} goes to {place(position, now.at)}")
        if lost := skills_list(tuple(max(0, old - new) for old, new in zip(was.hand, now.hand, strict=True)), " + "):
            yield Change(f"{who} discards {lost}")
        if len(now.tools) < len(was.tools):
            gone = [tool for tool in was.tools if now.tools.count(tool) < was.tools.count(tool)]
            yield Change(f"{who} loses the {position.scenario.tool_names[gone[0].kind]}")


def board_changes(position: Position, before: Snapshot, after: Snapshot) -> Iterator[Change]:
    for at, artifacts in after.artifacts.items():
        if (gain := artifacts - before.artifacts.get(at, 0)) > 0:
            yield Change(f"place {count(gain, 'Artifact')} at {place(position, at)}")
    if lost := after.destroyed - before.destroyed:
        yield Change(f"lose {count(lost, 'Artifact')} ({after.destroyed} destroyed)", True)
    for device in sorted(after.lost_devices - before.lost_devices):
        yield Change(f"the {DEVICE_TITLES[device]} is destroyed", True)
    if after.hull != before.hull:
        yield Change(
            f"Hull {'falls' if after.hull < before.hull else 'rises'} to {after.hull}", after.hull < before.hull
        )
    for system in sorted(after.offline ^ before.offline):
        yield Change(f"flip the {SYSTEM_TITLES[system]} to {'Offline' if system in after.offline else 'Online'}")
    for anomaly in sorted({*before.anomalies, *after.anomalies}):
        if gain := after.anomalies.count(anomaly) - before.anomalies.count(anomaly):
            yield Change(
                f'the Anomaly "{position.scenario.anomaly_names[anomaly]}" {"stays in play" if gain > 0 else "ends"}'
            )


def track_changes(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    if after.collected != before.collected:
        yield Change(f"the track reaches {after.collected}")
    if after.swarm != before.swarm:
        yield Change(f"the Swarm {'rises' if after.swarm > before.swarm else 'falls'} to {after.swarm}")


def ending(after: Snapshot) -> Iterator[Change]:
    if after.outcome != Outcome.PLAYING:
        yield Change(ENDINGS[after.outcome], after.outcome != Outcome.WON)


def _spread(bugs: dict[str, int]) -> str:
    """Such as "2 Bugs at A1n and 1 at B4f"."""
    (where, number), *others = bugs.items()
    if others and len(set(bugs.values())) == 1:
        return f"{count(number, 'Bug')} each at {listing(bugs)}"
    return listing([f"{count(number, 'Bug')} at {where}", *(f"{more} at {there}" for there, more in others)])
