"""The facts of a position, which its steps are read and written against."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from advisor.ext.alien_transmission.engine import Engine
from advisor.gamekit.game import BaseGame
from advisor.gamekit.position import StepPosition
from advisor.games.alien_transmission.codes import Phase
from advisor.games.alien_transmission.model import Snapshot
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.steps.notation import Notation


@dataclass(frozen=True, eq=False, repr=False)
class Situation(StepPosition):
    game: BaseGame[Any]
    notation: Notation
    state: bytes
    notes: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.notation.rules

    @property
    def engine(self) -> Engine:
        return self.rules.engine

    @cached_property
    def snapshot(self) -> Snapshot:
        """Shared between callers: copy it before changing it."""
        return Snapshot.of(self.engine, self.state)

    @cached_property
    def phase(self) -> Phase:
        return Phase(self.engine.phase(self.state))

    def with_rules(self, rules: Rules) -> Self:
        """The same table, under rules that know one more card."""
        return self if rules is self.rules else replace(self, notation=replace(self.notation, rules=rules))
