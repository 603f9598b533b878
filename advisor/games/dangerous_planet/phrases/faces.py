"""The whole text of an Alert or a tile: its effects, its Anomalies and its override cost."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import Deck, Do, Scope, Skill
from advisor.games.dangerous_planet.model.names import parse_cost, skill_letters
from advisor.games.dangerous_planet.model.rules import Effect, Op, Skills
from advisor.games.dangerous_planet.phrases.abilities import (
    BY_HAND,
    LIKE,
    AnomalyFace,
    is_by_hand,
    likeness,
    parse_anomaly,
    parse_research_clause,
)
from advisor.games.dangerous_planet.phrases.compounds import (
    NOTHING,
    check_cancel,
    is_nothing,
    item_text,
    items_of,
    link,
    parse_item,
    split_phrases,
)
from advisor.games.dangerous_planet.phrases.templates import parse_each, tidy

USUAL_OVERRIDE: Skills = (3, 0, 0, 0, 0)
NO_OVERRIDE = "no override"


@dataclass(frozen=True)
class Face:
    ops: Effect  # an ANOMALY's item is an index into `anomalies`
    anomalies: tuple[AnomalyFace, ...] = ()
    override: Skills | None = None  # None if it cannot be overridden
    name: str = ""  # only where something is resolved by hand, since nothing else tells two such cards apart

    def named(self, name: str | None) -> "Face":
        if not name or not (self.by_hand or any(anomaly.by_hand for anomaly in self.anomalies)):
            return self
        return replace(self, name=name, anomalies=tuple(anomaly.named(name) for anomaly in self.anomalies))

    @property
    def by_hand(self) -> bool:
        return bool(self.ops) and self.ops[0].do == Do.BY_HAND

    @property
    def like(self) -> Effect:
        """What the search plays in place of a card that is resolved by hand; empty if nothing is known of it."""
        return self.ops[1:] if self.by_hand else ()

    @property
    def text(self) -> str:
        """The canonical spelling, without the override cost."""
        if self.by_hand and not self.like:
            return BY_HAND
        texts = [
            f"anomaly {self.anomalies[item[0].item].text}" if item[0].do == Do.ANOMALY else item_text(item)
            for item in items_of(self.like or self.ops)
        ]
        return f"{LIKE} " * self.by_hand + (", ".join(texts) or NOTHING)

    def text_unless(self, understood: Skills | None) -> str:
        """The canonical spelling, with the override cost unless it is the one that goes without saying."""
        return self.text if self.override == understood else f"{self.text}, {override_text(self.override)}"

    def compile(self, deck: Deck, anomaly_index: Callable[[AnomalyFace], int]) -> Effect:
        """The effect as the engine takes it, given where each Anomaly is in this game's table."""
        ops = [
            op._replace(item=anomaly_index(self.anomalies[op.item])) if op.do == Do.ANOMALY else op for op in self.ops
        ]
        return (ops[0]._replace(item=deck), *ops[1:]) if self.by_hand else tuple(ops)


def override_text(override: Skills | None) -> str:
    if override is None:
        return NO_OVERRIDE
    return f"override {sum(override) if sum(override) == override[Skill.COMMAND] else skill_letters(override)}"


def _parse_override(text: str) -> Skills:
    cost = parse_cost(f"{text} command" if text.isdecimal() else text)
    if cost.actions:
        raise InputError("an override costs Skills, and no action")
    return cost.skills


class _Reader:
    """Gathers a card phrase by phrase."""

    def __init__(self) -> None:
        self.items: list[Effect] = []
        self.anomalies: list[AnomalyFace] = []
        self.overrides: list[Skills | None] = []

    def read(self, text: str) -> None:
        if text in (NO_OVERRIDE, "cannot be overridden"):
            self.overrides.append(None)
        elif clause := re.fullmatch(r"override:? (?![+-])(?:costs? )?(.+)", text):
            self.overrides.append(_parse_override(clause[1]))
        elif re.match(r"anomaly\b", text):
            self.anomalies.append(parse_anomaly(text))
            self.items.append((Op(Do.ANOMALY, item=len(self.anomalies) - 1),))
        elif self.anomalies and self.anomalies[-1].research is None and (cost := parse_research_clause(text)):
            self.anomalies[-1] = replace(self.anomalies[-1], research=cost)
        elif is_by_hand(text):
            self.items.append((Op(Do.BY_HAND),))
        else:
            parse_each(self._read_phrase, split_phrases(text))

    def _read_phrase(self, text: str) -> None:
        """A Nest alone gets as many Bugs as the one before it: "2 Bugs to Nests A, C and E"."""
        last = self.items[-1][0] if self.items else None
        if last and (last.do, last.scope) == (Do.BUGS, Scope.NEST) and re.fullmatch(r"(nest ?)?[a-f]", text):
            text = f"bugs {last.n} {text}"
        if not is_nothing(text):
            self.items.append(parse_item(text))


def parse_face(text: str, override: Callable[[Face], Skills | None] | None = None) -> Face:
    """Reads an Alert, whose cost ``override`` gives if the text does not; without it, a tile."""
    reader, like = _Reader(), likeness(text)
    if len(parse_each(reader.read, tidy(text if like is None else like).split(","))) == len(reader.overrides):
        raise InputError(f'the effect is missing; a blank card is "{NOTHING}"')
    if like is not None:
        reader.items = [(Op(Do.BY_HAND),), *(reader.items or [(Op(Do.NOTHING),)])]
    ops = link(reader.items)
    check_cancel(ops)
    if any(op.do == Do.BY_HAND for op in ops[1:]) or (ops[1:] and ops[0].do == Do.BY_HAND and like is None):
        raise InputError(f'"{BY_HAND}" stands for the whole card; to say what it is like, write "{LIKE} EFFECT"')
    face = Face(ops if like is None else (Op(Do.BY_HAND, len(ops) - 1), *ops[1:]), tuple(reader.anomalies))
    if len(reader.overrides) > (1 if override else 0):
        raise InputError("an Alert has one override cost" if override else "a tile has no override cost")
    if override is None:
        return face
    return replace(face, override=reader.overrides[0] if reader.overrides else override(face))
