"""The coaching of Dangerous Planet, whose unit is the action."""

from collections.abc import Sequence
from dataclasses import replace
from operator import add, sub

from advisor.coaching.chances import LossCurve
from advisor.coaching.coach import Alarm, Coach, Judge, Override, Reason
from advisor.games.dangerous_planet.coach.alarm import alarm, put_off
from advisor.games.dangerous_planet.coach.crew import UNUSED, crew_reasons
from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.coach.reasons import board_reasons
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS, Act, Phase
from advisor.games.dangerous_planet.idle import HORIZON
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import skills_list
from advisor.protocol.advice import Advice, Plan

END = Move(Act.END).pack()
TELLING = 5.5  # a reason's weight


class DangerousPlanetCoach(Coach[Position]):
    unit = "action"
    loss_curve = LossCurve(0.00402, 0.0217, 0.0355, 38.9)  # docs/developers/coaching.md says how it is fitted

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._outlooks: dict[tuple[int, ...], Outlook] = {}

    @property
    def turns_left(self) -> float:
        """The Alerts left, less the share of them that the Artifacts already collected should save."""
        now, rules = self.position.snapshot, self.position.rules
        alerts = sum(now.alerts_left) + (rules.alert_passes - now.alert_pass) * sum(rules.alert_counts)
        return alerts * (rules.target - now.collected / 2) / ARTIFACT_TOKENS

    @property
    def skip(self) -> tuple[str, int] | None:
        actions = self.position.snapshot.actions_left
        return ("end", actions) if self.position.phase == Phase.ACTION and actions else None

    def wastes(self, state: bytes, judge: Judge) -> Sequence[float]:
        engine = self.position.engine
        if engine.phase(state) != Phase.ACTION or not (now := engine.unpack(state)).actions_left:
            return []
        shorter = [engine.pack(replace(now, actions_left=left)) for left in range(now.actions_left - 1, 0, -1)]
        whole = judge(state)
        return [whole - judge(each) for each in (*shorter, engine.apply(state, END))]

    def without(self, plan: Plan, index: int) -> Sequence[bytes]:
        """The step's action is spent all the same, or a plan that stops at a reveal would merely put the step off.

        A step that a weighty reason rests on cannot be thrown away, whatever the evaluation makes of it.
        """
        engine, steps = self.position.engine, [moves for _, moves in self.position.spelling(plan.moves)]
        before, after = ([move for moves in part for move in moves] for part in (steps[:index], steps[index + 1 :]))
        start = self.position.after(*before).state
        if not after or engine.phase(start) != Phase.ACTION or END in steps[index]:
            return []
        left = engine.unpack(self.position.after(*before, *steps[index]).state).actions_left
        idled = self.position.with_state(engine.pack(replace(engine.unpack(start), actions_left=left)))
        states = DangerousPlanetCoach(idled).states_after([after])
        lost = self._reasons(plan.moves, [*before, *after]) if states and self.states_after([before + after]) else ()
        return [] if any(reason.weight >= TELLING and reason.topic != UNUSED for reason in lost) else states

    def reasons(self, plan: Plan, other: Plan | None) -> Sequence[Reason]:
        return self._reasons(plan.moves, other.moves if other else ())

    def alarm(self, advice: Advice) -> Alarm | None:
        return alarm(self.position, advice, self._outlook)

    def override(self, advice: Advice) -> Override | None:
        assert advice.opposite
        engine, plans = self.position.engine, (advice.best, advice.opposite)
        at = next(
            at for at, moves in enumerate(zip(*(plan.moves for plan in plans), strict=False)) if len(set(moves)) > 1
        )
        made = Move.unpack(advice.best.moves[at]).act != Act.ACCEPT
        moves = plans[not made].moves[: at + 1]
        move, paid = Move.unpack(moves[-1]), self.position.after(*moves).state
        if move.act != Act.OVERRIDE or not any(move.payment) or engine.phase(paid) == Phase.OVER:
            return None
        unpaid = engine.unpack(paid)
        unpaid.crew[move.what].hand = tuple(map(add, unpaid.crew[move.what].hand, move.payment))
        unpaid.discards = tuple(max(0, left) for left in map(sub, unpaid.discards, move.payment))
        drawn = engine.unpack(self.position.after(*moves[:-1]).state).drawn
        face = None if drawn is None else self.position.scenario.cards[drawn].face
        unknown = (f'"{face.name}"' if face.name else "this Alert") if face and face.by_hand and not face.like else None
        return Override(skills_list(move.payment), made, paid, engine.pack(unpaid), unknown)

    def next_players(self) -> Sequence[str]:
        names, turn = self.position.scenario.role_names, self.position.snapshot.turn
        return () if self.position.in_set_up else (*names[turn + 1 :], *names[:turn])

    def goes_on(self, plan: Plan) -> bool:
        return END not in plan.moves

    def _reasons(self, moves: Sequence[int], others: Sequence[int]) -> list[Reason]:
        outlooks = self._outlook(moves), self._outlook(others)
        return [*board_reasons(self.position, *outlooks), *crew_reasons(self.position, *outlooks)]

    def _outlook(self, moves: Sequence[int]) -> Outlook:
        if (key := tuple(moves)) not in self._outlooks:
            line = self._outlooks[key] = Outlook(
                self.position, moves, max(HORIZON, 1 + len(self.position.snapshot.crew))
            )
            line.put_off = put_off(self.position, line)
        return self._outlooks[key]
