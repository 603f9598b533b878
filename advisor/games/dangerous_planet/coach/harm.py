"""The blows of an outlook in words."""

from collections.abc import Sequence

from advisor.games.dangerous_planet.coach.outlook import Blow
from advisor.games.dangerous_planet.codes import SHUTTLE, Device, Outcome
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import alert_name, place, player
from advisor.text.sentences import count, listing

_LAST_STRAWS = {
    Outcome.LOST_HULL: "the last Hull marker is taken",
    Outcome.LOST_ARTIFACTS: "one Artifact too many is destroyed",
    Outcome.LOST_BUGS: "the Bug supply is emptied",
    Outcome.LOST_ALERTS: "no Alert is left to draw",
    Outcome.OVERFLOW: "the cards set each other off without end",
}


def when(ahead: int) -> str:
    return ("this turn", "next turn")[ahead] if ahead < 2 else f"in {ahead} turns"


def harm_clause(position: Position, blows: Sequence[Blow]) -> str:
    """For blows of one kind in one turn, such as "2 Hull markers are taken this turn by the Bugs at A2n"."""
    first, many = blows[0], len(blows) > 1
    causes = dict.fromkeys(filter(None, (_cause(position, blow) for blow in blows)))
    by, verb = f" by {listing(causes)}" if causes else "", "are" if many else "is"
    match first.harm:
        case "game":
            return f"the game is lost {when(first.ahead)}, as {_LAST_STRAWS[Outcome(first.what)]}{by}"
        case "hull":
            return f"{count(len(blows), 'Hull marker')} {verb} taken {when(first.ahead)}{by}"
        case "artifact":
            return f"{count(len(blows), 'Artifact')} {verb} destroyed {when(first.ahead)}{by}"
        case "device":
            devices = listing(f"the {DEVICE_TITLES[Device(blow.what)]}" for blow in blows)
            return f"{devices} {verb} destroyed {when(first.ahead)}{by}"
    return f"{listing(player(position, blow.what) for blow in blows)} {verb} injured {when(first.ahead)}{by}"


def stacks(position: Position, blows: Sequence[Blow]) -> list[int]:
    """Where the Bugs stand now that are on their way to deal these blows."""
    tunnels, speed = position.scenario.tunnels, position.engine.speed(position.state)
    found = []
    for blow in blows:
        reach = 1 + speed * (blow.ahead + (blow.alert is not None))
        behind = [at for at in position.snapshot.bugs if blow.bugs in tunnels.way(at)[:reach]]
        found += [max(behind, key=tunnels.distance)] if behind else []
    return list(dict.fromkeys(found))


def struck(position: Position, blows: Sequence[Blow]) -> list[int]:
    """Where they fall, as far as the table shows that now."""
    now = position.snapshot
    places: dict[str, dict[int, int]] = {
        "game": {Outcome.LOST_HULL: SHUTTLE},
        "hull": {0: SHUTTLE},
        "artifact": {at: at for at in now.artifacts},
        "device": {int(device): at for device, at in now.devices.items()},
        "injury": {seat: member.at for seat, member in enumerate(now.crew)},
    }
    return list(dict.fromkeys(places[blow.harm][blow.what] for blow in blows if blow.what in places[blow.harm]))


def _cause(position: Position, blow: Blow) -> str | None:
    if blow.bugs is None:
        return None if blow.alert is None else f"the Alert {alert_name(position, blow.alert)}"
    if blow.alert is not None:
        return f"Bugs that the Alert {alert_name(position, blow.alert)} sets moving"
    if not blow.ahead and blow.bugs in position.snapshot.bugs:
        return f"the Bugs at {place(position, blow.bugs)}"
    tunnels, way = position.scenario.tunnels, position.engine.speed(position.state) * blow.ahead
    if stack := next((at for at in position.snapshot.bugs if tunnels.way(at)[way:][:1] == (blow.bugs,)), None):
        return f"the Bugs now at {place(position, stack)}"
    return f"Bugs that come through {place(position, blow.bugs)}"
