"""One table of Alien Transmission, as far as one seat knows it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from advisor.base.errors import IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold, split_first
from advisor.ext.alien_transmission.engine import Engine
from advisor.gamekit.steps import StepPosition
from advisor.games.alien_transmission.catalog import GAME
from advisor.games.alien_transmission.codes import (
    NO_PLAY,
    NOT_YET,
    OPEN_TABLE,
    SEATS,
    WHOLE_TABLE,
    Change,
    Kind,
    Mark,
    Obstacle,
    Outcome,
    Phase,
)
from advisor.games.alien_transmission.file.writing import write_document
from advisor.games.alien_transmission.model import (
    Board,
    JournalLine,
    Snapshot,
    make_move,
    play_move,
    split_move,
    split_play,
)
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.steps.notation import Notation, check_names, starts_like
from advisor.protocol import Calibration, Result
from advisor.protocol.advice import Decision
from advisor.text.sentences import count, listing

REVEAL_VERBS = ("threat", "receive", "reveal")
VERBS = (*REVEAL_VERBS, "transmit")
MAX_STEP = 400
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
_OBSTACLES = {
    Obstacle.TOO_FEW_SHIPS: "it costs {cost}, and the starbase has {ships}",
    Obstacle.NOTHING_FALLEN: "no planet has fallen there",
    Obstacle.NEEDS_NEIGHBOUR: "it is played on a neighbour: left or right",
    Obstacle.NEEDS_PLANET: "it is played on a planet: inner or outer",
    Obstacle.NOTHING_TO_SEND: "there is nothing to spare, or no planet to send from",
    Obstacle.FALLEN: "that planet has fallen",
    Obstacle.TOO_FEW_PEOPLE: "that planet has too little population",
}


@dataclass(eq=False, repr=False)
class Position(StepPosition):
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
    def next_seat(self) -> int | None:
        """Whose action is meant by a step that names no colour."""
        now = self.snapshot
        order = [*([now.seat] if now.seat < SEATS else []), *((now.lookout + turn) % SEATS for turn in range(SEATS))]
        return next((seat for seat in order if now.plays[seat] == NOT_YET), None)

    @property
    def waiting_for(self) -> str:
        if self.idle and self.awaited:
            return f"waiting for {listing(map(self.notation.colour, self.awaited))}"
        seat = self.rules.colours[self.next_seat or 0]
        return {
            Phase.THREAT: f'enter the {"next " * bool(self.snapshot.drawn)}threat: "threat NAME"',
            Phase.SEND: 'the lookout is to send symbols: "transmit SYMBOLS" or "transmit none"',
            Phase.RECEIVE: 'enter the lookout\'s symbols: "receive SYMBOLS" or "receive none"',
            Phase.ACT: f'{seat.title()} is to choose an action: "{seat} ACTION PLACE"',
            Phase.SHOW: f'enter the others\' actions: "reveal {seat} ACTION PLACE"',
        }.get(self.phase, "the game is over")

    @property
    def calibration(self) -> Calibration:
        return _ALONE if self.snapshot.seat == OPEN_TABLE else _AMONG_OTHERS

    @property
    def notes(self) -> Sequence[str]:
        return ["[round] gives cards that this seat cannot see before it acts. They are left out."] * self.left_out

    def moves(self) -> list[str]:
        """In one order at every table, since the engine's would give its favourite away."""
        if self.idle or not (legal := self.engine.legal(self.state)):
            return [] if self.idle else super().moves()
        return list(dict.fromkeys(map(self.step, sorted(legal))))

    def decision(self) -> Decision:
        if self.snapshot.seat == WHOLE_TABLE and self.phase in DECIDING:
            raise InputError(
                'this table holds every seat\'s secrets, and advice is for one seat: give a colour as "seat"'
            )
        return super().decision()

    def step(self, move: int) -> str:
        (kind, content), notation = split_move(move), self.notation
        if kind == Kind.THREAT:
            return f"threat {self.rules.threat_name(content)}"
        if kind == Kind.MESSAGE:
            return f"{'transmit' if self.phase == Phase.SEND else 'receive'} {notation.message_text(content)}"
        return "reveal " * (self.phase == Phase.SHOW) + notation.play_text(*split_play(content))

    def read_step(self, text: str, *, reveals: bool = True, short: bool = False) -> tuple[Self, int]:
        """A threat that the catalog lacks is added to the rules. With ``short``, the start of a word will do."""
        if not reveals and self.phase not in DECIDING:
            raise IllegalStepError("a plan stops where something is to be revealed")
        if len(text) > MAX_STEP:
            raise MalformedStepError(f"a step has at most {MAX_STEP} characters")
        verb, rest = split_first(text)
        verb, now, notation = fold(verb), self.snapshot, replace(self.notation, short=short)
        if verb == "threat":
            self._need(Phase.THREAT)
            names = dict.fromkeys(card.name for card in self.rules.threat_cards if card.name)
            if short and any(starts_like(rest, name) for name in names):
                rest = notation.pick("threat", rest, {name: name for name in names})
            try:
                rules, card = self.rules.with_threat(rest.strip(), now.used)
            except InputError as error:
                raise MalformedStepError(error.faults) from None
            return self.with_rules(rules), make_move(Kind.THREAT, card)
        if verb in ("transmit", "receive"):
            self._need(Phase.SEND, Phase.RECEIVE)
            return self, make_move(Kind.MESSAGE, notation.message(rest, now.lookout))
        seat, play = notation.play(rest if verb == "reveal" else text, self.next_seat)
        self._need(Phase.SHOW, *([Phase.ACT] if now.seat in (seat, OPEN_TABLE, WHOLE_TABLE) else []))
        if now.plays[seat] not in (NOT_YET, NO_PLAY) and now.seat != WHOLE_TABLE:
            raise IllegalStepError(f"{notation.colour(seat)} has already played in this round")
        if obstacle := self.engine.obstacle(self.state, seat, play):
            cost, ships = self.rules.actions[play // 4].fields["pay_ships"], now.board.ships[seat]
            why = _OBSTACLES[Obstacle(obstacle)].format(cost=count(cost, "ship"), ships=ships)
            raise IllegalStepError(f'"{notation.play_text(seat, play)}" cannot be played: {why}')
        return self, play_move(seat, play)

    def _need(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise IllegalStepError(f"not now; {self.waiting_for}")

    def in_full(self, text: str) -> list[str]:
        """A bare answer to what the table is waiting for gets its verb."""
        if fold(text).partition(" ")[0] not in VERBS:
            if self.phase == Phase.THREAT:
                text = f"threat {text}"
            elif self.phase in (Phase.SEND, Phase.RECEIVE):
                text = f"transmit {text}"
        position, move = self.read_step(text, short=True)
        return [position.step(move)]

    def document(self) -> dict[str, Any]:
        return write_document(self.notation, self.snapshot)

    def with_state(self, state: bytes) -> Self:
        return replace(self, state=state, left_out=False, awaited=None)

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """Every round has an action, a threat and the sectors in it, so any stand-in counts."""
        return self.doubted and self.rules.has_stand_ins

    def with_rules(self, rules: Rules) -> Self:
        """The same table, under rules that know one more card."""
        return self if rules is self.rules else replace(self, notation=replace(self.notation, rules=rules))

    def with_names(self, names: Sequence[str]) -> Self:
        return replace(self, notation=replace(self.notation, names=check_names(names)))

    def play_out(self, plays: Mapping[int, int], cards: Sequence[int]) -> tuple[Board, list[JournalLine]]:
        """What these plays, by seat, and then these threats would do to the board."""
        board, journal = self.engine.play_out(self.state, dict(plays), cards)
        return Board(**board), [JournalLine(Change(change), at, amount) for change, at, amount in journal]

    def allowed_plays(self, seat: int) -> list[int]:
        return [play for play in range(NO_PLAY) if not self.engine.obstacle(self.state, seat, play)]

    def outcome(self, moves: Sequence[int]) -> tuple[Board, list[JournalLine]]:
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
