"""Playing steps: matching each to the engine's moves, and making the choices that they skip."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from advisor.base.errors import Fault, IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold
from advisor.gamekit.steps import check_step_count, step_key
from advisor.games.dangerous_planet.codes import (
    FACE_UP_SKILLS,
    MAX_CARDS,
    NOWHERE,
    Act,
    Deck,
    Device,
    Do,
    Mod,
    Outcome,
    Phase,
    System,
    Why,
)
from advisor.games.dangerous_planet.file.pieces import read_tool
from advisor.games.dangerous_planet.model.names import parse_skill
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.variants import colour_at
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.steps.choices import SKIPPABLE, forced_moves
from advisor.games.dangerous_planet.steps.notation import AS_EXPECTED, REVEALS, Table
from advisor.games.dangerous_planet.steps.parsing import TypedStep, Wanted, find, parse, parse_volley
from advisor.games.dangerous_planet.steps.refusals import REASONS, phase_of, refusal, waiting_for

_REVEALING = (Act.TILE, Act.SKILL, Act.ALERT, Act.UNLOCK, Act.TOOL)
_PICK_TOP = Move(Act.PICK, NOWHERE).pack()


class Playthrough:
    """A state, and the engine's moves that have led to it."""

    def __init__(self, here: Table, reveals: bool) -> None:
        self.here = here
        self.moves: list[int] = []
        self._reveals = reveals

    def settle(self) -> None:
        """Plays on through the choices that are not real."""
        for move in forced_moves(self.here.engine, self.here.state):
            self._make(move)
        if self.here.phase == Phase.OVER and self.here.snapshot.outcome == Outcome.OVERFLOW:
            raise InputError("these effects set off more effects than the advisor can follow")

    def play(self, step: TypedStep) -> None:
        if step.act in _REVEALING:
            if not self._reveals:
                raise IllegalStepError("a plan stops where a card or a tile is turned, and cannot say what it shows")
            self._reveal(step)
        elif step.act == Act.FIRE:
            self._fire(step)
        elif step.act == Act.HIT:
            self._hit(step)
        else:
            self._decide(step)

    def _make(self, move: int) -> None:
        self.here = self.here.after(move)
        self.moves.append(move)

    def _skip(self, until: Callable[[], bool] = lambda: False) -> Table:
        """The table that a refusal speaks of. The game is not over just because the skipped choices would end it."""
        before = self.here
        while self.here.phase in SKIPPABLE and not until():
            self._make(self.here.legal[0])
        return before if self.here.phase == Phase.OVER else self.here

    def _decide(self, step: TypedStep) -> None:
        in_sight = None if self.moves else self.here
        if step.act == Act.DISCARD:
            named = parse(self.here, step)[0].target
            met = self._skip(
                lambda: any(Wanted(Act.DISCARD, target=named).fits(Move.unpack(m)) for m in self.here.legal)
            )
        else:
            met = self._skip()
        readings = parse(self.here, step)
        move = find(self.here, readings)
        if move is None and self.here.phase == phase_of(step.act) == Phase.PICK and self._may_be_face_up(readings[0]):
            self._make(Move(Act.SHOW_SKILL, readings[0].what or 0).pack())
            met, move = self.here, find(self.here, readings)
        if move is None:  # a step out of turn is told of the choice that the player sees, and not of a later one
            raise refusal(in_sight if in_sight and self.here.phase in REVEALS else met, step, readings)
        self._make(move)

    def _may_be_face_up(self, pick: Wanted) -> bool:
        return self._reveals and pick.what != NOWHERE and self._could_take_unknown_skill()

    def _could_take_unknown_skill(self) -> bool:
        snapshot = self.here.snapshot
        barred = self.here.engine.modifier(self.here.state, snapshot.turn, Mod.NO_SENSORS) > 0
        return not barred and self.here.sensors_work and sum(snapshot.face_up_skills) < FACE_UP_SKILLS

    def _hit(self, step: TypedStep) -> None:
        """The first hit that can fall there does."""
        readings = parse(self.here, step)
        first = self._skip(lambda: self.here.phase == Phase.HIT)
        self._skip(lambda: find(self.here, readings) is not None)
        if (move := find(self.here, readings)) is None:
            raise refusal(first, step, readings)
        self._make(move)

    def _fire(self, step: TypedStep) -> None:
        device, targets = parse_volley(self.here, step)

        def shots() -> list[int]:
            return [move for move in self.here.legal if Wanted(Act.FIRE, device).fits(Move.unpack(move))]

        first = self._skip(lambda: self.here.phase == Phase.FIRE)
        self._skip(lambda: bool(shots()))
        if not shots():
            raise refusal(first, step, [Wanted(Act.FIRE, device)])
        if not targets or Move.unpack(shots()[0]).target == NOWHERE:
            self._make(shots()[0])
            while not targets and device != Device.SHOCK_FIELD and self._in_mid_volley():
                self._make(shots()[0])
        while targets:
            aims = {Move.unpack(move).target: move for move in shots()}
            target = next((target for target in targets if target in aims), None)
            if not aims:
                raise IllegalStepError(REASONS[Why.NO_SHOT])
            if target is None:
                raise refusal(self.here, step, [Wanted(Act.FIRE, device, targets[0])])
            targets.remove(target)
            self._make(aims[target])

    def _in_mid_volley(self) -> bool:
        return self.here.phase == Phase.FIRE and self.here.snapshot.agenda[0].do == Do.FIRING

    def _reveal(self, step: TypedStep) -> None:
        """Answers the reveal that comes next, or else names a face-up card, as early as there is a place for it."""
        before, made = self.here, len(self.moves)
        # The opening choices are made with the first two Alerts in sight, so naming those skips none.
        is_opening = step.act == Act.ALERT and before.in_set_up and _unknown_alert(before) is not None
        met = before if is_opening else self._skip()
        if step.act == Act.SKILL and self.here.legal == [_PICK_TOP] and not self._could_take_unknown_skill():
            self._make(_PICK_TOP)
        if self.here.phase == phase_of(step.act):
            self._show(step, step.act, self._colour_drawn())
        elif step.act == Act.SKILL and before.phase != Phase.OVER:
            self.here, self.moves = before, self.moves[:made]
            if before.scenario.rules.sensors_discard and System.SENSORS in before.snapshot.offline:
                raise IllegalStepError(f"no Skill is being drawn, or lies face up; {waiting_for(before)}")
            if sum(before.snapshot.face_up_skills) == FACE_UP_SKILLS:
                raise IllegalStepError(
                    f"no Skill is being drawn, and the face-up ones are known; {waiting_for(before)}"
                )
            self._show(step, Act.SHOW_SKILL, Deck.TILES)
        elif step.act == Act.ALERT and before.phase != Phase.OVER:
            if _unknown_alert(before) is not None:
                self.here, self.moves = before, self.moves[:made]
            if (colour := _unknown_alert(self.here)) is None:
                raise IllegalStepError(f"no Alert is being drawn, or lies face up unnamed; {waiting_for(met)}")
            self._show(step, Act.SHOW_ALERT, colour)
        else:
            raise refusal(met, step)

    def _colour_drawn(self) -> Deck:
        if self.here.phase != Phase.ALERT:
            return Deck.TILES
        op = self.here.snapshot.agenda[0]
        place = self.here.engine.awaited_place(self.here.state)
        return Deck(op.item) if op.do == Do.BY_HAND else colour_at(self.here.snapshot.alerts_left, place)

    def _show(self, step: TypedStep, act: Act, deck: Deck) -> None:
        scenario = self.here.scenario
        try:
            if step.act == Act.SKILL:
                what = int(parse_skill(step.rest))
            elif step.act == Act.UNLOCK:
                scenario, what = scenario.with_relic(step.rest, self.here.snapshot.relics)
            elif step.act == Act.TOOL:
                scenario, (what, _) = read_tool(scenario, step.rest)
            elif fold(step.rest) == AS_EXPECTED:
                if Move(act, NOWHERE).pack() not in self.here.legal:
                    raise InputError('that is for a card by hand with a "like"; say what it did, or "nothing"')
                what = NOWHERE
            elif step.act == Act.TILE:
                scenario, what = scenario.with_tile(step.rest)
            else:
                scenario, what = scenario.with_card(deck, scenario.alert_face(step.rest))
        except InputError as error:
            raise MalformedStepError(error.faults) from None
        if step.act in (Act.TILE, Act.ALERT) and what != NOWHERE:
            scenario = scenario.with_name(self.here.snapshot.copy(what, place=MAX_CARDS), step.rest)
        if act == Act.UNLOCK and what in self.here.snapshot.relics:
            raise IllegalStepError(f'the Relic "{scenario.relic_names[what]}" is in play already')
        if (
            act == Act.SKILL
            and self.here.snapshot.agenda[0].do == Do.DISCARD_AT_RANDOM
            and Move(act, what).pack() not in self.here.legal
        ):
            raise IllegalStepError(f"that Skill is not in the hand; {waiting_for(self.here)}")
        if scenario is not self.here.scenario:
            self._move_to(scenario)
        self._make(Move(act, what).pack())

    def _move_to(self, scenario: Scenario) -> None:
        """Carries the state over to a table with one more card. A new Relic renumbers the Anomalies' triggers."""
        names, snapshot = self.here.scenario.trigger_names, self.here.snapshot
        used = {scenario.trigger_names.index(names[trigger]) for trigger in snapshot.triggers_used}
        self.here = type(self.here)(scenario, scenario.engine.pack(replace(snapshot, triggers_used=used)))


def _unknown_alert(here: Table) -> Deck | None:
    """The colour of the first face-up Alert that has not been named."""
    place = here.engine.unknown_place(here.state)
    return None if place is None else colour_at(here.snapshot.alerts_left, place)


def play_steps(start: Table, texts: Sequence[str], *, reveals: bool = True) -> Playthrough:
    """Plays the steps, and on to the next real decision.

    A choice step is taken to answer a real choice, as it would if the steps were played one call at a time. Only if
    that fails may it spell out a forced one.
    """
    steps = _read_steps(texts)
    failures: list[tuple[int, InputError]] = []
    for eager in (True, False):
        game, done = Playthrough(start, reveals), 0
        try:
            for step in steps:
                if eager:
                    game.settle()
                game.play(step)
                done += 1
        except InputError as error:
            failures.append((done, error))
        else:
            game.settle()
            return game
    done, failure = max(failures, key=lambda each: each[0])
    raise type(failure)(Fault(step_key(done + 1, texts[done]), fault.message) for fault in failure.faults)


def _read_steps(texts: Sequence[str]) -> list[TypedStep]:
    check_step_count(texts)
    steps, faults = [], []
    for index, text in enumerate(texts):
        try:
            steps.append(TypedStep.read(text))
        except MalformedStepError as error:
            faults.append(Fault(step_key(index + 1, text), str(error)))
    if faults:
        raise MalformedStepError(faults)
    return steps
