"""One table of Alien Transmission, as far as one seat knows it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Self

from advisor.base.errors import IllegalStepError, InputError
from advisor.games.alien_transmission.codes import NOT_YET, OPEN_TABLE, WHOLE_TABLE, Kind, Mark, Outcome, Phase
from advisor.games.alien_transmission.file.writing import write_document
from advisor.games.alien_transmission.model import Board, Line, split_move, split_play
from advisor.games.alien_transmission.situation import Situation
from advisor.games.alien_transmission.steps.notation import check_names
from advisor.games.alien_transmission.steps.parsing import read_step, step_text, waiting_for
from advisor.protocol import Calibration, Result
from advisor.protocol.advice import Decision

DECIDING = (Phase.SEND, Phase.ACT)
# docs/reference/figures.md says how these were fitted. An open table depends on nobody else's skill.
_AMONG_OTHERS = Calibration(low_slope=0.76, high_slope=0.6, shift=0.44, value_error=0.6)
_ALONE = Calibration(shift=0.26)
_PENDING = {Phase.THREAT: "threat", Phase.RECEIVE: "receive", Phase.SHOW: "reveal", Phase.OVER: "none"}
_ENDINGS = {
    Outcome.WON: "every threat survived",
    Outcome.ALL_FALLEN: "all planets fell",
    Outcome.SECTOR_FALLEN: "a sector fell",
}


class Position(Situation):
    @property
    def pending(self) -> str:
        return _PENDING.get(self.phase, "action")

    @property
    def result(self) -> Result:
        return "playing" if self.phase != Phase.OVER else "won" if self.snapshot.outcome == Outcome.WON else "lost"

    @property
    def ending(self) -> str | None:
        return _ENDINGS.get(Outcome(self.snapshot.outcome))

    @property
    def waiting_for(self) -> str:
        return waiting_for(self)

    @property
    def calibration(self) -> Calibration:
        return _ALONE if self.snapshot.seat == OPEN_TABLE else _AMONG_OTHERS

    @property
    def notes(self) -> Sequence[str]:
        return ["[round] gives cards that this seat cannot see before it acts. They are left out."] * self.left_out

    def moves(self) -> list[str]:
        return [] if self.idle else super().moves()

    def decision(self) -> Decision:
        if self.snapshot.seat == WHOLE_TABLE and self.phase in DECIDING:
            raise InputError(
                'this table holds every seat\'s secrets, and advice is for one seat: give a colour as "seat"'
            )
        return super().decision()

    def step(self, move: int) -> str:
        return step_text(self, move)

    def read_step(self, text: str, *, reveals: bool = True) -> tuple[Self, int]:
        if not reveals and self.phase not in DECIDING:
            raise IllegalStepError("a plan stops where something is to be revealed")
        return read_step(self, text)

    def document(self) -> dict[str, Any]:
        return write_document(self.notation, self.snapshot)

    def with_state(self, state: bytes) -> Self:
        return replace(self, state=state, left_out=False, awaited=None)

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """Every round has an action, a threat and the sectors in it, so any stand-in counts."""
        return self.doubted and self.rules.has_stand_ins

    def with_names(self, names: Sequence[str]) -> Self:
        return replace(self, notation=replace(self.notation, names=check_names(names)))

    def outcome(self, moves: Sequence[int]) -> tuple[Board, list[Line]]:
        """Of these moves with the known plays and threats, as if the round held nothing else."""
        cards = [card for kind, card in map(split_move, moves) if kind == Kind.THREAT]
        return self.play_out(self.plays_after(moves), self.snapshot.drawn + cards)

    def plays_after(self, moves: Sequence[int]) -> dict[int, int]:
        """Those that are known once these moves are made, by seat."""
        plays = {seat: play for seat, play in enumerate(self.snapshot.plays) if play != NOT_YET}
        return plays | dict(split_play(content) for kind, content in map(split_move, moves) if kind == Kind.PLAY)

    def board_after(self, moves: Sequence[int]) -> Board:
        return self.outcome(moves)[0]

    def idea(self, moves: Sequence[int]) -> Hashable:
        """Plans are alike if they leave the same message and board: after the threat if it is known, or else before."""
        board, now = self.board_after(moves), self.snapshot
        tokens = [marks & (Mark.INFILTRATED | Mark.FORTIFIED) if now.drawn else marks for marks in board.marks]
        messages = (move for move in moves if split_move(move)[0] == Kind.MESSAGE)
        return *messages, *board.population, *tokens, *board.ships
