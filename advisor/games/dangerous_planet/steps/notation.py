"""The text of a move: one spelling for each, which ``parsing`` reads back."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Self

from advisor import protocol
from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import (
    NOWHERE,
    Act,
    Deck,
    Device,
    Do,
    Mod,
    Phase,
    Scope,
    System,
    Thing,
    Victim,
)
from advisor.games.dangerous_planet.model.engine import Engine
from advisor.games.dangerous_planet.model.names import Noun, skill_letters
from advisor.games.dangerous_planet.model.rules import NO_SKILLS, Op
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Move, Snapshot
from advisor.games.dangerous_planet.phrases.compounds import verb
from advisor.games.dangerous_planet.phrases.plain import brief_words
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.doubted import Doubted

REVEALS = (Phase.TILE, Phase.SKILL, Phase.ALERT, Phase.RELIC, Phase.TOOL)
AS_EXPECTED = "as expected"  # a card that is resolved by hand did what it is like
UNPAID = (1 << 32) - 1  # the bits of a move that are not its payment

OBJECTS = {Act.REPAIR: Noun.SYSTEM, Act.RESEARCH: Noun.ANOMALY, Act.DEPLOY: Noun.DEVICE, Act.ACTIVATE: Noun.DEVICE}
_ON_PLAYERS: tuple[Do, ...] = (Do.INJURE, Do.HEAL, Do.RETURN, Do.DISCARD, Do.DRAW, Do.GAIN_TOOL, Do.LOSE_TOOL)
_ON_PLAYERS += (Do.RETREAT, Do.SUMMON, Do.DISCARD_AT_RANDOM, Do.DISCARD_DOWN, Do.FILL_HAND, Do.DRAW_TOOL, Do.PASS)
_ON_PLAYERS += (Do.SWAP_PLACES,)
_FOUND = {Thing.PLAYER: Noun.SEAT, Thing.TILE: Noun.TILE, Thing.FACE_DOWN_TILE: Noun.TILE}
_TARGETS = {
    Do.OFFLINE: Noun.SYSTEM,
    Do.REPAIR: Noun.SYSTEM,
    Do.RECOVER: Noun.SKILL,
    Do.RESEARCH: Noun.ANOMALY,
    Do.REVEAL: Noun.TILE,
    Do.DESTROY_DEVICE: Noun.DEVICE,
    Do.ACTIVATE: Noun.DEVICE,
    Do.LOOK: Noun.TILE,
    Do.RESTORE_DEVICE: Noun.DEVICE,
    Do.FETCH: Noun.DEVICE,
    Do.EITHER: Noun.OPTION,
    Do.ESCAPE: Noun.OPTION,
    Do.UP_TO: Noun.AMOUNT,
}


def target_noun(op: Op) -> Noun:
    """What the players name when this operation gives them a choice."""
    if op.do in (Do.GAIN_TOOL, Do.LOSE_TOOL) and op.scope in (Scope.YOU, Scope.SEAT):
        return Noun.TOOL_KIND if op.do == Do.GAIN_TOOL else Noun.CARD
    if op.do == Do.PASS and op.scope == Scope.SEAT:
        return Noun.PASSING
    if op.do == Do.FIND:
        return _FOUND.get(op.sought[0], Noun.LOCATION)
    if op.do in (Do.MOVE, Do.TELEPORT) and op.scope == Scope.ANY:
        return Noun.SEAT
    return Noun.SEAT if op.do in _ON_PLAYERS else _TARGETS.get(op.do, Noun.LOCATION)


class Table(protocol.Position):
    """A state, with its legal moves and the text of each. ``Position`` adds all that is built on these."""

    def __init__(self, scenario: Scenario, state: bytes) -> None:
        self.scenario, self.state = scenario, state
        self.doubted = isinstance(scenario, Doubted)
        self.phase = scenario.engine.phase(state)

    def with_state(self, state: bytes) -> Self:
        return type(self)(self.scenario, state)

    @property
    def engine(self) -> Engine:
        return self.scenario.engine

    @cached_property
    def snapshot(self) -> Snapshot:
        """Shared between callers: copy it before changing it."""
        return self.engine.unpack(self.state)

    @property
    def in_set_up(self) -> bool:
        """Whether the first turn has yet to start."""
        return any(op.do == Do.FIRST_TURN for op in self.snapshot.agenda)

    @property
    def sensors_work(self) -> bool:
        """For the current player."""
        anyway = self.engine.modifier(self.state, self.snapshot.turn, Mod.USE_OFFLINE) > 0
        return System.SENSORS not in self.snapshot.offline or (anyway and not self.scenario.rules.sensors_discard)

    @cached_property
    def legal(self) -> list[int]:
        """The engine's legal moves or, at a reveal, the cards that it thinks possible."""
        return self.engine.legal(self.state) or [move for move, _ in self.engine.outcomes(self.state)]

    def step(self, move: int) -> str:
        parts = Move.unpack(move)
        words = self._words(parts)
        if parts.payment != NO_SKILLS and self._payments[move & UNPAID] > 1:
            words += ["with", skill_letters(parts.payment)]
        return " ".join(words)

    def spoken(self, *steps: str) -> str:
        return "; ".join(map(self._spoken, steps))

    def _spoken(self, step: str) -> str:
        """A step of the players' own can be typed back as it is given here."""
        (word, _, text), scenario = step.partition(" "), self.scenario
        if word in ("alert", "tile") and text != AS_EXPECTED:
            with suppress(InputError):  # the catalog may have changed since
                face = scenario.alert_face(text) if word == "alert" else scenario.catalog.tile(text)
                titles = scenario.titles(face, Deck.TILES if word == "tile" else None)
                name = scenario.name_in("alert" if word == "alert" else "tile", text) or " or ".join(titles)
                return f"{word} {name} ({brief_words(face)})" if name else f"{word} {brief_words(face)}"
        if word in ("unlock", "tool"):
            nameless = (card.called[0] for card in scenario.relics if word == "unlock" and card.name == text)
            return f"{word} {next(nameless, text.partition(' = ')[0])}"
        for power, label in self.power_labels.items() if word == "relic" else ():
            relic = scenario.relics[scenario.power_owner(power)[1]] if label == (word, text.partition(" ")[0]) else None
            if relic and len(relic.trait.powers) == 1 and not text.startswith(relic.name):
                step = step.replace(" ".join(label), f"{word} {relic.name}", 1)
        for index, phrases in sorted(enumerate(scenario.anomaly_names), key=lambda each: -len(each[1])):
            if found := re.fullmatch(rf"(.* ){re.escape(phrases)}( with [A-Z]+|)", step):
                name = scenario.called(scenario.anomalies[index])[0]
                return found[1] + name + found[2] if scenario.anomaly_spellings[name] == index else step
        return step

    def first_op(self, move: Move) -> Op | None:
        """The operation whose targets a USE, POWER or CHOOSE names."""
        if move.act == Act.CHOOSE:
            return self.snapshot.agenda[0] if self.phase == Phase.CHOOSE else None
        effect = self.scenario.power(move).effect
        return effect[effect[0].do == Do.UP_TO] if effect and effect[0].do != Do.EITHER else None

    def aimed_at(self, move: Move) -> Noun | None:
        """The kind of thing that a USE, POWER or CHOOSE names, if it names any."""
        op = self.first_op(move)
        return None if op is None or move.target == NOWHERE else target_noun(op)

    @cached_property
    def power_labels(self) -> dict[int, tuple[str, str]]:
        """The two words that name each power of the current player or of a Relic in play.

        The second is what the power does. Where that is shared, it is the Relic's name or has a number.
        """
        scenario, snapshot = self.scenario, self.snapshot
        labels: dict[int, tuple[str, str]] = {}
        for index, power in enumerate(scenario.rules.powers):
            kind, owner = scenario.power_owner(index)
            if owner == snapshot.turn if kind == "ability" else owner in snapshot.relics:
                labels[index] = kind, verb(power.effect)
        shared = Counter(labels.values())
        for index, label in labels.items():
            if label[0] == "relic" and shared[label] > 1:
                labels[index] = "relic", scenario.relic_names[scenario.power_owner(index)[1]]
        shared, counted = Counter(labels.values()), Counter[tuple[str, str]]()
        for index, label in labels.items():
            counted[label] += 1
            if shared[label] > 1:
                labels[index] = label[0], f"{label[1]}#{counted[label]}"
        return labels

    @cached_property
    def _payments(self) -> Counter[int]:
        return Counter(move & UNPAID for move in self.legal)

    def _words(self, move: Move) -> list[str]:
        name, what, target, word = self.scenario.name, move.what, move.target, move.act.name.lower()
        match move.act:
            case Act.MOVE:
                return [word, name(Noun.LOCATION, target), *self._hauled(move)]
            case Act.TELEPORT:
                return [word, *self._unless_current(what), name(Noun.LOCATION, target), *self._hauled(move)]
            case Act.COLLECT:
                return [word, str(what)]
            case Act.GIVE | Act.TAKE:
                return [word, name(Noun.SEAT, target), name(Noun.CARD, what)]
            case Act.ACTIVATE if self.device_here() == what:
                return [word]
            case Act.REPAIR | Act.RESEARCH | Act.DEPLOY | Act.ACTIVATE:
                return [word, name(OBJECTS[move.act], what), *self._places([target])]
            case Act.USE:
                return [word, name(Noun.CARD, what), *self._targets(move)]
            case Act.POWER:
                return [*self.power_labels[what], *self._targets(move)]
            case Act.CHOOSE:
                return [word, *self._targets(move)]
            case Act.OVERRIDE:
                return [word, *self._unless_current(what)]
            case Act.PICK:
                return [word, "top" if what == NOWHERE else name(Noun.SKILL, what)]
            case Act.DISCARD:
                return [word, name(Noun.CARD, what)]
            case Act.FIRE:
                return [word, name(Noun.DEVICE, what), *self._places([target])]
            case Act.HIT if what in (Victim.PLAYER, Victim.DEVICE):
                return [word, name(Noun.SEAT if what == Victim.PLAYER else Noun.DEVICE, target)]
            case Act.HIT:
                return [word, Victim(what).name.lower()]
            case Act.TILE | Act.ALERT | Act.SHOW_ALERT:
                return [word.removeprefix("show_"), AS_EXPECTED if what == NOWHERE else self.scenario.card_name(what)]
            case Act.SKILL | Act.SHOW_SKILL:
                return ["skill", name(Noun.SKILL, what)]
            case Act.UNLOCK:
                return [word, self.scenario.relic_line(what)]
            case Act.TOOL:
                return [word, self.scenario.tool_line(HeldTool(what))]
        return [word]

    def device_here(self) -> Device | None:
        """The Device in the current player's location."""
        at = self.snapshot.crew[self.snapshot.turn].at
        return next((device for device, location in self.snapshot.devices.items() if location == at), None)

    def _unless_current(self, seat: int) -> list[str]:
        return [] if seat == self.snapshot.turn else [self.scenario.name(Noun.SEAT, seat)]

    def _hauled(self, move: Move) -> list[str]:
        return [] if move.second == NOWHERE else ["with", self.scenario.name(Noun.DEVICE, move.second)]

    def _places(self, locations: Sequence[int]) -> list[str]:
        return [self.scenario.name(Noun.LOCATION, location) for location in locations if location != NOWHERE]

    def _targets(self, move: Move) -> list[str]:
        if move.lesser_amount:
            return [str(move.lesser_amount)]
        noun = self.aimed_at(move)
        return [self.scenario.name(noun, move.target), *self._places([move.second])] if noun else []
