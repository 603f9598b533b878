"""The engine's state and moves, as Python reads them."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from advisor.ext.insecta.engine import unpack
from advisor.games.insecta.codes import DAILY, GOODS, MAX_AGENDA, MAX_CREW, NONE, OP_BITS, Act, Do, Terrain
from advisor.games.insecta.deduction import Entry
from advisor.games.insecta.model.grid import Face, paths

FULL_BOAT = (1 << GOODS) - 1


class Move(NamedTuple):
    act: Act
    first: int = 0
    second: int = 0

    @classmethod
    def unpack(cls, move: int) -> Self:
        return cls(Act(move & 255), move >> 8 & 255, move >> 16)

    @classmethod
    def found(cls, face: Face) -> Self:
        return cls(Act.FOUND, face.terrain, 0 if face.number is None else face.number + 1)

    def pack(self) -> int:
        return self.act | self.first << 8 | self.second << 16


@dataclass
class Snapshot:
    """``State`` in ``ext/insecta/model.pxd``, field for field."""

    terrain: list[int] = field(default_factory=lambda: [0] * len(Terrain))
    numbers: list[int] = field(default_factory=lambda: [0] * 4)
    explored: int = 0
    insects: int = 0
    shelters: int = 0
    moved: int = 0
    drawn: int = 0
    held: int = 0
    exhausted: int = 0
    own: list[int] = field(default_factory=lambda: [0] * MAX_CREW)
    pack: list[int] = field(default_factory=lambda: [0] * GOODS)
    challenges: list[int] = field(default_factory=lambda: [NONE] * DAILY)
    agenda: list[int] = field(default_factory=lambda: [0] * MAX_AGENDA)
    agenda_size: int = 0
    outcome: int = 0
    crew: int = 1
    turn: int = 0
    day: int = 1
    slot: int = 0
    tokens: int = 0
    meat: int = 0
    boat: int = 0
    killed: int = 0
    guess: int = NONE
    peak: int = NONE
    start: int = 0
    distracted: int = 0
    scouting: int = 0
    fire: int = 0
    sheltered: int = 0
    finishing: int = 0
    right_guesses: int = 0
    guesses: int = 0
    unused: list[int] = field(default_factory=lambda: [0] * 3)

    @classmethod
    def of(cls, state: bytes) -> Self:
        return cls(**unpack(state))

    @property
    def known(self) -> int:
        return sum(self.terrain)

    @property
    def entries(self) -> tuple[Entry, ...]:
        def face(path: int, terrain: Terrain) -> Face:
            if terrain != Terrain.HILL:
                return Face(terrain)
            code = sum((plane >> path & 1) << index for index, plane in enumerate(self.numbers))
            return Face(terrain, code - 1 if code else None)

        return tuple(sorted((path, face(path, each)) for each in Terrain for path in paths(self.terrain[each])))

    @property
    def operations(self) -> list[tuple[Do, int]]:
        """The agenda, the next first."""
        return [(Do(op % (1 << OP_BITS)), op >> OP_BITS) for op in reversed(self.agenda[: self.agenda_size])]

    @property
    def next(self) -> tuple[Do, int]:
        return self.operations[0] if self.agenda_size else (Do.ACT, 0)

    @property
    def owes_toll(self) -> bool:
        return self.next[0] == Do.LOSE_ANY and any(do == Do.UNCOVER for do, _ in self.operations)

    @property
    def lacking(self) -> list[Terrain]:
        """The goods that are not yet on the boat."""
        return [Terrain(good) for good in paths(FULL_BOAT & ~self.boat)]

    @property
    def finisher(self) -> int:
        """The seat before the one whose turn it is."""
        return (self.turn - 1) % self.crew

    def owner(self, card: int) -> int | None:
        return next((seat for seat, cards in enumerate(self.own) if cards >> card & 1), None)

    def learn(self, path: int, face: Face) -> None:
        self.terrain[face.terrain] |= 1 << path
        for index in paths(Move.found(face).second):
            self.numbers[index] |= 1 << path
