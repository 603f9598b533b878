"""Where one plan does better than another. Each fact is read from the two outlooks, and never from the steps."""

from collections.abc import Iterator, Sequence

from advisor.coaching.coach import Reason
from advisor.games.dangerous_planet.coach.harm import harm_clause, stacks, struck
from advisor.games.dangerous_planet.coach.outlook import Blow, Harm, Outlook
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS, SHUTTLE, Outcome, System
from advisor.games.dangerous_planet.idle import HORIZON
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS, SYSTEM_TITLES, Noun
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.model.tunnels import far, near
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import alert_name, landmark, located, mention, place
from advisor.text.sentences import count, listing

# The weight of each kind of harm in this turn, and its first hint.
HARMS: dict[Harm, tuple[float, str]] = {
    "game": (20, "The game is about to be lost."),
    "artifact": (9.5, "An Artifact is in danger."),
    "hull": (9, "The Shuttle is in danger."),
    "device": (6, "A Device is in danger."),
    "injury": (5, "One of the crew is about to be injured."),
}
FADING = 0.75  # of its weight is left for each turn that harm lies ahead
KILLING = "It pays to keep the Bugs down now."
SYSTEM_WEIGHTS = {System.TELEPORTER: 7.5, System.COMPUTERS: 6.5}  # any other has 5


def board_reasons(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    if plan.stop.result == "won":
        if other.stop.result != "won":
            yield _at(position, "this wins the game", 30, "You can win in this turn.", *_taken(position, plan))
    elif plan.put_off:
        yield from _put_off(position, plan, other)
    elif not other.put_off:
        yield from _averted(position, plan, other)
    yield from _mission(position, plan, other)
    if not plan.settled.outcome and other.settled.outcome != Outcome.WON:
        yield from _defence(position, plan, other)
    if not plan.settled.outcome and not other.settled.outcome:
        yield from _shuttle(position, plan.settled, other.settled)


def _at(position: Position, clause: str, weight: float, topic: str, *locations: int) -> Reason:
    pointer = f"Look at {listing(located(position, at) for at in locations[:2] or [SHUTTLE])}."
    return Reason(clause, weight, topic, pointer, tuple(map(position.scenario.tunnels.name, locations)))


def _put_off(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    """The plan leaves a danger for later in the turn. What follows depends on how it is met, and is not foreseen."""
    harm, where = plan.put_off[0].harm, stacks(position, plan.put_off) or struck(position, plan.put_off)
    (weight, topic), blows = HARMS[harm], other.suffered(harm, 1)
    if blows and not other.moves:
        actions, saved = plan.stop.snapshot.actions_left, {"game": "game", "hull": "Hull"}.get(harm, "Artifacts")
        clause = (
            f"{count(actions, 'action')} {'are' if actions > 1 else 'is'} left afterwards, enough to save the {saved}"
        )
        yield _at(position, clause, weight, topic, *where)
    elif blows and not other.put_off:
        yield _at(position, _suffering(position, blows, other), weight, topic, *where)._replace(averted=True)


def _suffering(position: Position, blows: Sequence[Blow], line: Outlook, instead: int = 0) -> str:
    clause = harm_clause(position, blows) + f", instead of {instead}" * bool(instead)
    return clause + ", unless someone steps in" * bool(blows[0].ahead or line.unfinished)


def _averted(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    """The first turn in which the other plan suffers more, if it also does so in all."""
    lasts = min([blow.ahead for blow in plan.suffered("game")] or [HORIZON])
    for harm, (weight, topic) in HARMS.items():
        ours, theirs = plan.suffered(harm, lasts), other.suffered(harm, lasts)
        if len(theirs) <= len(ours):
            continue
        for ahead in range(lasts):
            fewer, blows = ([blow for blow in each if blow.ahead == ahead] for each in (ours, theirs))
            if len(blows) > len(fewer):
                clause = _suffering(position, blows, other, len(fewer))
                where = stacks(position, blows) or struck(position, blows)
                reason = _at(position, clause, weight * FADING**ahead, topic, *where)
                if (alert := blows[0].alert) is not None and not stacks(position, blows):
                    reason = reason._replace(pointer=f"Look at the Alert {alert_name(position, alert)}.")
                yield reason._replace(averted=True)
                break


def _mission(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    now, ours, theirs = position.snapshot, plan.stop.snapshot, other.stop.snapshot
    topic, taken = "There are Artifacts to bring in.", _taken(position, plan)
    if ours.collected > theirs.collected:
        gain = ours.collected - now.collected
        clause = f"the crew collects {count(gain, 'Artifact')}, which makes {ours.collected} of {position.rules.target}"
        yield _at(position, clause, 8 + gain / 2, topic, *taken)
    elif ours.collected + _carried(ours) > theirs.collected + _carried(theirs):
        yield _at(position, f"the crew then carries {count(_carried(ours), 'Artifact')}", 8, topic, *taken)
    if tiles := sorted(ours.revealed - theirs.revealed):
        tunnels = position.scenario.tunnels
        hidden = ARTIFACT_TOKENS - now.collected - now.destroyed - _carried(now) - sum(now.artifacts.values())
        clause = f"tile {tunnels.tile_names[tiles[0]]} is explored"
        clause += f" with {count(ours.actions_left, 'action')} left" * bool(ours.actions_left)
        clause += f", as the tiles still hide {count(hidden, 'Artifact')}" * (hidden > 0 and not other.moves)
        mark = landmark(position, near(tiles[0]))
        pointer = f"Look at the face-down tile {tunnels.tile_names[tiles[0]]}{f' ({mark})' * bool(mark)}."
        ends = tuple(tunnels.name(end(tiles[0])) for end in (near, far))
        if ARTIFACT_TOKENS - hidden - now.destroyed < position.rules.target:
            yield Reason(clause, 7, "More Artifacts have to be found.", pointer, ends)
        else:
            yield Reason(
                clause, 3, "Enough Artifacts have been found, but a tile is still worth turning.", pointer, ends
            )


def _taken(position: Position, plan: Outlook) -> list[int]:
    left = plan.stop.snapshot.artifacts
    return [at for at, artifacts in position.snapshot.artifacts.items() if left.get(at, 0) < artifacts]


def _carried(now: Snapshot) -> int:
    return sum(member.carried for member in now.crew)


def _defence(position: Position, plan: Outlook, other: Outlook) -> Iterator[Reason]:
    now, ours, theirs, tunnels = position.snapshot, plan.settled, other.settled, position.scenario.tunnels
    for device, at in ours.devices.items():
        if at not in (theirs.devices.get(device), now.devices.get(device)):
            letters = [NEST_LETTERS[nest] for nest in tunnels.nests_beyond(at)]
            nests = f"Nest{'s' * (len(letters) > 1)} {listing(letters)}"
            clause = f"the {DEVICE_TITLES[device]} at {place(position, at)} covers the way from {nests}"
            yield _at(position, clause, 7.2, "A Device would guard a tunnel for the rest of the game.", at)
    standing = [sum(each.acted.bugs.values()) for each in (plan, other)]
    if standing[0] < min(standing[1], total := sum(now.bugs.values())):
        killed = [at for at, bugs in now.bugs.items() if plan.acted.bugs.get(at, 0) < bugs]
        dead, where = total - standing[0], listing(place(position, at) for at in killed)
        clause = f"{count(dead, 'Bug')} {'are' if dead > 1 else 'is'} killed at {where}"
        yield _at(position, clause, 5 + min(3, dead / 2), KILLING, *killed)
        return
    if other.unfinished or theirs.outcome or not theirs.bugs:
        return
    left, more = sum(ours.bugs.values()), sum(theirs.bugs.values())
    nearest = [min(map(tunnels.distance, each.bugs), default=0) for each in (ours, theirs)]
    if left < more and plan.bites <= other.bites:  # a Bug that does damage dies too
        clause = f"the turn ends with {count(left, 'Bug')} on the board instead of {more}"
        reason = _at(position, clause, 4.5 + min(3, (more - left) / 2), KILLING, *_front(position))
        if other.accepted is not None and plan.accepted is None:
            reason = reason._replace(pointer=f"Look at the Alert {alert_name(position, other.accepted)}.", places=())
        yield reason
    elif left and nearest[0] > nearest[1]:
        clause = f"the turn ends with the nearest Bugs {nearest[0]} from the Shuttle instead of {nearest[1]}"
        yield _at(position, clause, 3.5, "The Bugs can be held back.", *_front(position))


def _front(position: Position) -> list[int]:
    return sorted(position.snapshot.bugs, key=position.scenario.tunnels.distance)[:1]


def _shuttle(position: Position, ours: Snapshot, theirs: Snapshot) -> Iterator[Reason]:
    now = position.snapshot
    for system in sorted(theirs.offline - ours.offline):
        name, plural = SYSTEM_TITLES[system], SYSTEM_TITLES[system].endswith("s")
        if system in now.offline:
            clause, topic = f"the {name} {'are' if plural else 'is'} Online again", "A System is worth repairing."
        else:
            clause, topic = f"the {name} {'stay' if plural else 'stays'} Online", "A System is about to go Offline."
        yield Reason(clause, SYSTEM_WEIGHTS.get(system, 5), topic, f"Look at the {name}.", ("shuttle",))
    for anomaly in sorted(set(theirs.anomalies) - set(ours.anomalies)):
        name = f"the Anomaly {mention(position, Noun.ANOMALY, anomaly)}"
        clause = f"{name} {'ends' if anomaly in now.anomalies else 'stays out of play'}"
        yield Reason(clause, 6, "An Anomaly would go on costing you.", f"Look at {name}.")
    if ours.swarm < theirs.swarm:
        clause = f"the Swarm is at {ours.swarm} instead of {theirs.swarm}"
        yield Reason(clause, 4, "The Bugs are about to get faster.", "Look at the Swarm.")
