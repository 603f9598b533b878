"""One table of Alien Transmission, as far as one seat knows it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from advisor.errors import Fault, IllegalStepError, InputError
from advisor.ext.alien_transmission.engine import Engine
from advisor.files import format_toml
from advisor.games.alien_transmission.codes import NOT_YET, SEATS, Kind, Mark, Outcome, Phase
from advisor.games.alien_transmission.notation import Notation, check_names
from advisor.games.alien_transmission.rules import Rules
from advisor.games.alien_transmission.snapshot import Board, Snapshot, split_move, split_play
from advisor.games.alien_transmission.steps import read_step, step_text, waiting_for
from advisor.games.alien_transmission.writing import write_document
from advisor.protocol import Decision, Game, Result

DECIDING = (Phase.SEND, Phase.ACT)
_PENDING = {Phase.THREAT: "threat", Phase.RECEIVE: "receive", Phase.SHOW: "reveal", Phase.OVER: "none"}
_ENDINGS = {
    Outcome.WON: "every threat survived",
    Outcome.ALL_FALLEN: "all planets fell",
    Outcome.SECTOR_FALLEN: "a sector fell",
}


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """Implements ``advisor.protocol.Position``, which documents the methods that have no docstring here."""

    game: Game
    notation: Notation
    state: bytes
    notes: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.document() == other.document()

    def __hash__(self) -> int:
        return hash(self.text())

    def __repr__(self) -> str:
        return f"<Position of {self.game.name}: {waiting_for(self)}>"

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
    def pending(self) -> str:
        return _PENDING.get(self.phase, "action")

    @property
    def result(self) -> Result:
        return "playing" if self.phase != Phase.OVER else "won" if self.snapshot.outcome == Outcome.WON else "lost"

    @property
    def ending(self) -> str | None:
        return _ENDINGS.get(Outcome(self.snapshot.outcome))

    def moves(self) -> list[str]:
        moves = self.engine.legal(self.state) or [move for move, _ in self.engine.outcomes(self.state)]
        return [step_text(self, move) for move in moves]

    def apply(self, *steps: str) -> "Position":
        return self._play(steps, reveals=True)[0]

    def document(self) -> dict[str, Any]:
        return write_document(self.notation, self.snapshot)

    def text(self) -> str:
        return format_toml(self.document())

    def with_state(self, state: bytes) -> Self:
        return replace(self, state=state, notes=())

    def with_rules(self, rules: Rules) -> Self:
        """The same table, under rules that know one more card."""
        return self if rules is self.rules else replace(self, notation=replace(self.notation, rules=rules))

    def after(self, move: int) -> Self:
        return self.with_state(self.engine.apply(self.state, move))

    def with_names(self, names: Sequence[str]) -> Self:
        return replace(self, notation=Notation(self.rules, check_names(names)))

    def board_after(self, moves: Sequence[int]) -> Board:
        """After these moves and the known plays and threats, as if the round held nothing else."""
        now = self.snapshot
        plays = [split_play(content) for kind, content in map(split_move, moves) if kind == Kind.PLAY]
        plays += [(seat, play) for seat, play in enumerate(now.plays) if play != NOT_YET]
        plays.sort(key=lambda each: (each[0] - now.lookout) % SEATS)
        return Board(**self.engine.board_after(self.state, plays, now.drawn))

    def decision(self) -> Decision:
        if self.phase not in DECIDING:
            raise InputError(f"there is nothing to decide; {waiting_for(self)}")
        return "actions"

    def read_plan(self, steps: Sequence[str]) -> list[int]:
        return self._play(steps, reveals=False)[1]

    def spell(self, moves: Sequence[int]) -> list[str]:
        steps, position = [], self
        for move in moves:
            steps.append(step_text(position, move))
            position = position.after(move)
        return steps

    def idea(self, moves: Sequence[int]) -> Hashable:
        """Plans are alike if they leave the same board: after the threat where it is known, and before it if not."""
        board, now = self.board_after(moves), self.snapshot
        tokens = [marks & (Mark.INFILTRATED | Mark.FORTIFIED) if now.drawn else marks for marks in board.marks]
        return *board.population, *tokens, *board.ships

    def opposite(self, moves: Sequence[int]) -> None:
        return None

    def _play(self, steps: Sequence[str], reveals: bool) -> tuple["Position", list[int]]:
        position, moves = self, []
        for number, step in enumerate(steps, 1):
            try:
                if not reveals and position.phase not in DECIDING:
                    raise IllegalStepError("a plan stops where something is to be revealed")
                position, move = read_step(position, step)
            except InputError as error:
                raise type(error)(Fault(f"step {number}", str(fault)) for fault in error.faults) from None
            position = position.after(move)
            moves.append(move)
        return position, moves
