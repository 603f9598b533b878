"""The harm that another line comes to and ours does not, if nobody acts after either."""

from collections.abc import Sequence

from advisor.coaching.coach import Reason
from advisor.games.dangerous_planet.coach.harm import harm_clause, stacks, struck
from advisor.games.dangerous_planet.coach.outlook import Blow, Harm, Outlook
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import alert_name, located

HARMS: dict[Harm, str] = {  # the worst first, each with its first hint
    "game": "The game is in danger.",
    "artifact": "An Artifact is in danger.",
    "hull": "The Shuttle is in danger.",
    "device": "A Device is in danger.",
    "injury": "One of the crew is about to be injured.",
}
SOON = 3  # turns
KILLING = "It pays to keep the Bugs down."


class Harms:
    def __init__(self, position: Position, ours: Outlook, theirs: Outlook) -> None:
        self._position, self._ours, self._theirs = position, ours, theirs

    def later(self, harm: Harm, turns: int | None = None) -> list[Blow]:
        """Their blows of the first turn in which they suffer more than we do, if they also do so in all."""
        turns = turns or self._ours.turns
        turns = min([turns, *(blow.ahead for blow in self._ours.suffered("game", turns))])
        ours, theirs = self._ours.suffered(harm, turns), self._theirs.suffered(harm, turns)
        for ahead in range(turns if len(theirs) > len(ours) else 0):
            fewer, blows = ([blow for blow in each if blow.ahead == ahead] for each in (ours, theirs))
            if len(blows) > len(fewer):
                shared = {blow.what for blow in fewer if harm in ("injury", "device")}
                return [blow for blow in blows if blow.what not in shared] or blows
        return []

    def averted(self, turns: int | None, gain: str, harms: Sequence[Harm] = (*HARMS,)) -> Reason | None:
        """The worst that comes soon, or else the first."""
        found = [blows for harm in harms if (blows := self.later(harm, turns))]
        return self.reason(min(found, key=lambda blows: max(blows[0].ahead, SOON - 1)), gain) if found else None

    def reason(self, blows: Sequence[Blow], gain: str) -> Reason:
        position, (harm, ahead, _, _, alert, _) = self._position, blows[0]
        loss, sources = harm_clause(position, blows), stacks(position, blows)
        fewer = [blow for blow in self._ours.suffered(harm, ahead + 1) if blow.ahead == ahead]
        if fewer and harm in ("hull", "artifact"):
            loss += f", instead of {len(fewer)}"
        if ahead or self._theirs.unfinished:
            loss += ", unless someone steps in"
        elif harm != "game" and any(blow.is_open for blow in blows):
            loss += ", unless you let something else be hit"
        reason = reason_at(
            position, HARMS[harm] if ahead < SOON else KILLING, gain, *(sources or struck(position, blows))
        )
        if alert is not None and not sources:
            reason = reason._replace(sights=(f"the Alert {alert_name(position, alert)}",))
        return reason._replace(kind=harm, loss=loss)


def new_reason(topic: str, gain: str, *sights: str) -> Reason:
    """Its kind and its worth are those of the difference that it puts in words."""
    return Reason("", None, 0, topic, sights, gain=gain)


def reason_at(position: Position, topic: str, gain: str, *locations: int) -> Reason:
    reason = new_reason(topic, gain, *(located(position, at) for at in locations[:2]))
    return reason._replace(places=tuple(map(position.scenario.tunnels.name, locations)))
