"""Where a plan leads if nobody does anything after it, and every card that is not known yet is a blank."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from advisor.games.dangerous_planet.codes import NOWHERE, SHUTTLE, Act, Do, Outcome, Phase, Told
from advisor.games.dangerous_planet.model.engine import Engine
from advisor.games.dangerous_planet.model.snapshot import Fact, Move, Report, Snapshot
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.notation import REVEALS

HORIZON = 4  # turns; farther off, the unknown Alerts matter more than the Bugs in sight
MOST_MOVES = 400

Harm = Literal["game", "hull", "artifact", "device", "injury"]


class Blow(NamedTuple):
    harm: Harm
    ahead: int  # turns from now
    what: int = 0  # the Outcome, the Artifact's location, the Device or the seat
    bugs: int | None = None  # where the stack that dealt it began that advance
    alert: int | None = None  # the card that was being resolved


class Outlook:
    def __init__(self, position: Position, moves: Sequence[int], turns: int = HORIZON) -> None:
        """It goes on for ``turns``, this one included."""
        self.moves = moves
        self._position, self._engine = position, position.engine
        self._state, self._now = position.state, position.snapshot
        self._ahead = 0  # turns ended
        self._alert: int | None = None
        self.blows: list[Blow] = []
        self.put_off: list[Blow] = []  # those that the actions left can still prevent; the coach works them out
        self.starts: dict[int, Position] = {}  # by seat: the start of its next turn
        self.overrides: dict[int, int] = {}  # by seat: the known Alert that it could override in that turn
        self.bites = 0  # Bugs that do damage in this turn
        self.accepted: int | None = None  # this turn's Alert
        self.acted = self.settled = self._now  # the table once this turn's actions are over, and once the turn is
        for move in moves:
            self._play(move)
        self.stop = position.with_state(self._state)  # where the plan stops
        self.ends_turn = self._ahead > 0
        self.unfinished = bool(moves and self._now.actions_left and not self._ahead and not self._now.outcome)
        for _ in range(MOST_MOVES):
            if self._ahead >= turns or self._now.outcome:
                break
            self._idle()

    def suffered(self, harm: Harm, turns: int = HORIZON) -> list[Blow]:
        return [blow for blow in self.blows if blow.harm == harm and blow.ahead < turns]

    def _idle(self) -> None:
        phase, now = self._engine.phase(self._state), self._now
        if phase in (*REVEALS, Phase.PICK):
            self._arrive(self._engine.resume(_blanked(now)), None)
            return
        first, *others = self._engine.legal(self._state)
        if self._ahead and phase == Phase.ACTION:
            self.starts.setdefault(now.turn, self._position.with_state(self._state))
        elif self._ahead and now.drawn is not None and phase == Phase.OVERRIDE:
            payers = {Move.unpack(move).what for move in others}
            self.overrides |= dict.fromkeys(payers & {now.turn} - {*self.overrides}, now.drawn)
        self._play(first)

    def _play(self, packed: int) -> None:
        act, now = Move.unpack(packed).act, self._now
        if act == Act.ACCEPT:
            self._alert, self.accepted = now.drawn, self.accepted if self._ahead else now.drawn
        elif act == Act.END and not self._ahead:
            self.acted = now
        self._arrive(self._engine.report(self._state, packed), now.march.origin if now.march else None)

    def _arrive(self, report: Report, bugs: int | None) -> None:
        state, episodes = report
        harms = (harm for _, facts in episodes for fact in facts for harm in _harm_done(fact))
        self.blows += (Blow(harm, self._ahead, what, bugs, self._alert) for harm, what in harms)
        self._state, self._now = state, self._engine.unpack(state)
        if not self._ahead:
            self.settled, self.bites = self._now, self.bites + (bugs is not None)
        if _ends_turn(report):
            self._ahead, self._alert = self._ahead + 1, None


def past_blank(engine: Engine, now: Snapshot) -> tuple[bytes, bool]:
    """The state if the awaited card does nothing, and whether a turn has ended. A Skill or a Relic is not gained."""
    report = engine.resume(_blanked(now))
    return report[0], _ends_turn(report)


def _ends_turn(report: Report) -> bool:
    return any(cause in (Do.NEXT_TURN, Do.FIRST_TURN) for cause, _ in report[1])


def _blanked(now: Snapshot) -> Snapshot:
    waiting, *rest = now.agenda
    blank = replace(now, agenda=rest)
    if waiting.do == Do.ALERT:
        top = next(colour for colour, cards in enumerate(now.alerts_left) if cards)
        blank.alerts_left = tuple(cards - (colour == top) for colour, cards in enumerate(now.alerts_left))
        known = {place - 1: card for place, card in now.known_alerts.items()}
        blank.face_up_alerts, blank.known_alerts = (now.face_up_alerts[1], known.pop(1, None)), known
    return blank


def _harm_done(fact: Fact) -> list[tuple[Harm, int]]:
    match fact.told:
        case Told.HULL_FELL:
            return [("hull", 0)] * fact.what
        case Told.ARTIFACTS_DESTROYED:
            return [("artifact", NOWHERE if fact.at == SHUTTLE else fact.at)] * fact.number
        case Told.DEVICE_DESTROYED:
            return [("device", fact.what)]
        case Told.INJURED:
            return [("injury", fact.what)]
        case Told.GAME_ENDED if fact.what != Outcome.WON:
            return [("game", Outcome(fact.what))]
    return []
