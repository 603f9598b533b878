"""Where a plan leads if nobody does anything after it, and every card that is not known yet is a blank."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from advisor.games.dangerous_planet.codes import NOWHERE, SHUTTLE, Act, Mod, Outcome, Phase, Told
from advisor.games.dangerous_planet.idle import HORIZON, Transition, play_out
from advisor.games.dangerous_planet.model.snapshot import Fact, Move
from advisor.games.dangerous_planet.position import Position

Harm = Literal["game", "hull", "artifact", "device", "injury"]


class Blow(NamedTuple):
    harm: Harm
    ahead: int  # turns from now
    what: int = 0  # the Outcome, the Artifact's location, the Device or the seat
    bugs: int | None = None  # where the stack that dealt it began that advance
    alert: int | None = None  # the card that was being resolved
    is_open: bool = False  # the players could let the Bug hit something else


class Outlook:
    def __init__(
        self,
        position: Position,
        moves: Sequence[int],
        turns: int = HORIZON,
        chosen: int | None = None,
        overrides: bool = False,
    ) -> None:
        """It goes on for ``turns``, this one included. Moves past the ``chosen`` ones are nobody's choice."""
        self.moves, self.turns = moves, turns
        self._alert: int | None = None
        self.blows: list[Blow] = []
        self.put_off: list[Blow] = []  # those that the actions left can still prevent; the coach works them out
        self.unused = 0  # actions that do not pass to the next player, when the plan ends the turn
        self.unasked: list[tuple[Harm, int]] = []  # what the plan's moves set off, where no step chooses it
        self.overridden = self.is_decided = False  # of this turn's Alert, by the plan's own moves
        self.overdraws = False  # it draws more Skills than the hand has room for
        self.last_acted = position  # before the plan's last action
        self.last_move: int | None = None  # that action
        self.bites = 0  # Bugs that do damage in this turn
        self.accepted: int | None = None  # this turn's Alert
        self.acted = self.settled = position.snapshot  # once this turn's actions are over, and once the turn is
        self.stop, self.ends_turn = position, False  # where the plan stops
        for index, (ahead, made) in enumerate(play_out(position, turns, plan=moves, overrides=overrides)):
            self._record(ahead, made, index < (len(moves) if chosen is None else chosen))
            if index < len(moves):
                self.stop, self.ends_turn = made.after, self.ends_turn or made.ends_turn
                self._record_step(made, moves[index])
        stopped = self.stop.snapshot
        self.unfinished = bool(moves and stopped.actions_left and not self.ends_turn and not stopped.outcome)

    def suffered(self, harm: Harm, turns: int = HORIZON) -> list[Blow]:
        return [blow for blow in self.blows if blow.harm == harm and blow.ahead < turns]

    def _record(self, ahead: int, made: Transition, is_chosen: bool) -> None:
        now, act = made.before.snapshot, None if made.move is None else Move.unpack(made.move).act
        if act == Act.ACCEPT:
            self._alert, self.accepted = now.drawn, self.accepted if ahead else now.drawn
        elif act == Act.END and not ahead:
            self.acted = now
        bugs = now.march.origin if now.march and act is not None else None
        harms = (harm for fact in made.facts for harm in _harm_done(fact))
        is_open = act == Act.HIT and not is_chosen and len(made.before.legal) > 1
        self.blows += (Blow(harm, ahead, what, bugs, self._alert, is_open) for harm, what in harms)
        if not ahead:
            self.settled, self.bites = made.after.snapshot, self.bites + (bugs is not None)
        if made.ends_turn:
            self._alert = None

    def _record_step(self, made: Transition, move: int) -> None:
        here, now, act = made.before, made.before.snapshot, Move.unpack(move).act
        if act != Act.HIT or len(here.legal) == 1:
            self.unasked += (harm for fact in made.facts for harm in _harm_done(fact))
        if act == Act.END:
            self.unused = max(0, now.actions_left - here.engine.modifier(here.state, now.turn, Mod.PASS_ACTIONS))
        elif here.phase == Phase.ACTION:
            self.last_acted, self.last_move = here, move
        self.is_decided |= here.phase == Phase.OVERRIDE
        self.overridden |= here.phase == Phase.OVERRIDE and act != Act.ACCEPT
        if act == Act.DRAW:
            held = sum(now.crew[now.turn].hand) + len(now.crew[now.turn].tools)
            self.overdraws |= held + here.rules.computers_draw > here.engine.hand_limit(here.state, now.turn)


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
