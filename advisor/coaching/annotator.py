"""The coaching of one position."""

import time
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from advisor.coaching.chances import weighted_loss, win_at_level
from advisor.coaching.coach import Coach, Reason
from advisor.coaching.scale import Scale, judge_of, measure
from advisor.protocol import Position
from advisor.protocol.advice import LEAST_CHANCE, MOST_LOST, Advice, Plan, Weighing
from advisor.text.sentences import amount, sentence, whole

MOST_REASONS = 3
SPARE = 0.25  # in actions: a step that is worth less than this is spare
POOR = 1.5  # in actions: nothing is said in favour of a plan that gives up more
SECOND_HINT = 0.75  # of the heaviest reason's weight: what the next needs to be hinted at too
MOST_STEPS = 12  # of a plan whose spare steps are looked for; each is played out
MOST_CHOICES = 6  # that the best one is compared with for a hint
IN_FAVOUR = "In favour of this plan"
ONLY_STEP = "There is no other legal step."


class Annotator:
    """It keeps what it has worked out, so further advice for the same position is coached quickly and on one scale."""

    def __init__(self, coach: Coach[Any]) -> None:
        self.coach = coach
        self.position: Position = coach.position
        self._scale: Scale | None = None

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
        """The advice with all of the coach's part. ``level`` is the actions that this table loses in a turn."""
        began, advice = time.monotonic(), self.weigh(advice)
        advice = replace(
            advice,
            plans=(replace(advice.best, spare=self._spare(advice)), *advice.plans[1:]),
            weighing=self._weighing(advice),
            win_alone=self.win_alone(advice.best.win, level),
        )
        return replace(self.explain(advice), seconds=advice.seconds + time.monotonic() - began)

    def explain(self, advice: Advice) -> Advice:
        """The advice with its reasons, alarm and hints, which need no scale and no search."""
        reasons, alarm = self._merits(advice), self.coach.alarm(advice)
        best = replace(advice.best, reasons=self._told(reasons))

        def explained(plan: Plan) -> Plan:
            told = best.reasons if plan.moves == best.moves else self._against(plan, best)
            sacrifices = tuple(self.coach.sacrifices(plan))
            return replace(plan, reasons=told + sacrifices, sacrifices=sacrifices)

        topic, pointer, places = self._hints(advice, reasons)
        return replace(
            advice,
            plans=tuple(map(explained, advice.plans)),
            own_plan=advice.own_plan and explained(advice.own_plan),
            opposite=advice.opposite and explained(advice.opposite),
            alarm=alarm and alarm.text,
            alarm_places=alarm.places if alarm else (),
            hints=(topic, pointer, f"The plan: {self.position.spoken(*best.steps)}."),
            hint_places=places,
        )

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
        return max(self._actions(best.score - plan.score, advice), float(best.certain and best.win == 1))

    def _merits(self, advice: Advice) -> list[Reason]:
        """Against doing nothing or, where the best plan is to do nothing, against its rivals."""
        others = (None, *filter(None, [advice.opposite]), *advice.plans[1:])
        return next(filter(None, (_heaviest(self.coach.reasons(advice.best, other)) for other in others)), [])

    def _hints(self, advice: Advice, reasons: Sequence[Reason]) -> tuple[str, str, tuple[str, ...]]:
        """They are about the decision at hand, although the plan may go on far beyond it."""
        if advice.decision == "override" and advice.weighing:
            return "Weigh what the Alert would cost against the cards that would stop it.", advice.weighing.text, ()
        if advice.decision == "choice" and len(legal := self.position.engine.legal(self.position.state)) > 1:
            first = advice.best.moves[0]
            others = [move for move in legal if move != first][:MOST_CHOICES]
            best, *rivals = (
                replace(advice.best, moves=(move,), steps=tuple(self.position.spell([move])))
                for move in (first, *others)
            )
            found = [reason for rival in rivals for reason in self.coach.reasons(best, rival)]
            reasons = list(dict.fromkeys(found)) or (reasons if len(advice.best.steps) == 1 else ())
        return _hint(reasons) if reasons else (*_no_hint(advice), ())

    def _told(self, reasons: Sequence[Reason]) -> tuple[str, ...]:
        if not reasons and len(self.position.engine.legal(self.position.state)) == 1:
            return (ONLY_STEP,)
        return tuple(sentence("otherwise " * each.averted + each.clause) for each in reasons)

    def _against(self, plan: Plan, best: Plan) -> tuple[str, ...]:
        """Where the best plan leads, and then what this one has to offer."""
        leads = _heaviest(self.coach.reasons(best, plan), 2)
        merits = self.coach.reasons(plan, best) or (() if leads else self.coach.reasons(plan, None))
        offers = _heaviest([each for each in merits if not each.averted], int(not leads or plan.actions_lost < POOR))
        openings = iter(("With the best plan,", "Also,"))
        told = [f"{'With this plan,' if each.averted else next(openings)} {each.clause}." for each in leads]
        return (
            *told,
            *(
                f"{IN_FAVOUR if leads or not plan.too_close_to(best) else 'With this plan'}, {each.clause}."
                for each in offers
            ),
        )

    def _spare(self, advice: Advice) -> tuple[int, ...]:
        best, judge = advice.best, judge_of(self.position.engine)
        if best.certain or len(best.steps) > MOST_STEPS:
            return ()
        score = judge(self.position.after(*best.moves).state)
        options = ((index, self.coach.without(best, index)) for index in range(len(best.steps)))
        gaps = ((index, score - fmean(map(judge, states))) for index, states in options if states)
        return tuple(index for index, gap in gaps if self._actions(gap, advice) < SPARE)

    def _weighing(self, advice: Advice) -> Weighing | None:
        """The evaluation prices the cards, and the search the gap; so the two sides differ by the opposite's cost."""
        if advice.opposite is None or advice.best.certain or (override := self.coach.override(advice)) is None:
            return None
        judge, gap = judge_of(self.position.engine), advice.opposite.actions_lost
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


def _heaviest(reasons: Sequence[Reason], most: int = MOST_REASONS) -> list[Reason]:
    """Only the worst of what is averted is told. It comes last, where "otherwise" reads well."""
    ranked = sorted(reasons, key=lambda each: -each.weight)
    worst = next((each for each in ranked if each.averted), None)
    kept = [each for each in ranked if not each.averted or each is worst][:most]
    return sorted(kept, key=lambda each: each.averted)


def _hint(reasons: Sequence[Reason]) -> tuple[str, str, tuple[str, ...]]:
    """From the two heaviest reasons, since a turn often does two things."""
    ranked = sorted(reasons, key=lambda each: -each.weight)
    first = [each for each in ranked[:2] if each.weight >= SECOND_HINT * ranked[0].weight]
    return (
        " ".join(dict.fromkeys(each.topic for each in first)),
        " ".join(dict.fromkeys(each.pointer for each in first)),
        tuple(dict.fromkeys(place for each in first for place in each.places)),
    )


def _no_hint(advice: Advice) -> tuple[str, str]:
    if advice.too_close:
        return "Little depends on this decision.", "Take whichever choice you like."
    return "No single fact decides this.", "The next hint is the plan."
