"""The facts of a position, which its steps are read and written against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from advisor.ext.alien_transmission.engine import Engine
from advisor.gamekit.steps import StepPosition
from advisor.games.alien_transmission.catalog.box import GAME
from advisor.games.alien_transmission.codes import Change, Phase
from advisor.games.alien_transmission.model import Board, Line, Snapshot
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.steps.notation import Notation


@dataclass(eq=False, repr=False)
class Situation(StepPosition):
    game = GAME

    notation: Notation
    state: bytes
    left_out: bool = False  # its file gave cards that the seat could not have seen
    awaited: tuple[int, ...] | None = None  # in one seat's view of a whole table: those with something to enter
    doubted: bool = False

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

    @property
    def idle(self) -> bool:
        """Whether this is a view of a whole table at which only other seats have something to enter."""
        return self.awaited is not None and self.snapshot.seat not in self.awaited

    def play_out(self, plays: Mapping[int, int], cards: Sequence[int]) -> tuple[Board, list[Line]]:
        """What these plays, by seat, and then these threats would do to the board."""
        board, journal = self.engine.play_out(self.state, dict(plays), cards)
        return Board(**board), [Line(Change(change), at, amount) for change, at, amount in journal]

    def with_rules(self, rules: Rules) -> Self:
        """The same table, under rules that know one more card."""
        return self if rules is self.rules else replace(self, notation=replace(self.notation, rules=rules))
