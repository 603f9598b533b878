"""Checking the coach's sentences as a reader would: each is matched to a claim, which is tried on the table.

A game's checker plays steps with ``Position.apply`` and reads ``Position.document``. It uses none of the coach's code.
A sentence that no claim matches fails the test, so a new kind of reason needs a new check.
"""

import re
from functools import cached_property

ONLY_STEP = "There is no other legal step."
OPENINGS = {"With the best plan": 0, "Also": 0, "With this plan": 1, "In favour of this plan": 1}


class Checker:
    """A claim is a method whose docstring is its pattern. It gets the line it is about, the others, and the groups."""

    def __init__(self, position, advice):
        self.position, self.advice, self.now = position, advice, position.document()
        self._lines = {}

    def line(self, steps):
        if steps not in self._lines:
            self._lines[steps] = self.follow(steps)
        return self._lines[steps]

    @cached_property
    def rivals(self):
        return [plan for plan in (*self.advice.plans[1:], self.advice.opposite, self.advice.own_plan) if plan]

    def false_sentences(self):
        best = self.advice.best
        others = [(), *(plan.steps for plan in self.rivals)]
        for plan in (best, *self.rivals):
            yield from (each for each in plan.sacrifices if not self.holds(each, plan.steps, [()]))
        for sentence in (each for each in best.reasons if each not in best.sacrifices):
            if sentence == ONLY_STEP:
                holds = len(self.position.engine.legal(self.position.state)) == 1
            elif sentence.startswith("Otherwise "):
                holds = any(self.holds(sentence.removeprefix("Otherwise "), each, [best.steps]) for each in others)
            else:
                holds = self.holds(sentence, best.steps, others)
            yield from [sentence] * (not holds)
        for plan in (plan for plan in self.rivals if plan.moves != best.moves):
            for sentence in (each for each in plan.reasons if each not in plan.sacrifices):
                opening, clause = sentence.split(", ", 1)
                about = (best, plan)[OPENINGS[opening]]
                others = [plan.steps] if about is best else [best.steps, ()]
                yield from [f"{sentence} ({plan.steps})"] * (not self.holds(clause, about.steps, others))
        if self.advice.alarm and not self.alarm_holds(self.advice.alarm):
            yield self.advice.alarm

    def holds(self, clause, steps, others):
        for name in dir(self):
            if name.startswith("claim_"):
                claim = getattr(self, name)
                if found := re.fullmatch(claim.__doc__, clause.removesuffix("."), re.IGNORECASE):
                    groups = [int(each) if each and each.isdigit() else each for each in found.groups()]
                    return any(claim(self.line(steps), self.line(other), *groups) for other in others)
        raise AssertionError(f"no claim matches {clause!r}")


def items(text):
    """Of "A, B and C"."""
    return re.split(", | and ", str(text))
