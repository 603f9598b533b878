"""One table of Dangerous Planet, as far as its players know it."""

import math
from collections.abc import Hashable, Sequence
from typing import Any, Self

from advisor import protocol
from advisor.cards.values import Value
from advisor.ext.dangerous_planet.engine import Engine
from advisor.games.dangerous_planet.catalog.box import GAME
from advisor.games.dangerous_planet.codes import Do, Outcome, Phase
from advisor.games.dangerous_planet.file.writing import write_document
from advisor.games.dangerous_planet.model.rules import Rules
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.model.thrift import dominates
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.doubted import Doubted
from advisor.games.dangerous_planet.steps import plans
from advisor.games.dangerous_planet.steps.notation import REVEALS, Notation
from advisor.games.dangerous_planet.steps.notes import notes, reminders
from advisor.games.dangerous_planet.steps.playing import play_steps
from advisor.games.dangerous_planet.steps.refusals import waiting_for
from advisor.games.dangerous_planet.steps.stand_ins import stand_ins_in_play, stand_ins_used
from advisor.games.dangerous_planet.value import WEIGHTS
from advisor.protocol import Calibration, Result
from advisor.search.uncertainty import log_odds_of

_TURNS = 33  # of a usual game
_ENDINGS = {
    Outcome.WON: "Artifacts collected",
    Outcome.LOST_HULL: "Shuttle destroyed",
    Outcome.LOST_ARTIFACTS: "Artifacts destroyed",
    Outcome.LOST_BUGS: "Bug supply ran out",
    Outcome.LOST_ALERTS: "Alerts ran out",
    Outcome.OVERFLOW: "endless chain of effects",
}


class Position(protocol.Position):
    """Its ``arrangement`` is the Nests' letters in the order that the player gave."""

    game = GAME

    def __init__(self, scenario: Scenario, state: bytes) -> None:
        self.state, self.doubted = state, isinstance(scenario, Doubted)
        self._here = Notation(scenario, state)

    @property
    def scenario(self) -> Scenario:
        return self._here.scenario

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def engine(self) -> Engine:
        return self.scenario.engine

    @property
    def snapshot(self) -> Snapshot:
        """Shared between callers: copy it before changing it."""
        return self._here.snapshot

    @property
    def phase(self) -> Phase:
        return self._here.phase

    @property
    def in_set_up(self) -> bool:
        """Whether the first turn has yet to start."""
        return any(op.do == Do.FIRST_TURN for op in self.snapshot.agenda)

    @property
    def time_left(self) -> float:
        return min(1.0, sum(self.snapshot.alerts_left) / _TURNS) if self.snapshot.alert_pass == 1 else 0.0

    @property
    def is_short(self) -> bool:
        return not {Variant.QUICK_GAME, Variant.ADVANCED_QUICK_GAME}.isdisjoint(self.scenario.variants)

    @property
    def kind_of_box(self) -> str:
        """The weights have a calibration for each."""
        if isinstance(self.scenario, Doubted) and self.scenario.spread.unknown_share(self.scenario.shown) >= 0.5:
            return "untold"
        return "told" if self.scenario.catalog.own.decks else "reference"

    @property
    def calibration(self) -> Calibration:
        """Doubt about the box widens the interval, by how far a gentler and a harsher one move the chance to win."""
        calibration = self.scenario.weights.calibration(self.kind_of_box)
        if not isinstance(self.scenario, Doubted):
            return calibration
        gentle, harsh = (log_odds_of(engine.evaluate(self.state)[0]) for engine in self.scenario.extremes)
        return calibration._replace(value_error=math.hypot(calibration.value_error, (gentle - harsh) / 2))

    def with_doubt(self, doubted: bool = True) -> Self:
        """In doubt, the unconfirmed cards are a spread, narrowed by those shown so far. ``apply`` goes on with that."""
        scenario = self.scenario
        if doubted:
            scenario = Doubted.of(scenario, self.snapshot)
        elif isinstance(scenario, Doubted):
            scenario = scenario.undoubted
        return self if scenario is self.scenario else type(self)(scenario, self.state).arranged(self.arrangement)

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """The engine itself knows when a result passes a deck that is in doubt."""
        if not self.doubted:
            return False
        return bool(stand_ins_in_play(self._here) if moves is None else self.stand_ins_used(moves))

    def stand_ins_used(self, moves: Sequence[int]) -> list[Value]:
        return stand_ins_used(self._here, moves)

    @property
    def pending(self) -> str:
        if self.phase in (Phase.ACTION, Phase.OVERRIDE, *REVEALS):
            return self.phase.name.lower()
        return "none" if self.phase == Phase.OVER else "choice"

    @property
    def waiting_for(self) -> str:
        return waiting_for(self._here)

    @property
    def result(self) -> Result:
        if self.phase != Phase.OVER:
            return "playing"
        return "won" if self.snapshot.outcome == Outcome.WON else "lost"

    @property
    def ending(self) -> str | None:
        return _ENDINGS.get(self.snapshot.outcome)

    @property
    def notes(self) -> list[str]:
        own = self.scenario.catalog.own
        return [*notes(self._here), *WEIGHTS.notes(tuned=bool(own.values or own.decks))]

    @property
    def reminders(self) -> list[str]:
        return list(reminders(self._here))

    def moves(self) -> list[str]:
        return self.with_doubt(False)._here.steps() if self.phase in REVEALS else self._here.steps()

    def apply(self, *steps: str) -> Self:
        here = play_steps(self._here, steps).here
        after = type(self)(here.scenario, here.state)
        return after.with_doubt() if isinstance(here.scenario, Doubted) else after

    def document(self) -> dict[str, Any]:
        return write_document(self.scenario, self.snapshot)

    def with_state(self, state: bytes) -> Self:
        return type(self)(self.scenario, state)

    def step(self, move: int) -> str:
        return self._here.text(move)

    def read_plan(self, steps: Sequence[str]) -> list[int]:
        return play_steps(self._here, steps, reveals=False).moves

    def spelling(self, moves: Sequence[int]) -> list[tuple[str, tuple[int, ...]]]:
        return plans.spelling(self._here, moves)

    def idea(self, moves: Sequence[int]) -> Hashable:
        return plans.idea(self._here, moves)

    def dominates(self, state: bytes, other: bytes) -> bool:
        return dominates(self.engine.unpack(state), self.engine.unpack(other))

    def opposite(self, moves: Sequence[int]) -> list[int] | None:
        return plans.opposite(self._here, moves)
