"""The coaching of one position."""

from dataclasses import replace
from typing import Any

from advisor.base.scheduling import clock
from advisor.coaching.chances import weighted_loss, win_at_level
from advisor.coaching.coach import Coach
from advisor.coaching.reasons import Case
from advisor.coaching.scale import Scale, measure
from advisor.protocol import Position
from advisor.protocol.advice import LEAST_CHANCE, MOST_LOST, SHARP_FALL, Advice, Plan, Weighing
from advisor.search.lines import follow
from advisor.text.sentences import amount, whole

SPARE = 0.25  # in actions: a step that is worth less than this is spare
REASONING, MOST_REASONING = 0.1, 6000  # the reasons' share of one thread's simulations, and the most that they get


class Annotator:
    """It keeps what it has worked out, so further advice for the same position is coached quickly and on one scale."""

    def __init__(self, coach: Coach[Any]) -> None:
        self.coach = coach
        self.position: Position = coach.position
        self._scale: Scale | None = None
        self._cases: dict[tuple[tuple[int, ...], bool], Case] = {}

    def weigh(self, advice: Advice) -> Advice:
        """The advice with each plan's cost, and the other plans in the order of theirs."""
        best = advice.best

        def weighed(plan: Plan) -> Plan:
            cost = self._cost(plan, advice)
            weighted = weighted_loss(cost, best.score - plan.score, self.coach.loss_curve)
            gap, resolution = best.score - plan.score, self.coach.resolution
            low, high = (self._actions(gap + way * plan.score_error, advice) for way in (-1, 1))
            error = (high - low) / (1 + (gap > plan.score_error))
            return replace(plan, actions_lost=cost, actions_error=error, weighted_loss=weighted, resolution=resolution)

        return replace(
            advice,
            unit=self.coach.unit,
            plans=(weighed(best), *sorted(map(weighed, advice.plans[1:]), key=lambda plan: plan.actions_lost)),
            own_plan=advice.own_plan and weighed(advice.own_plan),
            opposite=advice.opposite and weighed(advice.opposite),
            runner_up=advice.runner_up and weighed(advice.runner_up),
        )

    def annotate(self, advice: Advice, level: float | None = None) -> Advice:
        """With all that the coach has to say of this decision. ``level`` is the actions that the table loses a turn."""
        began, advice = clock(), self.weigh(advice)
        advice = replace(
            advice,
            plans=(replace(advice.best, spare=self._spare(advice)), *advice.plans[1:]),
            weighing=self._weighing(advice),
            win_alone=self.win_alone(advice.best.win, level),
        )
        return replace(self.explain(advice), seconds=advice.seconds + clock() - began)

    def explain(self, advice: Advice, simulations: int = MOST_REASONING) -> Advice:
        """The advice with its reasons, alarm and hints, which need no scale."""
        best, case, alarm = advice.best, self.case(advice, simulations), self.coach.alarm(advice)
        reasons = case.reasons(filter(None, [advice.opposite, *advice.plans[1:]]))

        def explained(plan: Plan) -> Plan:
            sacrifices = case.sacrifices(plan)
            if plan.moves != best.moves:
                return replace(plan, reasons=case.against(plan), sacrifices=sacrifices)
            key_step = next((point.omission.step for point in case.points), None)
            return replace(plan, reasons=reasons + sacrifices, sacrifices=sacrifices, key_step=key_step)

        topic, pointer, places = case.hints()
        if advice.decision == "override" and advice.weighing:
            known = f" {topic}" * bool(case.points and not advice.weighing.blind)
            topic, pointer = f"Weigh the Alert against the cards that would stop it.{known}", advice.weighing.text
        own = advice.own_plan
        return replace(
            advice,
            plans=tuple(map(explained, advice.plans)),
            own_plan=own and replace(explained(own), losses=case.losses(own)),
            opposite=advice.opposite and explained(advice.opposite),
            alarm=alarm and alarm.text,
            alarm_places=alarm.places if alarm else (),
            hints=(topic, pointer, f"The plan: {self.position.spoken(*best.steps)}."),
            hint_places=places,
        )

    def case(self, advice: Advice, most: int = MOST_REASONING) -> Case:
        """For its best plan."""
        if (key := (advice.best.moves, advice.best.certain)) not in self._cases:
            simulations = min(round(REASONING * advice.simulations / advice.threads), most)
            self._cases[key] = Case(self.coach, advice.best, simulations)
        return self._cases[key]

    def win_alone(self, win: float, level: float | None) -> float | None:
        if level is None or self.coach.loss_curve is None:
            return None
        return win_at_level(win, level, self.coach.turns_left, self.coach.loss_curve)

    def _actions(self, gap: float, advice: Advice) -> float:
        if gap <= 0:
            return 0.0
        if self._scale is None:
            self._scale = measure(self.position, self.coach, advice.simulations)
        return self._scale.actions(gap)

    def _cost(self, plan: Plan, advice: Advice) -> float:
        """What is proved overrules the scores: one win is as good as another, and better than any hope of one."""
        best = advice.best
        if plan.moves == best.moves or (plan.certain and plan.win == 1):
            return 0.0
        if plan.certain and best.win >= LEAST_CHANCE:
            return MOST_LOST
        reverses = advice.opposite and (advice.decision == "override" or plan.moves == advice.opposite.moves)
        if reverses and (override := self.coach.override(advice)) and override.unknown:
            return 0.0  # the search has weighed a typical card, which this one may be nothing like
        least = max((best.win - plan.win) / SHARP_FALL, float(best.certain and best.win == 1))
        return max(self._actions(best.score - plan.score, advice), least)

    def _spare(self, advice: Advice) -> tuple[int, ...]:
        """The costliest step never is, nor the last, nor one that averts a loss, or that a reason or a step needs."""
        if advice.best.certain:
            return ()
        case, last = self.case(advice), len(advice.best.steps) - 1
        told = [point.omission for point in case.points]
        plan = follow(self.position.engine, self.position.state, advice.best.moves)
        optional = (each for each in case.steps[1:] if not each.rivals and not each.needed_by and each not in told)
        optional = (each for each in optional if each.step < last and self.coach.closed(plan, each.line))
        cheap = (each for each in optional if self._actions(sum(each.cost), advice) < SPARE)
        return tuple(sorted(each.step for each in cheap if not case.averts_a_loss(each)))

    def _weighing(self, advice: Advice) -> Weighing | None:
        """The evaluation prices the cards, and the search the gap; so the two sides differ by the opposite's cost."""
        if advice.opposite is None or advice.best.certain or (override := self.coach.override(advice)) is None:
            return None
        judge, gap = self.coach.judge, advice.opposite.actions_lost
        cards = self._actions(judge(override.unpaid) - judge(override.paid), advice)
        if override.unknown:
            text = f"Nothing is known of {override.unknown}: override it if it would cost more than {override.cards}"
            return Weighing(cards, cards, f"{text}, which is worth {amount(cards, advice.unit)}.", blind=True)
        cards = cards if override.made else max(cards, gap)
        alert = cards + gap if override.made else cards - gap
        shown = whole(cards) + whole(gap) * (1 if override.made else -1)  # so that the words add up as well
        worth, cost = amount(cards, advice.unit), amount(shown, advice.unit)
        cost = "the game" if override.made and advice.opposite.throws_away else cost
        text = f"Keeping {override.cards} is worth {worth}, and the Alert would cost {cost}."
        return Weighing(cards, alert, text)
