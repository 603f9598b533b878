"""The coaching of Insecta. Its unit is one move: what a turn's Path gains over a turn in which none is explored."""

from collections.abc import Sequence

from advisor.coaching.chances import LossCurve
from advisor.coaching.coach import Alarm, Coach, Judge, Reason
from advisor.games.insecta.coach.alarm import alarm
from advisor.games.insecta.coach.paths import path_reasons, with_agenda
from advisor.games.insecta.coach.supplies import table_reasons
from advisor.games.insecta.codes import DAILY, Act, Do
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.view.instructions import player
from advisor.protocol.advice import Advice, Plan

FREE_ACTIONS = (Act.USE, Act.REMOVE, Act.DISTRACT)
TURNS_A_CHALLENGE = 2.5


class InsectaCoach(Coach[Position]):
    loss_curve = LossCurve(0.075, 0.034)  # rough: it matches only the wins of the guide, from the start of a game

    @property
    def turns_left(self) -> float:
        now, days = self.position.now, self.position.catalog.number("limit.days")
        return TURNS_A_CHALLENGE * (DAILY * (days - now.day + 1) - now.slot)

    def wastes(self, state: bytes, judge: Judge) -> Sequence[float]:
        engine = self.position.engine
        explored = [engine.apply(state, move) for move in engine.legal(state) if Move.unpack(move).act == Act.EXPLORE]
        if not explored:
            return []
        return [max(map(judge, explored)) - judge(with_agenda(self.position, state, Do.TOKEN, Do.END))]

    def without(self, plan: Plan, index: int) -> Sequence[bytes]:
        """Only a free action can be left out."""
        return super().without(plan, index) if Move.unpack(plan.moves[index]).act in FREE_ACTIONS else []

    def reasons(self, plan: Plan, other: Plan | None) -> Sequence[Reason]:
        start = self.position
        ours, theirs = (start.after(*(each.moves if each else ())) for each in (plan, other))
        return [*table_reasons(start, ours, theirs), *path_reasons(start, ours, theirs if other else None)]

    def alarm(self, advice: Advice) -> Alarm | None:
        return alarm(self.position, advice)

    def next_players(self) -> Sequence[str]:
        now = self.position.now
        return [player(self.position, (now.turn + ahead) % now.crew) for ahead in range(1, max(2, now.crew))]
