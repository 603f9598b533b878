"""One table of Dangerous Planet, as far as its players know it."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Self

from advisor.games.dangerous_planet.catalog.box import GAME
from advisor.games.dangerous_planet.codes import Outcome, Phase
from advisor.games.dangerous_planet.file.writing import write_document
from advisor.games.dangerous_planet.model.rules import Rules
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.scenario.doubted import Doubted
from advisor.games.dangerous_planet.steps import plans
from advisor.games.dangerous_planet.steps.notation import REVEALS, Table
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


class Position(Table):
    """Its ``arrangement`` is the Nests' letters in the order that the player gave."""

    game = GAME

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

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
        return "told" if self.scenario.catalog.box.own.decks else "reference"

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
        return bool(stand_ins_in_play(self) if moves is None else stand_ins_used(self, moves))

    @property
    def pending(self) -> str:
        if self.phase in (Phase.ACTION, Phase.OVERRIDE, *REVEALS):
            return self.phase.name.lower()
        return "none" if self.phase == Phase.OVER else "choice"

    @property
    def waiting_for(self) -> str:
        return waiting_for(self)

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
        return [*notes(self), *WEIGHTS.notes(tuned=self.scenario.catalog.has_entries)]

    @property
    def reminders(self) -> list[str]:
        return list(reminders(self))

    def moves(self) -> list[str]:
        return self.with_doubt(False).moves() if self.doubted and self.phase in REVEALS else super().moves()

    def apply(self, *steps: str) -> Self:
        """Equal tables give equal files, so the steps leave no names."""
        end = play_steps(self, steps).here
        after = type(self)(replace(end.scenario, said={}) if steps and end.scenario.said else end.scenario, end.state)
        return after.with_doubt() if after.doubted else after

    def document(self) -> dict[str, Any]:
        return write_document(self.scenario, self.snapshot)

    def read_plan(self, steps: Sequence[str]) -> list[int]:
        return play_steps(self, steps, reveals=False).moves

    def spelling(self, moves: Sequence[int]) -> list[tuple[str, tuple[int, ...]]]:
        return plans.spelling(self, moves)

    def idea(self, moves: Sequence[int]) -> Hashable:
        return plans.idea(self, moves)

    def acts_on(self, state: bytes) -> bool:
        return self.engine.unpack(state).actions_left > 0

    def opposite(self, moves: Sequence[int]) -> list[int] | None:
        return plans.opposite(self, moves)
