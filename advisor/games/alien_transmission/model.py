"""A state in Python's terms, and the engine's moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, NamedTuple, Self

from advisor.ext.alien_transmission.engine import Engine
from advisor.games.alien_transmission import codes
from advisor.games.alien_transmission.codes import MAX_DECK, NOT_YET, PLANETS, SEATS, THREATS, Change, Kind, Mark


class Sign(NamedTuple):
    symbol: int
    receiver: int  # a seat, or EVERYONE


class JournalLine(NamedTuple):
    """Of a round's journal. ``Change`` says what the numbers are."""

    change: Change
    at: int
    amount: int


@dataclass
class Board:
    """As a game starts."""

    population: list[int] = field(default_factory=lambda: [3] * PLANETS)
    marks: list[int] = field(default_factory=lambda: [Mark.INFILTRATED] * PLANETS)
    ships: list[int] = field(default_factory=lambda: [0] * SEATS)

    @classmethod
    def for_seats(cls, seats: Sequence[int]) -> Self:
        """Only the players' planets are set up."""
        board = cls()
        for planet in range(PLANETS):
            if planet // 2 not in seats:
                board.population[planet] = board.marks[planet] = 0
        return board


@dataclass
class Round:
    message: int = 0
    lookout: int = 0
    threat: int = 0
    plays: list[int] = field(default_factory=lambda: [NOT_YET] * SEATS)


@dataclass
class Snapshot:
    """The ``State`` of ``model.pxd``, which says what each field is."""

    seat: int
    size: int
    left: int
    lookout: int = 0
    board: Board = field(default_factory=Board)
    seen: int = 0
    storm: int = 0
    all_sectors: int = 0
    outcome: int = 0
    drawn: list[int] = field(default_factory=list)
    plays: list[int] = field(default_factory=lambda: [NOT_YET] * SEATS)
    emptied: list[int] = field(default_factory=lambda: [0] * SEATS)
    message: int = NOT_YET
    history: list[Round] = field(default_factory=list)
    forecast: dict[str, Any] = field(default_factory=dict)  # the engine works it out from the rest

    @classmethod
    def of(cls, engine: Engine, state: bytes) -> Self:
        found = engine.unpack(state)
        found["board"] = Board(**found["board"])
        found["drawn"] = found["drawn"][: found["drawn_count"]]
        found["history"] = [Round(**past) for past in found["history"][: found["round_count"]]]
        return cls(**{each.name: found[each.name] for each in fields(cls)})

    def pack(self, engine: Engine) -> bytes:
        unplayed = [Round(plays=[0] * SEATS)] * (MAX_DECK - len(self.history))
        sized: dict[str, Any] = {
            "board": vars(self.board),
            "drawn": self.drawn + [0] * (MAX_DECK - len(self.drawn)),
            "drawn_count": len(self.drawn),
            "history": [vars(past) for past in self.history + unplayed],
            "round_count": len(self.history),
        }
        return engine.pack({key: value for key, value in vars(self).items() if key != "forecast"} | sized)

    @property
    def belief(self) -> list[int]:
        """What this round's symbols say of the threat, as a weight for each of the box's cards."""
        return list(self.forecast["belief"])

    @property
    def expected(self) -> list[int]:
        """Each receiver's likeliest answer to this round's symbols."""
        answers = self.forecast["answers"]

        def chance(seat: int, play: int) -> float:
            return float(sum(answer["chance"] for answer in answers if answer["plays"][seat] == play))

        return [max((answer["plays"][seat] for answer in answers), key=partial(chance, seat)) for seat in range(SEATS)]

    @property
    def used(self) -> int:
        """A bit for each of the box's threats that has been seen, in this round too."""
        return self.seen | sum({1 << card for card in self.drawn if card < THREATS})


def make_move(kind: Kind, content: int) -> int:
    return kind << codes.KIND_SHIFT | content


def split_move(move: int) -> tuple[Kind, int]:
    kind, content = divmod(move, 1 << codes.KIND_SHIFT)
    return Kind(kind), content


def play_move(seat: int, play: int) -> int:
    return make_move(Kind.PLAY, seat << codes.SEAT_SHIFT | play)


def split_play(content: int) -> tuple[int, int]:
    """The seat and the play."""
    return divmod(content, 1 << codes.SEAT_SHIFT)


def make_message(signs: list[Sign]) -> int:
    return sum((1 + 5 * symbol + receiver) << (codes.SIGN_BITS * at) for at, (symbol, receiver) in enumerate(signs))


def split_message(message: int) -> list[Sign]:
    row = (message >> (codes.SIGN_BITS * at) & ((1 << codes.SIGN_BITS) - 1) for at in range(codes.MESSAGE_LENGTH))
    return [Sign(*divmod(sign - 1, 5)) for sign in row if sign]


def make_phrase(symbols: Sequence[int]) -> int:
    return sum((1 + symbol) << (codes.SYMBOL_BITS * at) for at, symbol in enumerate(symbols))


def split_phrase(phrase: int) -> tuple[int, ...]:
    row = (phrase >> (codes.SYMBOL_BITS * at) & ((1 << codes.SYMBOL_BITS) - 1) for at in range(codes.MESSAGE_LENGTH))
    return tuple(symbol - 1 for symbol in row if symbol)
