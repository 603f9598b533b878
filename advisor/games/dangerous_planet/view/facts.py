"""What the engine reports of a run of moves, and each fact in plain words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from advisor.games.dangerous_planet.codes import NOWHERE, Device, Do, Outcome, Skill, System, Told
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS, SKILL_TITLES, SYSTEM_TITLES, Noun
from advisor.games.dangerous_planet.model.snapshot import Fact, Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import ENDINGS, alert_name, mention, place, player, victim
from advisor.text.sentences import count

HARM = (Told.HIT, Told.ARTIFACTS_DESTROYED, Told.DEVICE_DESTROYED, Told.HULL_FELL, Told.INJURED)


class Happening(NamedTuple):
    """What a move did in itself if ``cause`` is None, or else one operation that it set off."""

    move: Move
    cause: Do | None
    facts: list[Fact]

    def tells(self, *told: Told) -> list[Fact]:
        return [fact for fact in self.facts if fact.told in told]


def happenings(position: Position, moves: Sequence[int]) -> Iterator[Happening]:
    state = position.state
    for move in moves:
        state, reported = position.engine.report(state, move)
        yield from (Happening(Move.unpack(move), *each) for each in reported)


def clause(position: Position, fact: Fact, move: Move) -> str:
    """It has no capital or full stop of its own. ``move`` is the one that led to it."""
    told, what, number = fact[:3]
    at, to = (place(position, each) if each != NOWHERE else "" for each in (fact.at, fact.to))
    bugs, artifacts = count(number, "Bug"), count(number, "Artifact")
    match told:
        case Told.KILLED | Told.PLACED | Told.FROZEN:
            return f"{ {Told.KILLED: 'kill', Told.PLACED: 'place'}.get(told, 'freeze') } {bugs} at {at}"
        case Told.SHOT:
            return f"the {DEVICE_TITLES[Device(what)]} kills {bugs} at {to}"
        case Told.SHIFTED | Told.ADVANCED:
            return f"move {bugs} from {at} to {to}"
        case Told.THAWED:
            return f"take the Stasis marker off {at}"
        case Told.HIT:
            return f"a Bug hits {victim(position, move)}"
        case Told.STOPPED:
            return f"{number} {'stops' if number == 1 else 'stop'} at {at}"
        case Told.HALTED:
            return f"the Bugs {'' if what == NOWHERE else f'on path {NEST_LETTERS[what]} '}do not advance this turn"
        case Told.ARTIFACTS_PLACED | Told.COLLECTED:
            return f"{'collect' if told == Told.COLLECTED else 'place'} {artifacts} at {at}"
        case Told.ARTIFACTS_DESTROYED:
            return f"lose {artifacts} ({what} destroyed)"
        case Told.ARTIFACT_RESTORED:
            return f"restore an Artifact ({what} destroyed)"
        case Told.DEVICE_PLACED:
            return f"put the {DEVICE_TITLES[Device(what)]} at {at}"
        case Told.DEVICE_DESTROYED | Told.DEVICE_RESTORED:
            return f"the {DEVICE_TITLES[Device(what)]} is {'destroyed' if at else 'back in the supply'}"
        case Told.HULL_FELL | Told.HULL_ROSE:
            return f"Hull {'falls' if told == Told.HULL_FELL else 'rises'} to {number}"
        case Told.OFFLINE | Told.ONLINE:
            return f"flip the {SYSTEM_TITLES[System(what)]} to {told.name.title()}"
        case Told.ANOMALY_BEGAN | Told.ANOMALY_ENDED:
            fate = "stays in play" if told == Told.ANOMALY_BEGAN else "ends"
            return f"the Anomaly {mention(position, Noun.ANOMALY, what)} {fate}"
        case Told.INJURED | Told.HEALED:
            return f"{player(position, what)} is {told.name.lower()}"
        case Told.WENT:
            return f"{player(position, what)} goes to {to}"
        case Told.DISCARDED:
            return f"{player(position, what)} discards {number} {SKILL_TITLES[Skill(fact.card)]}"
        case Told.TOOL_LOST:
            return f"{player(position, what)} loses {mention(position, Noun.CARD, fact.card)}"
        case Told.TILE_TURNED:
            return f"turn tile {at[:-1]}"
        case Told.SKILLS_REPLACED:
            gone = "discard the face-up Skills"
            return (f"{gone} and turn up new ones", gone, "turn up new Skills")[what]
        case Told.ALERT_DRAWN | Told.ALERT_DISCARDED:
            return f"{'draw' if told == Told.ALERT_DRAWN else 'discard'} the Alert {alert_name(position, fact.card)}"
        case Told.ALERT_BURIED:
            return f"put {alert_name(position, fact.card)} under the other Alerts of its colour"
        case Told.ALERTS_SWAPPED:
            return "swap the two face-up Alerts"
        case Told.TURN_CUT_SHORT:
            return "the turn ends here"
        case Told.TRACK:
            return f"the track reaches {number}"
        case Told.SWARM_ROSE | Told.SWARM_FELL:
            return f"the Swarm {'rises' if told == Told.SWARM_ROSE else 'falls'} to {number}"
        case Told.GAME_ENDED:
            return ENDINGS[Outcome(what)]
