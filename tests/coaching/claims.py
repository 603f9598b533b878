"""Checking the coach's sentences as a reader would: each is matched to a claim, which is tried on the table.

A game's checker plays steps with ``Position.apply`` and reads ``Position.document``. It uses none of the coach's code.
A sentence that no claim matches fails the test, so a new kind of reason needs a new check.
"""

import re
from contextlib import suppress
from functools import cached_property
from itertools import chain

import advisor

ONLY_STEP = "There is no other legal step."
WINNING = "With the steps that follow, this wins the game whatever is turned up."
NO_POINT = ("No single fact decides this.", "There is little to be done in this turn.")
MOST_CHOICES = 12  # that are tried in place of one step


class Checker:
    """A claim is a method whose docstring is its pattern. It gets the line it is about, another, and the groups.

    A ``gain_`` follows its subject, a ``loss_`` is a whole clause, and a ``price_`` is one part of a sacrifice.
    """

    def __init__(self, position, advice):
        self.position, self.advice, self.now = position, advice, position.document()
        self._lines = {}

    def line(self, steps):
        if steps not in self._lines:
            self._lines[steps] = self.follow(steps)
        return self._lines[steps]

    def beside(self, steps, other):
        return self.line(steps)

    @cached_property
    def rivals(self):
        return [plan for plan in (*self.advice.plans[1:], self.advice.opposite, self.advice.own_plan) if plan]

    def without(self, index):
        """The best plan with that step left out, or with another in its place, and what is still legal after it."""
        steps = self.advice.best.steps
        for other in ((), *((each,) for each in self.position.apply(*steps[:index]).moves()[:MOST_CHOICES])):
            kept = (*steps[:index], *other)
            yield from [kept] * bool(other)
            for step in steps[index + 1 :]:
                with suppress(advisor.InputError):
                    self.position.read_plan([*kept, step])
                    kept += (step,)
            yield kept
            if self.position.apply(*steps[:index]).pending == "action" and not self.chooses_actions:
                return

    def false_sentences(self):
        best = self.advice.best
        for plan in (best, *self.rivals):
            yield from (each for each in plan.sacrifices if not self.sacrifice_holds(each, plan.steps))
        for number, sentence in enumerate(each for each in best.reasons if each not in best.sacrifices):
            indices = range(len(best.steps)) if number or best.key_step is None else [best.key_step]
            yield from [sentence] * (not self.reason_holds(sentence, indices))
        for plan in (plan for plan in self.rivals if plan.moves != best.moves):
            told = (
                part
                for each in plan.reasons
                if each not in plan.sacrifices
                for part in each.replace(". Also,", "|With this plan,").replace(". It also", "|").split("|")
            )
            for sentence in told:
                if sentence.startswith("With this plan, "):
                    holds = self.holds("loss_", sentence.removeprefix("With this plan, "), plan.steps, best.steps)
                elif sentence.startswith(("In its favour", "This plan")):
                    holds = self.holds("gain_", sentence, plan.steps, best.steps)
                else:
                    holds = self.holds("gain_", f"It{sentence}", best.steps, plan.steps)
                yield from [f"{sentence} ({plan.steps})"] * (not holds)
            yield from (each for each in plan.losses if not self.holds("loss_", each, plan.steps, best.steps))
        if self.advice.alarm and not self.alarm_holds(self.advice.alarm):
            yield self.advice.alarm
        topic, pointer, _ = self.advice.hints
        if topic == "The game can be won for certain.":
            yield from [topic] * (not best.certain or best.win != 1)
        elif topic in NO_POINT:
            yield from [topic] * (best.key_step is not None)
        else:
            yield from [f"{topic} {pointer}"] * (not self.hints_hold(topic, pointer))

    def reason_holds(self, sentence, indices):
        best = self.advice.best
        if sentence == ONLY_STEP:
            return len(self.position.engine.legal(self.position.state)) == 1
        if sentence == WINNING:
            return best.certain and best.win == 1
        others = (other for index in indices for other in self.without(index))
        at_once = ((best.steps[: index + 1], other[: index + 1]) for index in indices for other in self.without(index))
        if found := re.fullmatch(r"(?:Otherwise|Without .+?,) (.+)", sentence):
            pairs = chain(((best.steps, other) for other in others), at_once)
            return any(self.holds("loss_", found[1], other, steps) for steps, other in pairs)
        rivals = (plan.steps for plan in self.rivals if best.key_step is None or self.position.pending == "choice")
        whole = any(self.holds("gain_", sentence, best.steps, other) for other in (*others, *rivals, ()))
        return whole or any(self.holds("gain_", sentence, *pair) for pair in at_once)

    def sacrifice_holds(self, sentence, steps):
        parts = re.split(r"(?:, and|,| and) (?=raises|uses|leaves|gets|costs|still|takes|gives|probably)", sentence[5:])
        return all(self.holds("price_", part, steps, ()) for part in parts)

    def holds(self, kind, text, steps, other):
        for name in (name for name in dir(self) if name.startswith(kind)):
            claim, subject = getattr(self, name), ".+? " * (kind == "gain_")
            if found := re.fullmatch(subject + claim.__doc__, text.removesuffix("."), re.IGNORECASE):
                groups = [int(each) if each and each.isdigit() else each for each in found.groups()]
                return claim(self.beside(steps, other), self.beside(other, steps), *groups)
        raise AssertionError(f"no claim matches {text!r}")


def pattern(text):
    """For a claim whose pattern is put together."""

    def attach(claim):
        claim.__doc__ = text
        return claim

    return attach


def chance_of(words):
    """Of "a 40% chance", "<1%", "none" and their like."""
    found = re.search(r"\d+", str(words))
    return int(found[0]) / 100 if found else 0


def items(text):
    """Of "A, B and C"."""
    return re.split(", | and ", str(text))
